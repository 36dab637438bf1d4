package io.snes.distribution.correlated.full;

/**
 * Tells from the ranks of mirrored pairs whether the objective looks linear at the scale of sigma.
 * Each candidate then ranks as far from the top as its opposite does from the bottom.
 */
final class Linearity {
  /** The share of the ranks' variance that must lie within pairs, and not between them. */
  private static final double SHARE = 0.97;

  private int pairs;
  private double within;
  private double sum;
  private double squares;

  void addPair(double rank, double oppositeRank) {
    pairs++;
    within += (rank - oppositeRank) * (rank - oppositeRank);
    sum += rank + oppositeRank;
    squares += (rank + oppositeRank) * (rank + oppositeRank);
  }

  boolean holds() {
    double between = squares - sum * sum / Math.max(1, pairs);
    return within > SHARE * (within + between);
  }
}
