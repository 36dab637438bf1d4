package io.snes;

import io.snes.distribution.Distribution;
import io.snes.stopping.Budget;
import io.snes.stopping.Standing;
import io.snes.strategy.Setup;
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

  // For the arrays.
  private final Standing standing;
  private final Distribution distribution;
  private final Budget budget;

  Progress(Setup setup, Budget budget, int restarts, Standing standing, Distribution distribution) {
    this.generation = budget.generations();
    this.evaluations = budget.evaluations();
    this.restarts = restarts;
    this.elapsed = Duration.ofNanos(budget.nanos());
    this.best = setup.fitness(standing.cost());
    this.generationBest = setup.fitness(standing.last().lowest());
    this.generationMedian = setup.fitness(standing.last().median());
    this.generationWorst = setup.fitness(standing.last().highest());
    this.minSigma = distribution.minSigma();
    this.maxSigma = distribution.maxSigma();
    this.standing = standing;
    this.distribution = distribution;
    this.budget = budget;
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

  /** Returns the smallest sigma of any coordinate. */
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
    return distribution.centre();
  }

  /**
   * Returns what {@link Result#point()} would, as a new array.
   *
   * @throws IllegalStateException if a later generation has finished
   */
  public double[] bestPoint() {
    checkCurrent();
    return standing.point().clone();
  }

  private void checkCurrent() {
    if (budget.generations() != generation) {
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
