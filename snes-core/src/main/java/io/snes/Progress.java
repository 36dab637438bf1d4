package io.snes;

import io.snes.engine.state.Incumbent;
import io.snes.engine.state.SearchState;
import io.snes.engine.state.Setup;
import java.time.Duration;

/**
 * The state of a search after a generation. Counts and time include earlier restarts and resumes.
 * The numbers may be kept; the arrays are copied only when asked for, so ask in the listener.
 */
public final class Progress {
  private final long generation;
  private final long evaluations;
  private final int restarts;

  private final Duration elapsed;
  private final double best;
  private final double generationBest;
  private final double generationMedian;
  private final double generationWorst;
  private final double minSigma;
  private final double maxSigma;
  private final boolean sample;

  /** For the arrays. */
  private final SearchState state;

  Progress(SearchState state, boolean sample) {
    Setup setup = state.setup();
    Incumbent incumbent = state.incumbent();
    this.generation = state.budget().generations();
    this.evaluations = state.budget().evaluations();
    this.restarts = state.strategy().restarts();
    this.elapsed = Duration.ofNanos(state.budget().nanos());
    this.best = setup.fitness(incumbent.cost());
    this.generationBest = setup.fitness(incumbent.last().lowest());
    this.generationMedian = setup.fitness(incumbent.last().median());
    this.generationWorst = setup.fitness(incumbent.last().highest());
    this.minSigma = state.distribution().minSigma();
    this.maxSigma = state.distribution().maxSigma();
    this.sample = sample;
    this.state = state;
  }

  /** Returns the number of generations finished. */
  public long generation() {
    return generation;
  }

  /** Returns the number of points evaluated. */
  public long evaluations() {
    return evaluations;
  }

  /** Returns the number of restarts made. */
  public int restarts() {
    return restarts;
  }

  /**
   * Returns what {@link Result#value()} would: the best fitness so far, or NaN if there is none.
   */
  public double best() {
    return best;
  }

  /**
   * Says whether this generation was drawn from the distribution. Otherwise its points were chosen:
   * for a descent, for the check of an ending, or to try other options of a choice. Their values
   * say nothing of how wide the search is, so a listener that looks for a standstill must pass them
   * over.
   */
  public boolean isSample() {
    return sample;
  }

  /** Returns this generation's best fitness, feasible or not. */
  public double generationBest() {
    return generationBest;
  }

  /** Returns this generation's middle fitness, or the better of the two. */
  public double generationMedian() {
    return generationMedian;
  }

  /** Returns this generation's worst fitness, which is NaN if any was. */
  public double generationWorst() {
    return generationWorst;
  }

  /** Returns the smallest sigma of any coordinate that is not fixed. */
  public double minSigma() {
    return minSigma;
  }

  /** Returns the largest sigma of any coordinate. */
  public double maxSigma() {
    return maxSigma;
  }

  /** Returns the wall time of the search. */
  public Duration elapsed() {
    return elapsed;
  }

  /**
   * Returns the centre of the distribution as a new array.
   *
   * @throws IllegalStateException if a later generation has finished
   */
  public double[] mean() {
    checkCurrent();
    return state.setup().variables().fixed().complete(state.distribution().centre());
  }

  /**
   * Returns what {@link Result#point()} would, as a new array.
   *
   * @throws IllegalStateException if a later generation has finished
   */
  public double[] bestPoint() {
    checkCurrent();
    return state.setup().variables().fixed().complete(state.incumbent().point().clone());
  }

  private void checkCurrent() {
    if (state.budget().generations() != generation) {
      throw new IllegalStateException(
          "the search has moved on; ask for its points in the listener");
    }
  }

  @Override
  public String toString() {
    return "generation %s: best %s after %s evaluations and %s restarts, sigma %s to %s, %s"
        .formatted(generation, best(), evaluations, restarts, minSigma, maxSigma, elapsed);
  }
}
