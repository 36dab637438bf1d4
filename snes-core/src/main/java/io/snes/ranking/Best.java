package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** The best point so far. Results share its array, so it is replaced and not changed after that. */
public final class Best {
  private double[] point;
  private double cost = Double.NaN;
  private boolean shared = true;

  /** Begins with a point that has no value, and whose array it never changes. */
  public Best(double[] start) {
    this.point = start;
  }

  /** Returns NaN while nothing better than NaN was seen. */
  public double cost() {
    return cost;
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
  }

  public static Best read(Input in, int d) throws IOException {
    Best best = new Best(in.reals("best", d));
    best.cost = in.real();
    best.shared = false;
    return best;
  }
}
