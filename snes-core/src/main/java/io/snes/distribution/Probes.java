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
public final class Probes extends BlockCandidates {
  private final double[] anchor;
  private final IntToDoubleFunction direction;
  private final int groups;

  // By probe.
  private final int[] group;
  private final double[] factor;

  /**
   * Probe k moves each coordinate i of {@code group[k]} by {@code factor[k] * direction(i)}.
   *
   * @param anchor in the user's units
   * @param direction in the units of the samples: on a log scale, it is a change of the logarithm
   */
  public Probes(
      Space space,
      double[] anchor,
      IntToDoubleFunction direction,
      int groups,
      int[] group,
      double[] factor) {
    super(Kind.PROBES, anchor.length, space);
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

  private double moved(int k, int i) {
    double step = factor[k] * direction.applyAsDouble(i);
    if (step == 0) {
      return anchor[i]; // To a sample and back could change its last bits.
    }
    double sample = space.toSample(i, anchor[i]) + step;
    return space.toPoint(i, Elementary.clamp(sample, -Kernel.MAX_MEAN, Kernel.MAX_MEAN));
  }

  @Override
  protected void formBlock(int k, int from, int width, double[] into, int at) {
    System.arraycopy(anchor, from, into, at, width);
    int first = Math.floorMod(group[k] - from, groups);
    for (int i = first; factor[k] != 0 && i < width; i += groups) {
      into[at + i] = moved(k, from + i);
    }
  }

  @Override
  protected void writeFields(Output out) throws IOException {
    double[] steps = new double[anchor.length];
    Arrays.setAll(steps, direction);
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
