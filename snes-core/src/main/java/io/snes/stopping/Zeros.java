package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Probes;
import java.io.IOException;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Tests whether coordinates that close in on zero belong at exactly zero. Doubles are so dense
 * there that following them would take twenty times the search. But the optimum may as well be at
 * 1e-30, so ever shorter steps are tried from zero, down to where they change nothing.
 */
final class Zeros {
  /** A sigma below this fraction of its extent has closed in far enough to try zero. */
  static final double CLOSED = 0x1p-40;

  /** A mean within this fraction of its extent may be closing in on zero. */
  static final double NEAR = 0x1p-32;

  /** If the optimum is between two steps, the shorter still gains far more than rounding. */
  private static final double STRIDE = 1e-10;

  private static final int MAX_RUNGS = 32;

  /** The next pair of probes. Pair 0 is zero itself. */
  private int rung;

  private double cost = Double.NaN;
  private boolean refuted;

  static boolean areInSight(Lengths lengths, double zeroScale) {
    return IntStream.range(0, lengths.dimension())
        .anyMatch(i -> lengths.isNearZero(i, NEAR * zeroScale));
  }

  /** Returns a copy of a point, with zeros where the mean is near zero. */
  static double[] snap(double[] point, Lengths lengths, double zeroScale) {
    return IntStream.range(0, point.length)
        .mapToDouble(i -> lengths.isNearZero(i, NEAR * zeroScale) ? 0 : point[i])
        .toArray();
  }

  Probes probes(
      int size, Lengths lengths, double zeroScale, double[] anchor, IntToDoubleFunction signs) {
    double[] factor = new double[size];
    for (int k = rung == 0 ? 2 : 0; k < size / 2 * 2; k++) {
      factor[k] = StrictMath.pow(STRIDE, rung + (k >> 1)) * (k % 2 == 0 ? 1 : -1);
    }
    IntToDoubleFunction direction =
        i ->
            lengths.isNearZero(i, NEAR * zeroScale)
                ? signs.applyAsDouble(i) * lengths.distribution().sigma(i)
                : 0;
    return new Probes(
        lengths.space(), snap(anchor, lengths, zeroScale), direction, 1, new int[size], factor);
  }

  void observe(double[] costs, double anchorCost, StopSettings rules) {
    for (int k = 0; k + 1 < costs.length && !isDone(); k += 2) {
      if (rung++ == 0) {
        cost = costs[k];
        refuted = !(cost <= anchorCost + Lengths.margin(anchorCost, rules));
      } else if (costs[k] == cost && costs[k + 1] == cost) {
        rung = MAX_RUNGS;
      } else {
        double lower = cost - Lengths.margin(cost, rules);
        refuted = costs[k] < lower || costs[k + 1] < lower;
      }
    }
  }

  boolean isDone() {
    return refuted || rung >= MAX_RUNGS;
  }

  boolean isRefuted() {
    return refuted;
  }

  /** Returns the cost at zero. */
  double cost() {
    return cost;
  }

  void write(Output out) throws IOException {
    out.integer(rung);
    out.real(cost);
  }

  static Zeros read(Input in) throws IOException {
    Zeros zeros = new Zeros();
    zeros.rung = (int) in.upTo(MAX_RUNGS, "rung");
    zeros.cost = in.real();
    return zeros;
  }
}
