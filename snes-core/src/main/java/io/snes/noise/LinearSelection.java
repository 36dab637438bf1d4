package io.snes.noise;

import io.snes.distribution.Selection;
import io.snes.ranking.Ranking;

/** A ranking with other utilities, which sum to 0 and are linear in a score of each candidate. */
final class LinearSelection implements Selection {
  /** Linear ranks find the slope better than the usual utilities, and at full length overshoot. */
  private static final double STEP_OF_RANKS = 0.75;

  private final Ranking ranking;
  private final double[] utilities;
  private final boolean oneScenario;

  private LinearSelection(
      Ranking ranking, double[] scores, double stepFactor, boolean oneScenario) {
    this.ranking = ranking;
    this.oneScenario = oneScenario;
    double average = Sample.of(scores).average();
    // At a factor of 1, the steps are as long as with the mode's own utilities.
    double unit = stepFactor * Sample.of(ranking.utilitiesByRank()).deviation();
    utilities = new double[scores.length];
    for (int k = 0; k < scores.length; k++) {
      utilities[k] = unit * (average - scores[k]);
    }
  }

  /** Takes scores with a variance of about 1. A lower score is better. */
  static LinearSelection of(Ranking ranking, double[] scores) {
    return new LinearSelection(ranking, scores, 1, false);
  }

  /** As {@link #of}, for candidates that have all met one scenario. It shortens the step. */
  static LinearSelection ofScenario(Ranking ranking, double[] scores, double stepFactor) {
    return new LinearSelection(ranking, scores, stepFactor, true);
  }

  /** Scores each candidate by its rank. Tied candidates get the middle of their ranks. */
  static LinearSelection ofRanks(Ranking ranking) {
    int size = ranking.size();
    double[] scores = new double[size];
    for (int k = 0; k < size; k++) {
      int rank = ranking.rankOf(k);
      double share = (rank + ranking.tiesAt(rank) / 2.0) / size;
      scores[k] = Math.sqrt(12) * share; // A uniform share has a variance of 1 / 12.
    }
    return new LinearSelection(ranking, scores, STEP_OF_RANKS, false);
  }

  @Override
  public double[] utilities() {
    return utilities;
  }

  @Override
  public boolean isLinear() {
    return true;
  }

  @Override
  public boolean extendsPaths() {
    return !oneScenario;
  }

  @Override
  public int rankOf(int k) {
    return ranking.rankOf(k);
  }

  @Override
  public double valueOf(int k) {
    return ranking.valueOf(k);
  }

  @Override
  public int tiesAt(int rank) {
    return ranking.tiesAt(rank);
  }
}
