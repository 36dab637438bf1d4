package io.snes;

import io.snes.engine.Search;
import io.snes.engine.state.Advice;
import io.snes.engine.state.SearchState;
import io.snes.space.FixedVariables;

/**
 * The best point that a search has evaluated, over all restarts and resumes. Under noise the best
 * value is luck, so the result is then the mean, with an estimate of its value. Immutable.
 */
public final class Result {
  private final double[] point;
  private final double[] mean;
  private final double value;
  private final double standardError;
  private final boolean feasible;
  private final long evaluations;
  private final long generations;
  private final long seed;
  private final StopReason stopReason;
  private final String advice;

  Result(Search search, StopReason reason) {
    SearchState state = search.state();
    FixedVariables fixed = state.setup().variables().fixed();
    this.point = fixed.complete(state.incumbent().point());
    this.mean = fixed.complete(state.distribution().centre());
    this.value = state.setup().fitness(state.incumbent().cost());
    this.standardError = state.incumbent().standardError();
    this.feasible = state.incumbent().isFeasible();
    this.evaluations = state.budget().evaluations();
    this.generations = state.budget().generations();
    this.seed = state.setup().seed();
    this.stopReason = reason;
    this.advice = Advice.on(state, reason, search.ending());
  }

  /** Returns the best point as a new array; the start, if every fitness so far was NaN. */
  public double[] point() {
    return point.clone();
  }

  /** Returns the centre of the distribution, as a new array. */
  public double[] mean() {
    return mean.clone();
  }

  /**
   * Says whether {@link #point()} meets all its constraints. If no point does, it is the one that
   * violates them least.
   */
  public boolean isFeasible() {
    return feasible;
  }

  /**
   * Returns the fitness of {@link #point()}, without any penalty; NaN only if no other value was
   * seen. Under noise it is the average of fresh calls, or their median if {@link #advice()} says
   * so. A search that was cancelled or has not stopped has none, and gives its last generation's
   * average.
   */
  public double value() {
    return value;
  }

  /**
   * Returns the standard error of {@link #value()}: 0 for an exact value, and NaN for a noisy one
   * that has no estimate from fresh calls.
   */
  public double standardError() {
    return standardError;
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

  /** Returns a few sentences on what happened to this search, and on what to do next. */
  public String advice() {
    return advice;
  }

  @Override
  public String toString() {
    return "%s: %svalue %s after %s evaluations in %s generations, seed %s"
        .formatted(
            stopReason, feasible ? "" : "infeasible, ", value, evaluations, generations, seed);
  }
}
