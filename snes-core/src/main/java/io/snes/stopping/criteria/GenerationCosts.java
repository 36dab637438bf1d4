package io.snes.stopping.criteria;

import io.snes.ranking.Evaluation;

/**
 * What the criteria see of one generation's costs.
 *
 * @param lowest feasible or not
 * @param highest the median if there are integers, whose rare moves never let the worst settle
 * @param gap from the lowest cost to the next that differs; infinite if none does
 * @param lowestFeasible infinite if no candidate was usable and feasible
 * @param best the best point's cost, over all restarts; NaN while no point is feasible
 * @param newBest whether this generation changed the best point
 */
public record GenerationCosts(
    int size,
    double lowest,
    double highest,
    double gap,
    double lowestFeasible,
    double best,
    boolean newBest) {

  double spread() {
    return highest - lowest;
  }

  /** Says whether the costs differ by less than a share of their distance from the best cost. */
  public boolean isAboveBest(double share) {
    return spread() < share * (lowest - best) && !Evaluation.isSameValue(lowest, best);
  }

  /**
   * Returns the lowest cost; NaN while the search looks for a feasible point, not for low costs.
   */
  double lowestThatCounts() {
    return Double.isNaN(best) ? Double.NaN : lowest;
  }
}
