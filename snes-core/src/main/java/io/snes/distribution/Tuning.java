package io.snes.distribution;

import org.jspecify.annotations.Nullable;

/**
 * The settings that an update rule works with, until the population or the pace changes.
 *
 * @param size the candidates per generation
 * @param utilities best rank first; null for the rule's own
 * @param meanRate NaN for the rule's own
 * @param sigmaRate NaN for the rule's own
 * @param pace a factor on every rate at which the spread is learned; below 1 only under noise
 * @param exactValues whether candidates are ranked by one fixed function, which a model may fit
 * @param cacheBytes the most memory to spend on keeping normals instead of drawing them twice
 */
@SuppressWarnings("ArrayRecordComponent") // Tunings are never compared.
public record Tuning(
    long seed,
    int size,
    double @Nullable [] utilities,
    double meanRate,
    double sigmaRate,
    double pace,
    double minSigma,
    double maxSigma,
    boolean exactValues,
    long cacheBytes) {

  public double meanRateOr(double usual) {
    return Double.isNaN(meanRate) ? usual : meanRate;
  }

  /** Returns the rate of sigma, with the pace applied. */
  public double sigmaRateOr(double usual) {
    return pace * (Double.isNaN(sigmaRate) ? usual : sigmaRate);
  }
}
