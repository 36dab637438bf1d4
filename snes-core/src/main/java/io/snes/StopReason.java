package io.snes;

/** Why a search stopped. */
public enum StopReason {
  /** The best fitness is at least as good as the target. */
  TARGET_REACHED("The target was reached. Set a harder one to go further."),

  /** Another generation would exceed the budget of evaluations. */
  MAX_EVALUATIONS("The evaluations are spent. Resume with a larger maxEvaluations to go on."),

  /** The budget of generations is spent. */
  MAX_GENERATIONS("The generations are spent. Resume with a larger maxGenerations to go on."),

  /** The time is up. */
  MAX_TIME("The time is up. Resume with a longer maxTime to go on."),

  /** The search has closed in on a point, no step from it gains, and a widened search came back. */
  CONVERGED("The search has converged. If this optimum may be a local one, allow restarts."),

  /** The search gets no further, and cannot show that it is at an optimum. */
  STAGNATED(
      "The search gets no further, and may not be at an optimum. Use correlated() for coupled"
          + " variables, constraints in place of penalties, and noisy() for noise."),

  /** For many generations every candidate had the same fitness. */
  FLAT_FITNESS("The fitness is flat here. Use a larger sigma, or an objective with finer steps."),

  /** For many generations no candidate had a finite fitness. */
  NO_USABLE_FITNESS(
      "No candidate has a finite fitness. Start where the objective is defined, with a smaller"
          + " sigma or with bounds."),

  /** The objective is unbounded, or variables have run off towards an optimum at infinity. */
  DIVERGED("The objective seems unbounded. Check the direction of the search, or set bounds."),

  /** A listener, or {@link Snes#cancel()}, asked to stop. */
  CANCELLED("The search was cancelled. Run it again, or resume it, to go on."),

  /** Only in a {@link Result} that was taken while the search had no reason to stop. */
  NOT_STOPPED("The search has not stopped. Go on to improve the result.");

  private final String advice;

  StopReason(String advice) {
    this.advice = advice;
  }

  /** Returns what this reason means in general. {@link Result#advice()} is about one search. */
  public String advice() {
    return advice;
  }
}
