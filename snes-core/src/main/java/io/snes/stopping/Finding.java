package io.snes.stopping;

/** How a descent ended, in the order of their numbers in a checkpoint. */
public enum Finding {
  /** No step gains, and a search that was widened again came back. */
  CONVERGED(Heuristic.CONVERGED),

  /** Sigma collapses, but not at a point that a widened search comes back to. */
  RIDGE(Heuristic.STAGNATED),

  /** Nothing gains, and sigma has not shrunk. */
  STALLED(Heuristic.STAGNATED),

  /** One point gave two values. */
  NOISE(Heuristic.STAGNATED),

  /** No point met the constraints. */
  INFEASIBLE(Heuristic.STAGNATED),

  FLAT(Heuristic.FLAT_FITNESS),
  UNUSABLE(Heuristic.NO_USABLE_FITNESS),
  DIVERGED(Heuristic.DIVERGED),

  /** A restart follows, so there is no claim to test. */
  UNCHECKED(Heuristic.STAGNATED);

  private final Heuristic heuristic;

  Finding(Heuristic heuristic) {
    this.heuristic = heuristic;
  }

  /** Returns the reason that users are given. */
  public Heuristic heuristic() {
    return heuristic;
  }

  /** Returns the finding that takes a rule at its word. */
  static Finding of(Heuristic symptom) {
    return switch (symptom) {
      case CONVERGED -> CONVERGED;
      case STAGNATED -> STALLED;
      case FLAT_FITNESS -> FLAT;
      case NO_USABLE_FITNESS -> UNUSABLE;
      case DIVERGED -> DIVERGED;
    };
  }
}
