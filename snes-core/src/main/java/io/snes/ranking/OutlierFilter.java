package io.snes.ranking;

import java.util.Arrays;

/**
 * Finds the candidates that are far worse than a generation's median. The {@link Lagrangian} takes
 * its scales from standard deviations, which one such candidate would swamp: a simulation that
 * fails and returns 1e9, an integer that jumps, or a constraint like 1 / x near its pole.
 */
final class OutlierFilter {
  /** A cost is an outlier if it is this many times as far above the lowest as the median is. */
  private static final double COST_FACTOR = 30;

  /** A violation is an outlier if it is this many times the median distance from the limit. */
  private static final double VIOLATION_FACTOR = 10;

  private double[] distances = {};

  /** Returns the highest cost that is no outlier among the first n candidates. */
  double highestUsualCost(Evaluation[] candidates, int n) {
    makeRoom(n);
    double lowest = Double.POSITIVE_INFINITY;
    for (int k = 0; k < n; k++) {
      lowest = Math.min(lowest, candidates[k].cost());
    }
    for (int k = 0; k < n; k++) {
      distances[k] = candidates[k].cost() - lowest;
    }
    return lowest + timesMedian(COST_FACTOR, n);
  }

  /** Returns the largest violation of constraint j that is no outlier among them. */
  double largestUsualViolation(Evaluation[] candidates, int n, int j) {
    makeRoom(n);
    for (int k = 0; k < n; k++) {
      distances[k] = Math.abs(candidates[k].excess(j));
    }
    return timesMedian(VIOLATION_FACTOR, n);
  }

  private void makeRoom(int n) {
    if (distances.length < n) {
      distances = new double[n];
    }
  }

  /** Returns a multiple of the median distance; infinity if that is 0, or no distance is above. */
  private double timesMedian(double factor, int n) {
    double largest = 0;
    for (int k = 0; k < n; k++) {
      largest = Math.max(largest, distances[k]);
    }
    // Counting spares most generations the sort.
    int small = 0;
    for (int k = 0; k < n; k++) {
      small += factor * distances[k] < largest ? 1 : 0;
    }
    int middle = (n - 1) / 2;
    if (small <= middle) {
      return Double.POSITIVE_INFINITY;
    }
    Arrays.sort(distances, 0, n);
    return distances[middle] > 0 ? factor * distances[middle] : Double.POSITIVE_INFINITY;
  }
}
