package io.snes.distribution.correlated.full;

import static io.snes.algebra.Triangular.dot;

import io.snes.algebra.Triangular;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Row;
import io.snes.distribution.Selection;
import io.snes.distribution.correlated.Recombination;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The weights of candidates that came back one by one, so that any may lack its opposite. */
final class Singles {
  /** The share of its utility by which a bad candidate pushes the mean away. */
  private static final double REPULSION = 0.3;

  /** By candidate: its share in the step of the mean. */
  final double[] slope;

  /** By candidate: positive if the search should spread along its step. */
  final double[] spread;

  /** The variance of each coordinate of the mean's step, if the ranking was random. */
  final double stepVariance;

  /** Whether the ranks of the pairs that are whole show {@link Linearity}. */
  final boolean looksLinear;

  Singles(GivenRows given, Selection selection, Recombination recombination) {
    boolean signed = selection.isLinear();
    spread = signed ? selection.utilities().clone() : recombination.byCandidate(selection);
    slope = new double[spread.length];
    double attraction = 0;
    for (int k = 0; k < slope.length; k++) {
      spread[k] = given.rows().get(k).isDrawn() ? spread[k] : 0;
      slope[k] = signed ? spread[k] / 2 : Math.max(REPULSION * spread[k], spread[k]);
      attraction += Math.max(0, spread[k]);
    }
    if (!signed && attraction > 0) {
      Triangular.scale(slope, 0, slope.length, 1 / attraction);
    }
    stepVariance = dot(slope, slope, 0, slope.length);
    looksLinear = looksLinear(given.rows(), selection);
  }

  private static boolean looksLinear(List<Row> rows, Selection selection) {
    Linearity linearity = new Linearity();
    Map<Long, Integer> rankByPair = new HashMap<>();
    for (int k = 0; k < rows.size(); k++) {
      Integer opposite =
          rows.get(k).isDrawn()
              ? rankByPair.put(rows.get(k).number() / 2, selection.rankOf(k))
              : null;
      if (opposite != null) {
        linearity.addPair(selection.rankOf(k), opposite);
      }
    }
    return linearity.holds();
  }
}
