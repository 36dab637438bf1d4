package io.snes.distribution.correlated;

import io.snes.distribution.Curves;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The utilities and learning rates of a {@link FullRule}. Their form is that of CMA-ES with
 * diagonal decoding; mirrored samples are less noisy, and bear higher rates.
 *
 * @param utilities best rank first; the positive ones sum to 1, and the negative to -1
 * @param usualShare the default population over this one, at most 1; a user who chooses a larger
 *     one wants a wider search, so the shape is then learned more slowly
 * @param randomVariance the mean of {@link Pairs#stepVariance} over all rankings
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
    double usualShare,
    double randomVariance,
    double mean,
    double stepMemory,
    double stepSize,
    double shapeMemory,
    double fromPath,
    double fromSamples,
    double diagonal) {

  /** The weight of the path, beside the population's, in learning each coordinate's scale. */
  static final double PATH_IN_DIAGONAL = 0.05;

  // Faster learning would let a large population settle in the first basin that it finds.
  static final double MAX_FROM_SAMPLES = 0.4;
  private static final double MAX_DIAGONAL = 0.2;

  static Rates of(Tuning tuning, int d) {
    int size = tuning.size();
    double[] utilities = centred(tuning.utilities(), size);
    double parents = parents(utilities);
    double squares = 1 / parents;
    double evidence = evidence(parents, size);
    double usualShare = usualShare(d, size);

    double stepMemory = Math.min(1, (parents + 2) / (d + parents + 5));
    double damping = 1 + stepMemory + 2 * Math.max(0, Math.sqrt((parents - 1) / (d + 1)) - 1);

    double shapeRate = 1 / ((d + 3) * StrictMath.pow(d + 1.0, 0.75) + parents / 2);
    double fromSamples = (1 + 1.5 * usualShare) * evidence * shapeRate;
    double diagonal = evidence / (4 * Math.sqrt(d + 1.0) + parents / 4);
    double pace = tuning.pace();
    return new Rates(
        utilities,
        usualShare,
        squares - (1 - squares) / (size - 1),
        tuning.meanRateOr(1),
        stepMemory,
        pace * 2 * stepMemory / damping,
        Math.sqrt(parents * shapeRate) / 2,
        pace * 0.5 * shapeRate,
        pace * Math.min(MAX_FROM_SAMPLES, fromSamples),
        tuning.sigmaRateOr(Math.min(MAX_DIAGONAL, diagonal)));
  }

  /**
   * Returns the variance to measure a step against. In a large population, pairs that cancel are a
   * sure sign of too wide a sigma, so there the step is left as short as they make it.
   */
  double expectedVariance(Pairs pairs) {
    return usualShare * pairs.stepVariance + (1 - usualShare) * randomVariance;
  }

  /** Gives tied candidates the mean of their ranks' utilities. */
  static double[] byCandidate(Selection selection, double[] byRank) {
    double[] shared = new double[byRank.length];
    for (int rank = 0; rank < byRank.length; rank++) {
      int ties = selection.tiesAt(rank);
      for (int tied = rank; tied < rank + ties; tied++) {
        shared[rank] += byRank[tied] / ties;
      }
    }
    double[] utilities = new double[byRank.length];
    Arrays.setAll(utilities, k -> shared[selection.rankOf(k)]);
    return utilities;
  }

  static double usualShare(int d, int size) {
    return Math.min(1, (double) Curves.usualSize(d) / size);
  }

  /** Returns how many candidates the positive ones of some centred utilities are worth. */
  static double parents(double[] utilities) {
    double squares = 0;
    for (double u : utilities) {
      squares += u > 0 ? u * u : 0;
    }
    return 1 / squares;
  }

  /** Returns what a population says of the shape, in multiples of what the path says. */
  static double evidence(double parents, int size) {
    return parents + 1 / parents - 2 + size / (2 * (size + 5.0));
  }

  /** Returns the given utilities, or the usual, with each sign's scaled to a sum of 1 or -1. */
  static double[] centred(double @Nullable [] given, int size) {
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
    double negative = sum(utilities, -1);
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
