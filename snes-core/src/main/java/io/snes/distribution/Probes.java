package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Elementary;
import io.snes.kernel.Kernel;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Chosen points in place of random ones: an anchor, moved along a direction. The coordinates are
 * dealt into groups in turn, and each probe moves those of one group.
 */
public final class Probes implements Candidates {
  static final int KIND = 0;

  private final Space space;
  private final double[] anchor;
  private final IntToDoubleFunction direction;
  private final int groups;

  // By probe.
  private final int[] group;
  private final double[] factor;

  /**
   * Probe k moves each coordinate i of {@code group[k]} by {@code factor[k] * direction(i)}.
   *
   * @param anchor a point, where the direction is one between samples
   */
  public Probes(
      Space space,
      double[] anchor,
      IntToDoubleFunction direction,
      int groups,
      int[] group,
      double[] factor) {
    this.space = space;
    this.anchor = anchor;
    this.direction = direction;
    this.groups = groups;
    this.group = group;
    this.factor = factor;
  }

  /** Returns one point, so many times. */
  public static Probes repeats(Space space, double[] point, int times) {
    return new Probes(space, point, i -> 0, 1, new int[times], new double[times]);
  }

  @Override
  public int size() {
    return factor.length;
  }

  @Override
  public int dimension() {
    return anchor.length;
  }

  private double coordinate(int k, int i) {
    double step =
        factor[k] != 0 && i % groups == group[k] ? factor[k] * direction.applyAsDouble(i) : 0;
    if (step == 0) {
      return anchor[i]; // To a sample and back could change its last bits.
    }
    double moved = space.toSample(i, anchor[i]) + step;
    return space.toPoint(i, Elementary.clamp(moved, -Kernel.MAX_MEAN, Kernel.MAX_MEAN));
  }

  @Override
  public void copyTo(int k, double[] into) {
    System.arraycopy(anchor, 0, into, 0, anchor.length);
    for (int i = group[k]; factor[k] != 0 && i < anchor.length; i += groups) {
      into[i] = coordinate(k, i);
    }
  }

  @Override
  public void copyTo(int k, float[] into) {
    for (int i = 0; i < anchor.length; i++) {
      into[i] = space.toFloat(i, coordinate(k, i));
    }
  }

  @Override
  public void copyRoundedTo(int k, double[] into) {
    Arrays.setAll(into, i -> space.toFloat(i, coordinate(k, i)));
  }

  @Override
  public void write(Output out) throws IOException {
    double[] steps = new double[anchor.length];
    Arrays.setAll(steps, direction);
    out.integer(KIND);
    out.reals(anchor);
    out.reals(steps);
    space.write(out);
    out.integer(groups);
    out.integers(group);
    out.reals(factor);
  }

  static Probes read(Input in) throws IOException {
    double[] anchor = in.reals("anchor");
    double[] steps = in.reals("direction", anchor.length);
    Space space = Space.read(in, anchor.length);
    int groups = (int) Checks.atLeast(1, "groups", in.upTo(anchor.length, "groups"));
    int[] group = in.integers("group");
    return new Probes(
        space, anchor, i -> steps[i], groups, group, in.reals("factor", group.length));
  }
}
