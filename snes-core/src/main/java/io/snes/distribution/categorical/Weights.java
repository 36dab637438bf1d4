package io.snes.distribution.categorical;

import io.snes.distribution.Selection;
import java.util.Arrays;

/** How much each candidate speaks for its options. The weights of a generation sum to zero. */
final class Weights {
  private Weights() {}

  /**
   * Returns weights that fall with the logarithm of the rank. An option is then judged by its best
   * candidates, which show what it can do.
   */
  static double[] ofBest(Selection selection, int size) {
    double[] weights = new double[size];
    double sum = 0;
    for (int k = 0; k < size; k++) {
      weights[k] = Math.max(0, StrictMath.log((size / 2.0 + 1) / (selection.rankOf(k) + 1)));
      sum += weights[k];
    }
    for (int k = 0; k < size; k++) {
      weights[k] = weights[k] / sum - 1.0 / size;
    }
    return weights;
  }

  /**
   * Returns weights that judge an option by all its candidates. Under noise, its best ones would
   * only show that its values vary most.
   */
  static double[] ofAll(Selection selection, int size) {
    double[] weights = new double[size];
    double total = 0;
    for (int k = 0; k < size; k++) {
      int rank = selection.rankOf(k);
      double aboveMiddle = (size - selection.tiesAt(rank)) / 2.0 - rank;
      weights[k] = selection.isLinear() ? selection.utilities()[k] : aboveMiddle;
      total += Math.abs(weights[k]);
    }
    double factor = total > 0 ? 1 / total : 0;
    Arrays.setAll(weights, k -> factor * weights[k]);
    return weights;
  }
}
