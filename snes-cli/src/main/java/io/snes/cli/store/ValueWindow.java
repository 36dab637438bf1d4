package io.snes.cli.store;

import java.util.Arrays;

/** The values that a chart shows. One call that blew up must not flatten all the others. */
record ValueWindow(double low, double high) {
  /** The first calls are spread over the whole space, and so show what values are ordinary. */
  private static final int EXPLORING_CALLS = 40;

  /** A value is an outlier if it is this many times as far from the best as ordinary ones are. */
  private static final double OUTLIER = 10;

  /** The most and the fewest powers of ten for which values near zero get a logarithmic axis. */
  private static final double WIDEST_RATIO = 1e14;

  private static final double NARROWEST_RATIO = 1e4;

  /** Returns the window for these values, in the order of their calls. */
  static ValueWindow of(double[] values, boolean maximize) {
    if (values.length == 0) {
      return new ValueWindow(0, 0);
    }
    double least = Arrays.stream(values).min().orElseThrow();
    double greatest = Arrays.stream(values).max().orElseThrow();
    double[] first = Arrays.stream(values).limit(EXPLORING_CALLS).sorted().toArray();
    if (maximize) {
      double reach = OUTLIER * (greatest - first[first.length / 4]);
      return new ValueWindow(reach > 0 ? Math.max(least, greatest - reach) : least, greatest);
    }
    double reach = OUTLIER * (first[first.length - 1 - first.length / 4] - least);
    double high = reach > 0 ? Math.min(greatest, least + reach) : greatest;
    double leastPositive = Arrays.stream(values).filter(value -> value > 0).min().orElse(high);
    boolean nearsZero = least >= 0 && leastPositive * NARROWEST_RATIO < high;
    return new ValueWindow(nearsZero ? Math.max(leastPositive, high / WIDEST_RATIO) : least, high);
  }

  double clamp(double value) {
    return Math.max(low, Math.min(value, high));
  }
}
