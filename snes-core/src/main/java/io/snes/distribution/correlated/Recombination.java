package io.snes.distribution.correlated;

import io.snes.distribution.Curves;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A population's utilities in the form that CMA-ES has, and what its rates are derived from.
 *
 * @param utilities best rank first; the positive ones sum to 1, and the negative to -1
 * @param parents how many candidates of equal weight the positive ones are worth
 * @param usualShare the default population over this one, at most 1. A user who chooses a larger
 *     one wants a wider search, so the shape is then learned more slowly.
 */
@SuppressWarnings("ArrayRecordComponent") // Recombinations are never compared.
public record Recombination(double[] utilities, double parents, double usualShare) {
  /** Faster learning would let a large population settle in the first basin that it finds. */
  public static final double MAX_SHAPE_RATE = 0.4;

  public static Recombination of(Tuning tuning, int d) {
    double[] utilities = centred(tuning.utilities(), tuning.size());
    double squares = 0;
    for (double u : utilities) {
      squares += u > 0 ? u * u : 0;
    }
    double usualShare = Math.min(1, (double) Curves.usualSize(d) / tuning.size());
    return new Recombination(utilities, 1 / squares, usualShare);
  }

  /** Returns what the population says of the shape, in multiples of what the path says. */
  public double evidence() {
    return parents + 1 / parents - 2 + utilities.length / (2 * (utilities.length + 5.0));
  }

  /** Gives tied candidates the mean of their ranks' utilities. */
  public double[] byCandidate(Selection selection) {
    double[] shared = new double[utilities.length];
    for (int rank = 0; rank < utilities.length; rank++) {
      int ties = selection.tiesAt(rank);
      for (int tied = rank; tied < rank + ties; tied++) {
        shared[rank] += utilities[tied] / ties;
      }
    }
    double[] byCandidate = new double[utilities.length];
    Arrays.setAll(byCandidate, k -> shared[selection.rankOf(k)]);
    return byCandidate;
  }

  /** Returns the given utilities, or the usual, with each sign's scaled to a sum of 1 or -1. */
  private static double[] centred(double @Nullable [] given, int size) {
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
