package io.snes.bench.quality;

import io.snes.bench.problems.Problem;

/** Evaluates a problem for a rival, and counts the calls until the target or the budget is met. */
final class Tally {
  private final Problem problem;
  private final long budget;
  private final long began = System.nanoTime();
  private long evaluations;
  private double best = Double.POSITIVE_INFINITY;

  Tally(Problem problem, long budget) {
    this.problem = problem;
    this.budget = budget;
  }

  /** Returns a point's value. Once the run is over, it makes no call and returns NaN. */
  double evaluate(double[] point) {
    if (isOver()) {
      return Double.NaN;
    }
    double value = problem.objective().evaluate(point);
    evaluations++;
    best = value < best ? value : best;
    return value;
  }

  boolean isOver() {
    return best <= problem.target() || evaluations >= budget;
  }

  Outcome outcome() {
    return new Outcome(
        best <= problem.target(), evaluations, best, (System.nanoTime() - began) / 1e9);
  }
}
