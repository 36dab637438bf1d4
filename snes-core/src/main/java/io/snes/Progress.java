package io.snes;

import java.time.Duration;
import java.util.function.Supplier;

/**
 * The state of a search after a generation. Counts and time include earlier restarts and resumes.
 * The numbers may be kept; the arrays are copied only when asked for, so ask in the listener.
 */
public final class Progress {
  private final long generation;
  private final long evaluations;
  private final int restarts;

  /** The best so far, then the generation's best, median and worst. */
  private final double[] fitness;

  private final double minSigma;
  private final double maxSigma;
  private final Duration elapsed;
  private final Supplier<double[]> mean;
  private final Supplier<double[]> bestPoint;

  Progress(
      long generation,
      long evaluations,
      int restarts,
      double[] fitness,
      double minSigma,
      double maxSigma,
      Duration elapsed,
      Supplier<double[]> mean,
      Supplier<double[]> bestPoint) {
    this.generation = generation;
    this.evaluations = evaluations;
    this.restarts = restarts;
    this.fitness = fitness;
    this.minSigma = minSigma;
    this.maxSigma = maxSigma;
    this.elapsed = elapsed;
    this.mean = mean;
    this.bestPoint = bestPoint;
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
    return fitness[0];
  }

  /** Returns this generation's best fitness, feasible or not. */
  public double generationBest() {
    return fitness[1];
  }

  /** Returns this generation's middle fitness, or the better of the two. */
  public double generationMedian() {
    return fitness[2];
  }

  /** Returns this generation's worst fitness, which is NaN if any was. */
  public double generationWorst() {
    return fitness[3];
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
    return mean.get();
  }

  /**
   * Returns what {@link Result#point()} would, as a new array.
   *
   * @throws IllegalStateException if a later generation has finished
   */
  public double[] bestPoint() {
    return bestPoint.get();
  }

  @Override
  public String toString() {
    return "generation %s: best %s after %s evaluations and %s restarts, sigma %s to %s, %s"
        .formatted(generation, best(), evaluations, restarts, minSigma, maxSigma, elapsed);
  }
}
