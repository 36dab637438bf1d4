package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.descent.Differences.Order;
import io.snes.distribution.Candidates;
import io.snes.distribution.DescentProbes;
import io.snes.distribution.DescentProbes.OnLine;
import io.snes.distribution.Distribution;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Tests whether a descent has ended in a bowl that is as wide as the samples. Two sigmas away along
 * each axis, the cost must have risen about as the descent's model says. In a ripple or on a kink
 * the model's curvature is far higher than anything so wide bears out.
 */
final class Confirmation implements Stage {
  /** The share of the model's rise that the cost must reach. */
  private static final double LEAST_SHARE = 0.5;

  /** How far the probes lie, in sigmas. */
  private static final double DISTANCE = 2;

  private final Axes axes;
  private final Batching batching;
  private final Differences differences;

  Confirmation(Distribution distribution, Axes axes, Batching batching, double[] point) {
    this(
        axes,
        batching,
        new Differences(
            axes,
            point,
            Arrays.stream(distribution.sigmas()).map(sigma -> DISTANCE * sigma).toArray(),
            Order.CURVATURES));
  }

  private Confirmation(Axes axes, Batching batching, Differences differences) {
    this.axes = axes;
    this.batching = batching;
    this.differences = differences;
  }

  @Override
  public int size() {
    return batching.probesBeside(0, differences);
  }

  @Override
  public Candidates ask() {
    return new DescentProbes(axes, OnLine.NONE, differences.ask(size()));
  }

  void tell(double[] costs) {
    differences.tell(costs);
  }

  @Override
  public boolean isOver() {
    return differences.isComplete();
  }

  boolean confirms(Descent descent) {
    return IntStream.range(0, axes.dimension())
        .allMatch(i -> differences.isAbove(i, step -> descent.expectedCost(i, step, LEAST_SHARE)));
  }

  void write(Output out) throws IOException {
    differences.write(out);
  }

  static Confirmation read(Input in, Axes axes, Batching batching) throws IOException {
    return new Confirmation(axes, batching, Differences.read(in, axes));
  }
}
