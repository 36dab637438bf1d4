package io.snes.distribution.correlated;

import java.util.Arrays;

/**
 * The weights of a generation of mirrored samples. Candidate p takes step p, and candidate {@code
 * count + p} the opposite one. Their difference shows the slope, and their sum the curvature.
 */
final class Pairs {
  /** By pair: its share in the step of the mean. */
  final double[] slope;

  /** By pair: positive if the search should spread along its step. */
  final double[] spread;

  /** The sum of {@link #spread}. */
  final double totalSpread;

  /** The variance of each coordinate of the mean's step, if the ranking was random. */
  final double stepVariance;

  /** Weighs the first {@code sampled} candidates. Any other was not drawn at random. */
  Pairs(double[] utilities, int sampled) {
    int count = count(utilities.length);
    slope = new double[count];
    spread = new double[count];
    double attraction = 0;
    double total = 0;
    for (int k = 0; k < sampled; k++) {
      int pair = k < count ? k : k - count;
      double pull = Math.max(0, utilities[k]);
      // On a fold or a crest a pair ties. Cancelling there would keep the mean on it for ever.
      boolean opposed = k >= count && utilities[k] != utilities[pair];
      slope[pair] += opposed ? -pull : pull;
      spread[pair] += utilities[k];
      attraction += pull;
      total += utilities[k];
    }
    double share = attraction > 0 ? 1 / attraction : 0;
    Arrays.setAll(slope, pair -> slope[pair] * share);
    double squares = 0;
    for (double weight : slope) {
      squares += weight * weight;
    }
    totalSpread = total;
    stepVariance = squares;
  }

  /** Returns the number of steps that a population takes. */
  static int count(int size) {
    return size - size / 2;
  }
}
