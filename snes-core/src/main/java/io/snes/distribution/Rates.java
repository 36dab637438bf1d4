package io.snes.distribution;

import java.util.Arrays;

/**
 * The utilities and learning rates of the correlated mode. Their form is that of Akimoto and
 * Hansen's diagonal decoding (2020); mirrored samples are less noisy, and bear higher rates.
 *
 * @param utilities best rank first; the positive ones sum to 1
 * @param mean the share of the recombined step that the mean takes
 * @param stepMemory how much of the step-size path is renewed in a generation
 * @param stepSize the change of log sigma per unit of that path's excess length
 * @param shapeMemory how much of the shape's path is renewed in a generation
 * @param fromPath the rate at which correlations are learned from that path
 * @param fromSamples the rate at which they are learned from the population
 * @param diagonal the rate at which each coordinate's own scale is learned
 */
@SuppressWarnings("ArrayRecordComponent") // Rates are never compared.
record Rates(
    double[] utilities,
    double mean,
    double stepMemory,
    double stepSize,
    double shapeMemory,
    double fromPath,
    double fromSamples,
    double diagonal) {

  /** What the negative utilities sum to, in magnitude. */
  private static final double REPULSION = 1.3;

  static Rates of(Tuning tuning, int d, boolean full) {
    int size = tuning.size();
    double[] utilities = utilities(tuning);
    double squares = 0;
    for (double u : utilities) {
      squares += u > 0 ? u * u : 0;
    }
    double parents = 1 / squares;
    double evidence = parents + 1 / parents - 2 + size / (2 * (size + 5.0));

    double stepMemory = Math.min(1, (full ? 1 : 1.5) * (parents + 2) / (d + parents + 5));
    double damping = 1 + stepMemory + 2 * Math.max(0, Math.sqrt((parents - 1) / (d + 1)) - 1);

    double breadth = StrictMath.pow(d + 1.0, 0.75);
    double shapeRate = 1 / ((full ? (d + 3) * breadth : 5 * (d + 2.0)) + parents / 2);
    double diagonalRate = (full ? 1 : 2.5) * evidence / (4 * breadth + parents / 2);
    double pace = tuning.pace();
    return new Rates(
        utilities,
        tuning.meanRateOr(1),
        stepMemory,
        pace * 2 * stepMemory / damping,
        Math.sqrt(parents * shapeRate) / 2,
        pace * (full ? 0.5 : 0.2) * shapeRate,
        pace * Math.min(1, (full ? 2.5 : 1) * evidence * shapeRate),
        tuning.sigmaRateOr(Math.min(1, diagonalRate)));
  }

  private static double[] utilities(Tuning tuning) {
    int size = tuning.size();
    double[] given = tuning.utilities();
    double[] utilities = new double[size];
    if (given == null) {
      Arrays.setAll(utilities, rank -> StrictMath.log((size + 1) / (2 * (rank + 1.0))));
    } else {
      // From 1 down to 0, so that their mean lies strictly between the ends.
      Arrays.setAll(utilities, r -> (given[r] - given[size - 1]) / (given[0] - given[size - 1]));
      double mean = sum(utilities, 1) / size;
      Arrays.setAll(utilities, rank -> utilities[rank] - mean);
    }
    double positive = sum(utilities, 1);
    double negative = sum(utilities, -1) / REPULSION;
    Arrays.setAll(utilities, r -> utilities[r] / (utilities[r] > 0 ? positive : negative));
    return utilities;
  }

  /** Returns the magnitude of the sum of the values that have a sign. */
  private static double sum(double[] values, int sign) {
    double sum = 0;
    for (double value : values) {
      sum += Math.max(0, sign * value);
    }
    return sum;
  }
}
