package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** The best point so far. Results share its array, so it is replaced and not changed after that. */
public final class Best {
  private double[] point;
  private double cost = Double.NaN;
  private final Evaluation stated = new Evaluation();
  private boolean shared = true;

  /** Begins with a point that has no value, and whose array it never changes. */
  public Best(double[] start) {
    this.point = start;
  }

  /** Returns NaN while nothing better than NaN was seen. */
  public double cost() {
    return cost;
  }

  /** Returns the constraints that the point's evaluation stated, which nobody else may change. */
  public Evaluation stated() {
    return stated;
  }

  /** Says whether the point meets all its constraints. */
  public boolean isFeasible() {
    return stated.isMet();
  }

  /** Keeps the point, but forgets its value and constraints. */
  public void forget() {
    cost = Double.NaN;
    stated.clear();
  }

  /** Returns the point as an array that nobody will change. */
  public double[] sharePoint() {
    shared = true;
    return point;
  }

  /** Returns the first of the best candidates if it beats the best so far, or else -1. */
  public int findBetter(double[] costs) {
    int found = -1;
    double lowest = cost;
    for (int k = 0; k < costs.length; k++) {
      if (costs[k] < lowest || (Double.isNaN(lowest) && !Double.isNaN(costs[k]))) {
        found = k;
        lowest = costs[k];
      }
    }
    return found;
  }

  /** As {@link #findBetter(double[])}, in the order that constraints give. */
  public int findBetter(double[] costs, Evaluation[] rows, ConstrainedRanker order) {
    int found = -1;
    double itsCost = cost;
    Evaluation itsRow = stated;
    for (int k = 0; k < costs.length; k++) {
      // Most candidates lose to a feasible best at once, and are spared the full order.
      boolean loses =
          itsRow.isMet()
              && rows[k].count() == itsRow.count()
              && costs[k] + rows[k].barrier() >= itsCost;
      if (!loses && order.isBetter(costs[k], rows[k], itsCost, itsRow)) {
        found = k;
        itsCost = costs[k];
        itsRow = rows[k];
      }
    }
    return found;
  }

  /** As {@link #replace(double)}, with a copy of the constraints that the new point stated. */
  public double[] replace(double newCost, Evaluation row) {
    stated.set(row);
    return replace(newCost);
  }

  /** Takes a new best cost, and returns the array into which the caller writes its point. */
  public double[] replace(double newCost) {
    if (shared) {
      point = new double[point.length];
      shared = false;
    }
    cost = newCost;
    return point;
  }

  public void write(Output out) throws IOException {
    out.reals(point);
    out.real(cost);
    out.reals(stated.toArray());
  }

  public static Best read(Input in, int d) throws IOException {
    Best best = new Best(in.reals("best", d));
    best.cost = in.real();
    if (!in.isFormat1()) {
      best.stated.set(in.reals("the best point's constraints"));
    }
    best.shared = false;
    return best;
  }
}
