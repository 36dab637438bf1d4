package io.snes.distribution;

/** The utilities of Wierstra et al., "Natural Evolution Strategies" (JMLR 15, 2014). */
public final class Curves {
  private Curves() {}

  /** Returns the default population for d variables. */
  public static int usualSize(int d) {
    return 4 + (int) (3 * StrictMath.log(d));
  }

  /** Returns utilities that sum to 1, best rank first. */
  public static double[] nonNegative(int size) {
    return byRank(size, 0);
  }

  /** Returns utilities that sum to 0, best rank first. */
  public static double[] centred(int size) {
    return byRank(size, 1.0 / size);
  }

  private static double[] byRank(int size, double offset) {
    double[] utilities = new double[size];
    double top = StrictMath.log(size / 2.0 + 1);
    double sum = 0;
    for (int rank = 1; rank < size / 2.0 + 1; rank++) {
      utilities[rank - 1] = top - StrictMath.log(rank);
      sum += utilities[rank - 1];
    }
    for (int r = 0; r < size; r++) {
      utilities[r] = utilities[r] / sum - offset;
    }
    return utilities;
  }
}
