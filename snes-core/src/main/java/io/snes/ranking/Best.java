package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** The best point so far. Once its array has been handed out, a better point gets a new array. */
public final class Best {
  private double[] point;
  private final Evaluation evaluation = new Evaluation();
  private boolean shared = true;

  /** Begins with a point that has no value, and whose array it never changes. */
  public Best(double[] start) {
    this.point = start;
  }

  /** Returns NaN while nothing better than NaN was seen. */
  public double cost() {
    return evaluation.cost();
  }

  /** Returns the point's evaluation, which nobody else may change. */
  public Evaluation evaluation() {
    return evaluation;
  }

  public boolean isFeasible() {
    return evaluation.isFeasible();
  }

  /** Returns the number of constraints that the point stated. */
  public int constraints() {
    return evaluation.count();
  }

  /** Keeps the point, but forgets its evaluation. */
  public void forget() {
    evaluation.clear();
  }

  /** Returns the point as an array that nobody will change. */
  public double[] sharePoint() {
    shared = true;
    return point;
  }

  /**
   * Returns the first of the best candidates if it beats the best so far, or else -1. This is the
   * order of {@link Evaluation#compare} for a search without constraints.
   */
  public int findBetter(double[] costs) {
    int found = -1;
    double lowest = cost();
    for (int k = 0; k < costs.length; k++) {
      if (costs[k] < lowest || (Double.isNaN(lowest) && !Double.isNaN(costs[k]))) {
        found = k;
        lowest = costs[k];
      }
    }
    return found;
  }

  /** As {@link #findBetter(double[])}, under constraints with these scales. */
  public int findBetter(Evaluation[] candidates, double[] scales) {
    int found = -1;
    Evaluation leader = evaluation;
    for (int k = 0; k < candidates.length; k++) {
      Evaluation candidate = candidates[k];
      if (Evaluation.compare(candidate, leader, scales) < 0) {
        found = k;
        leader = candidate;
      }
    }
    return found;
  }

  /**
   * Takes a copy of an evaluation, and returns the array into which the caller writes its point.
   */
  public double[] replace(Evaluation better) {
    evaluation.set(better);
    return replace(better.cost());
  }

  /** As {@link #replace(Evaluation)}, for a search without constraints. */
  public double[] replace(double cost) {
    if (shared) {
      point = new double[point.length];
      shared = false;
    }
    // No evaluation has stated more constraints than the best one.
    evaluation.complete(cost, evaluation.count());
    return point;
  }

  public void write(Output out) throws IOException {
    out.reals(point);
    evaluation.write(out);
  }

  public static Best read(Input in, int d) throws IOException {
    Best best = new Best(in.reals("best", d));
    best.evaluation.set(Evaluation.read(in));
    best.shared = false;
    return best;
  }
}
