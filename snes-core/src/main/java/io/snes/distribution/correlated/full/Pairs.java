package io.snes.distribution.correlated.full;

import static io.snes.algebra.Triangular.dot;

import io.snes.algebra.Triangular;
import io.snes.distribution.Selection;
import io.snes.distribution.correlated.Recombination;

/**
 * The weights of a generation of mirrored samples. Candidate p takes step p, and candidate {@code
 * count + p} the opposite one. Their difference shows the slope, and their sum the curvature.
 */
final class Pairs {
  /** By pair: its share in the step of the mean. */
  final double[] slope;

  /** By pair: positive if the search should spread along its step. */
  final double[] spread;

  /** The variance of each coordinate of the mean's step, if the ranking was random. */
  final double stepVariance;

  /** Whether the ranks show {@link Linearity}. */
  final boolean looksLinear;

  /** Weighs the first {@code drawn} candidates. Any other was not drawn at random. */
  Pairs(Selection selection, Recombination recombination, int drawn) {
    int count = count(recombination.utilities().length);
    boolean signed = selection.isLinear();
    double[] utilities = signed ? selection.utilities() : recombination.byCandidate(selection);
    slope = new double[count];
    spread = new double[count];
    double attraction = 0;
    for (int k = 0; k < drawn; k++) {
      int pair = k < count ? k : k - count;
      double pull = signed ? utilities[k] / 2 : Math.max(0, utilities[k]);
      // On a fold or a crest a pair ties. Cancelling there would keep the mean on it for ever.
      boolean opposed = k >= count && (signed || utilities[k] != utilities[pair]);
      slope[pair] += opposed ? -pull : pull;
      spread[pair] += utilities[k];
      attraction += pull;
    }
    if (!signed) {
      Triangular.scale(slope, 0, count, attraction > 0 ? 1 / attraction : 0);
    }
    stepVariance = dot(slope, slope, 0, count);
    looksLinear = looksLinear(selection, count, drawn - count);
  }

  /** Returns the number of steps that a population takes. */
  static int count(int size) {
    return size - size / 2;
  }

  private static boolean looksLinear(Selection selection, int count, int wholePairs) {
    Linearity linearity = new Linearity();
    for (int pair = 0; pair < wholePairs; pair++) {
      linearity.addPair(selection.rankOf(pair), selection.rankOf(count + pair));
    }
    return linearity.holds();
  }
}
