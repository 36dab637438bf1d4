package io.snes.bench.quality;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealVector;

/**
 * L-BFGS on forward differences, with a thorough line search, which costs little beside a gradient.
 *
 * <p>The scaled variant measures each axis's curvature after 0, 15 and 255 steps. That scales the
 * steps and corrects the differences, which can then be wide enough for a value that is a float.
 */
final class Lbfgs {
  private static final int MAX_PAIRS = 100;

  private record Pair(RealVector step, RealVector change, double bend) {}

  private final Tally tally;
  private final double sigma;
  private final boolean scaled;
  private final double[] curvature;
  private final RealVector diagonal;

  /** Newest first. */
  private final List<Pair> pairs = new ArrayList<>();

  private RealVector point;
  private double value;

  private Lbfgs(Tally tally, double[] start, double sigma, boolean scaled) {
    this.tally = tally;
    this.sigma = sigma;
    this.scaled = scaled;
    this.curvature = new double[start.length];
    this.diagonal = new ArrayRealVector(start.length, 1);
    this.point = new ArrayRealVector(start);
    this.value = tally.evaluate(start);
  }

  static Outcome minimise(Tally tally, double[] start, double sigma, boolean scaled) {
    new Lbfgs(tally, start, sigma, scaled).descend();
    return tally.outcome();
  }

  private void descend() {
    RealVector gradient = gradient(0);
    for (int steps = 1; !tally.isOver(); steps++) {
      RealVector before = point;
      if (!searchAlong(direction(gradient))) {
        if (pairs.isEmpty()) {
          return;
        }
        pairs.clear();
        continue;
      }
      RealVector next = gradient(steps);
      remember(point.subtract(before), next.subtract(gradient));
      gradient = next;
    }
  }

  private RealVector gradient(int steps) {
    boolean central = scaled && (steps == 0 || steps == 15 || steps == 255);
    double[] x = point.toArray();
    double[] slopes = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      double h = spacing(i, steps);
      double rise = valueAt(x, i, h) - value;
      if (central) {
        curvature[i] = (rise + valueAt(x, i, -h) - value) / (h * h);
      }
      slopes[i] = rise / h - curvature[i] * h / 2;
    }
    if (central) {
      double median = Arrays.stream(curvature).map(Math::abs).sorted().toArray()[x.length / 2];
      for (int i = 0; i < x.length && median > 0; i++) {
        diagonal.setEntry(i, 1 / Math.max(Math.abs(curvature[i]), 1e-4 * median));
      }
    }
    return new ArrayRealVector(slopes, false);
  }

  private double spacing(int i, int steps) {
    double magnitude = Math.abs(point.getEntry(i));
    if (!scaled) {
      return 1e-8 * Math.max(sigma, magnitude);
    }
    double showsInFifthDigit = Math.sqrt(1e-5 * Math.abs(value) * diagonal.getEntry(i));
    return steps == 0
        ? sigma / 10
        : Math.min(sigma / 10, Math.max(1e-8 * magnitude, showsInFifthDigit));
  }

  private double valueAt(double[] x, int i, double step) {
    double was = x[i];
    x[i] += step;
    double moved = tally.evaluate(x);
    x[i] = was;
    return moved;
  }

  private void remember(RealVector step, RealVector change) {
    double bend = step.dotProduct(change);
    if (bend > 0) {
      pairs.add(0, new Pair(step, change, bend));
    }
    if (pairs.size() > MAX_PAIRS) {
      pairs.remove(MAX_PAIRS);
    }
  }

  /** The two-loop recursion. */
  private RealVector direction(RealVector gradient) {
    RealVector q = gradient.mapMultiply(-1);
    if (pairs.isEmpty()) {
      return scaled ? q.ebeMultiply(diagonal) : q.mapMultiply(sigma / q.getNorm());
    }
    double[] alpha = new double[pairs.size()];
    for (int j = 0; j < alpha.length; j++) {
      Pair pair = pairs.get(j);
      alpha[j] = pair.step.dotProduct(q) / pair.bend;
      q.combineToSelf(1, -alpha[j], pair.change);
    }
    Pair newest = pairs.get(0);
    double scale = newest.bend / newest.change.ebeMultiply(diagonal).dotProduct(newest.change);
    q = q.ebeMultiply(diagonal).mapMultiply(scale);
    for (int j = alpha.length - 1; j >= 0; j--) {
      Pair pair = pairs.get(j);
      q.combineToSelf(1, alpha[j] - pair.change.dotProduct(q) / pair.bend, pair.step);
    }
    return q;
  }

  /** Brackets a minimum, and tries the vertex of its parabola. Says whether the point moved. */
  private boolean searchAlong(RealVector direction) {
    DoubleUnaryOperator line = t -> tally.evaluate(point.combine(1, t, direction).toArray());
    double[] t = {0, 1, 2};
    double[] f = {value, line.applyAsDouble(1), 0};
    if (f[1] < value) {
      for (f[2] = line.applyAsDouble(2); f[2] < f[1]; f[2] = line.applyAsDouble(t[2])) {
        t = new double[] {t[1], t[2], 2 * t[2]};
        f = new double[] {f[1], f[2], 0};
      }
    }
    while (!(f[1] < value)) {
      if (t[1] < 1e-18) {
        return false;
      }
      t = new double[] {0, t[1] / 4, t[1]};
      f = new double[] {value, line.applyAsDouble(t[1]), f[1]};
    }
    double left = (t[1] - t[0]) * (f[1] - f[2]);
    double right = (t[1] - t[2]) * (f[1] - f[0]);
    double vertex = t[1] - ((t[1] - t[0]) * left - (t[1] - t[2]) * right) / (left - right) / 2;
    double atVertex = line.applyAsDouble(vertex);
    point = point.combine(1, atVertex < f[1] ? vertex : t[1], direction);
    value = atVertex < f[1] ? atVertex : f[1];
    return true;
  }
}
