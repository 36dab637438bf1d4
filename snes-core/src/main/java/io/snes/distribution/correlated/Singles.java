package io.snes.distribution.correlated;

import static io.snes.algebra.Triangular.dot;

import io.snes.algebra.Triangular;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Selection;

/** The weights of candidates that were each drawn on their own, as in plain CMA-ES. */
final class Singles {
  /** The share of its utility by which a bad candidate pushes the mean away. */
  private static final double REPULSION = 0.3;

  /** By candidate: its share in the step of the mean. */
  final double[] slope;

  /** By candidate: positive if the search should spread along its step. */
  final double[] spread;

  /** The variance of each coordinate of the mean's step, if the ranking was random. */
  final double stepVariance;

  Singles(GivenRows given, Selection selection, double[] utilitiesByRank) {
    boolean linear = selection.isLinear();
    spread = linear ? selection.utilities().clone() : Rates.byCandidate(selection, utilitiesByRank);
    slope = new double[spread.length];
    double attraction = 0;
    for (int k = 0; k < slope.length; k++) {
      spread[k] = given.rows().get(k).isDrawn() ? spread[k] : 0;
      slope[k] = linear ? spread[k] / 2 : Math.max(REPULSION * spread[k], spread[k]);
      attraction += Math.max(0, spread[k]);
    }
    if (!linear && attraction > 0) {
      Triangular.scale(slope, 0, slope.length, 1 / attraction);
    }
    stepVariance = dot(slope, slope, 0, slope.length);
  }
}
