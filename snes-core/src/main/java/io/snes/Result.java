package io.snes;

/** The best point that a search has evaluated, over all restarts and resumes. Immutable. */
public final class Result {
  private final double[] point;
  private final double value;
  private final long evaluations;
  private final long generations;
  private final long seed;
  private final StopReason stopReason;

  Result(
      double[] point,
      double value,
      long evaluations,
      long generations,
      long seed,
      StopReason stopReason) {
    this.point = point;
    this.value = value;
    this.evaluations = evaluations;
    this.generations = generations;
    this.seed = seed;
    this.stopReason = stopReason;
  }

  /** Returns the best point as a new array; the start, if every fitness so far was NaN. */
  public double[] point() {
    return point.clone();
  }

  /** Returns the fitness of {@link #point()}; NaN only if no other value was seen. */
  public double value() {
    return value;
  }

  /** Returns the number of points evaluated. */
  public long evaluations() {
    return evaluations;
  }

  /** Returns the number of generations finished. */
  public long generations() {
    return generations;
  }

  /** Returns the seed, which repeats the search when given with the same settings. */
  public long seed() {
    return seed;
  }

  /** Returns why the search stopped, or {@link StopReason#NOT_STOPPED}. */
  public StopReason stopReason() {
    return stopReason;
  }

  @Override
  public String toString() {
    return "%s: value %s after %s evaluations in %s generations, seed %s"
        .formatted(stopReason, value, evaluations, generations, seed);
  }
}
