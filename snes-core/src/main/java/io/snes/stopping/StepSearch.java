package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Probes;
import io.snes.input.Checks;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Looks for a way down from a point by steps of growing length, to both sides. Each group of
 * coordinates climbs its own ladder, until it is past its best gain or has lost twice.
 */
final class StepSearch {
  /** Each step is this many times the one before. */
  static final double STRIDE = 8;

  /** Where nothing changes, steps go on up to this many times a coordinate's extent. */
  private static final double REACH = 0x1p30;

  /** A large population tries up to this many steps of one group at once. */
  private static final int MAX_RUNGS_AT_ONCE = 3;

  private static final double CLOSED = 0;

  // By group. Lengths are multiples of the direction.
  private final double[] next;
  private final double[] gain;
  private final double[] distance;
  private final int[] losses;

  private boolean wallSeen;

  StepSearch(int groups) {
    this(new double[groups], new double[groups], new double[groups], new int[groups]);
    Arrays.fill(next, 1);
  }

  private StepSearch(double[] next, double[] gain, double[] distance, int[] losses) {
    this.next = next;
    this.gain = gain;
    this.distance = distance;
    this.losses = losses;
  }

  private record Step(int group, double length) {}

  /** Returns the steps that a population has room for. Each takes two candidates. */
  private Step[] plan(int size) {
    long open = Arrays.stream(next).filter(length -> length != CLOSED).count();
    int rungs = (int) Math.max(1, Math.min(MAX_RUNGS_AT_ONCE, size / 2 / Math.max(1, open)));
    Step[] steps = new Step[(int) Math.min(size / 2, open * rungs)];
    for (int g = 0, planned = 0; planned < steps.length; g++) {
      double length = next[g];
      for (int r = 0; r < rungs && length != CLOSED; r++, length *= STRIDE) {
        steps[planned++] = new Step(g, length);
      }
    }
    return steps;
  }

  Probes probes(int size, Lengths lengths, double[] anchor, IntToDoubleFunction direction) {
    int[] group = new int[size];
    double[] factor = new double[size];
    Step[] steps = plan(size);
    for (int k = 0; k < 2 * steps.length; k++) {
      group[k] = steps[k / 2].group();
      factor[k] = k % 2 == 0 ? steps[k / 2].length() : -steps[k / 2].length();
    }
    return new Probes(lengths.space(), anchor, direction, next.length, group, factor);
  }

  /**
   * Takes the costs of the last probes.
   *
   * @param extents by group: its extent, as a multiple of the direction
   */
  void observe(double[] costs, double anchorCost, double margin, IntToDoubleFunction extents) {
    Step[] steps = plan(costs.length);
    for (int s = 0; s < steps.length; s++) {
      int g = steps[s].group();
      if (next[g] != CLOSED) {
        double top = REACH * extents.applyAsDouble(g);
        climb(g, rise(costs[2 * s], anchorCost), rise(costs[2 * s + 1], anchorCost), margin, top);
      }
    }
  }

  private static double rise(double cost, double anchorCost) {
    return Double.isNaN(cost) ? Double.POSITIVE_INFINITY : cost - anchorCost;
  }

  private void climb(int g, double forth, double back, double margin, double top) {
    double length = next[g];
    double lower = Math.min(forth, back);
    boolean better = -lower > Math.max(margin, gain[g]);
    if (better) {
      gain[g] = -lower;
      // The parabola through the three costs, which has no minimum on a straight or bulging slope.
      double vertex = Math.abs(forth - back) / (2 * (forth + back));
      distance[g] = length * (vertex > 0 ? Math.min(vertex, STRIDE) : 1);
    }
    losses[g] = lower > margin ? losses[g] + 1 : 0;
    wallSeen |= Math.max(forth, back) > margin;
    boolean over = gain[g] > 0 ? !better : losses[g] == 2 || !(length < top);
    next[g] = over || length > Double.MAX_VALUE / 1e3 ? CLOSED : length * STRIDE;
  }

  boolean isDone() {
    return Arrays.stream(next).allMatch(length -> length == CLOSED);
  }

  /**
   * Says whether any step made things worse. If none did, the point is on a plain, not in a pit.
   */
  boolean hasSeenWall() {
    return wallSeen;
  }

  /** Returns how far down a coordinate's group seems to lead, or zero. */
  double distance(int i) {
    return distance[i % distance.length];
  }

  /** Returns the upper median of the distances of the groups that gained, or zero. */
  double typicalDistance() {
    double[] found = Arrays.stream(distance).filter(length -> length > 0).sorted().toArray();
    return found.length == 0 ? 0 : found[found.length / 2];
  }

  void write(Output out) throws IOException {
    out.reals(next);
    out.reals(gain);
    out.reals(distance);
    out.integers(losses);
    out.flag(wallSeen);
  }

  static StepSearch read(Input in, int d) throws IOException {
    double[] next = in.reals("next steps");
    int groups = next.length;
    Checks.require(groups >= 1 && groups <= d, "groups", groups, "from 1 to " + d);
    StepSearch ladder =
        new StepSearch(
            next, in.reals("gains", groups), in.reals("distances", groups), in.integers("losses"));
    Checks.length("losses", ladder.losses.length, groups);
    ladder.wallSeen = in.flag("wallSeen");
    return ladder;
  }
}
