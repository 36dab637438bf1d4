package io.snes.ranking;

import java.util.Arrays;

/**
 * Tells a generation's far outliers from its bulk. An integer that jumps, or a simulation that
 * fails, would otherwise swamp all that the {@link Lagrangian} measures.
 */
final class OutlierFilter {
  /** How far the fences stand from the quartiles, in interquartile ranges. */
  private static final double DISTANCE = 10;

  private double[] sorted = {};
  private double low;
  private double high;

  /** Sets the fences around the first n costs, and says whether any lies outside. */
  boolean surround(double[] costs, int n) {
    double lowest = costs[0];
    double highest = costs[0];
    for (int k = 1; k < n; k++) {
      lowest = Math.min(lowest, costs[k]);
      highest = Math.max(highest, costs[k]);
    }
    // This spares most generations the sort: within a bulk, many neighbours are close.
    int close = 0;
    for (int k = 1; k < n; k++) {
      double slack = DISTANCE * Math.abs(costs[k] - costs[k - 1]) - (highest - lowest);
      close += (int) (Double.doubleToRawLongBits(slack) >>> 63); // A branch would be a guess.
    }
    if (close <= n / 3) {
      return false;
    }
    sorted = sorted.length < n ? new double[costs.length] : sorted;
    System.arraycopy(costs, 0, sorted, 0, n);
    Arrays.sort(sorted, 0, n);
    double reach = DISTANCE * (sorted[n - 1 - n / 4] - sorted[n / 4]);
    low = sorted[n / 4] - reach;
    high = sorted[n - 1 - n / 4] + reach;
    return reach > 0 && (lowest < low || highest > high);
  }

  /** Returns how far a cost is outside: negative below the fences, and 0 between them. */
  double excess(double cost) {
    return cost < low ? cost - low : Math.max(0, cost - high);
  }
}
