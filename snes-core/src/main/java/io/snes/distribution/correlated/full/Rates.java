package io.snes.distribution.correlated.full;

import io.snes.distribution.Tuning;
import io.snes.distribution.correlated.Recombination;

/**
 * The learning rates of a {@link FullRule}. Their form is that of CMA-ES with diagonal decoding;
 * mirrored samples are less noisy, and bear higher rates.
 *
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
    Recombination recombination,
    double randomVariance,
    double mean,
    double stepMemory,
    double stepSize,
    double shapeMemory,
    double fromPath,
    double fromSamples,
    double diagonal) {

  /** For the same reason as {@link Recombination#MAX_SHAPE_RATE}. */
  private static final double MAX_DIAGONAL = 0.2;

  static Rates of(Tuning tuning, int d) {
    int size = tuning.size();
    Recombination recombination = Recombination.of(tuning, d);
    double parents = recombination.parents();
    double squares = 1 / parents;
    double evidence = recombination.evidence();

    double stepMemory = Math.min(1, (parents + 2) / (d + parents + 5));
    double damping = 1 + stepMemory + 2 * Math.max(0, Math.sqrt((parents - 1) / (d + 1)) - 1);

    double shapeRate = 1 / ((d + 3) * StrictMath.pow(d + 1.0, 0.75) + parents / 2);
    double fromSamples = (1 + 1.5 * recombination.usualShare()) * evidence * shapeRate;
    double diagonal = evidence / (4 * Math.sqrt(d + 1.0) + parents / 4);
    double pace = tuning.pace();
    return new Rates(
        recombination,
        squares - (1 - squares) / (size - 1),
        tuning.meanRateOr(1),
        stepMemory,
        pace * 2 * stepMemory / damping,
        Math.sqrt(parents * shapeRate) / 2,
        pace * 0.5 * shapeRate,
        pace * Math.min(Recombination.MAX_SHAPE_RATE, fromSamples),
        tuning.sigmaRateOr(Math.min(MAX_DIAGONAL, diagonal)));
  }

  /**
   * Returns the weight of the path, beside the population's, in learning each coordinate's scale. A
   * large population knows better by itself.
   */
  double pathInDiagonal() {
    return 0.05 * recombination.usualShare();
  }

  /**
   * Returns the variance to measure a step against. In a large population, pairs that cancel are a
   * sure sign of too wide a sigma, so there the step is left as short as they make it.
   */
  double expectedVariance(Pairs pairs) {
    double usualShare = recombination.usualShare();
    return usualShare * pairs.stepVariance + (1 - usualShare) * randomVariance;
  }
}
