package io.snes.cli.spec;

import org.jspecify.annotations.Nullable;

/** What may change when a search is resumed. Null means no limit. */
public record Limits(
    int workers,
    @Nullable Double timeout,
    @Nullable Long maxEvaluations,
    @Nullable Double maxSeconds,
    @Nullable Double target) {
  private static final int MOST_WORKERS = 10_000;

  /** Refuses a limit by the name of its option. */
  public Limits {
    require(workers >= 1 && workers <= MOST_WORKERS, "--workers", workers, "from 1 to 10000");
    require(timeout == null || isPositive(timeout), "--timeout", timeout, "above 0");
    require(
        maxEvaluations == null || maxEvaluations > 0,
        "--max-evaluations",
        maxEvaluations,
        "above 0");
    require(maxSeconds == null || isPositive(maxSeconds), "--max-seconds", maxSeconds, "above 0");
    require(target == null || Double.isFinite(target), "--target", target, "a finite number");
  }

  /**
   * Returns the most calls that may be made, which is {@code Long.MAX_VALUE} if there is no limit.
   */
  public long budget() {
    return maxEvaluations == null ? Long.MAX_VALUE : maxEvaluations;
  }

  private static boolean isPositive(double seconds) {
    return seconds > 0 && Double.isFinite(seconds);
  }

  private static void require(boolean holds, String option, @Nullable Number value, String wanted) {
    if (!holds) {
      throw new IllegalArgumentException(option + " is " + value + ", but must be " + wanted);
    }
  }
}
