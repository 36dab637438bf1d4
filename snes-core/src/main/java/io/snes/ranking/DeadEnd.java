package io.snes.ranking;

/**
 * Recognises a generation whose constraints say nothing of the way back to the allowed region. Only
 * the cost is left to rank it by, and that often leads further out. To minimise the sum of x with
 * the sum of ln x at least 0, a search would run off through negative x, where ln x is NaN.
 */
public final class DeadEnd {
  private DeadEnd() {}

  /** Says whether the search is lost where it is, and would not be at its best point. */
  public static boolean isReached(Evaluation[] candidates, Evaluation best) {
    return (best.isMeasured() && isNoneMeasured(candidates))
        || (best.isFeasible() && isAnyViolationConstant(candidates));
  }

  private static boolean isNoneMeasured(Evaluation[] candidates) {
    for (Evaluation candidate : candidates) {
      if (candidate.isMeasured()) {
        return false;
      }
    }
    return true;
  }

  /** This happens if a constraint is a mere yes or no, or saturates as tanh does. */
  private static boolean isAnyViolationConstant(Evaluation[] candidates) {
    for (int j = 0; j < candidates[0].count(); j++) {
      if (isConstant(candidates, j) && candidates[0].violation(j) > 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean isConstant(Evaluation[] candidates, int j) {
    for (Evaluation candidate : candidates) {
      if (j >= candidate.count() || candidate.excess(j) != candidates[0].excess(j)) {
        return false;
      }
    }
    return true;
  }
}
