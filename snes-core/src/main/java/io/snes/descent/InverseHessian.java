package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The limited-memory BFGS estimate of the inverse Hessian (Nocedal, Math. Comp. 35, 1980): a
 * diagonal, corrected by the latest steps and the changes of the gradient along them.
 */
final class InverseHessian {
  private static final int MAX_PAIRS = 100;
  private static final int MIN_PAIRS = 4;

  /** The most numbers that the steps take together, unless that leaves too few of them. */
  private static final int STEP_BUDGET = 1_000_000;

  // Newest first.
  private final List<double[]> steps = new ArrayList<>();
  private final List<double[]> changes = new ArrayList<>();

  /** Returns how many steps are remembered. */
  static int capacity(int d) {
    return Math.max(MIN_PAIRS, Math.min(MAX_PAIRS, STEP_BUDGET / d));
  }

  /** Remembers a step and the change of the gradient along it. It keeps the arrays. */
  void add(double[] step, double[] change) {
    if (steps.size() == capacity(step.length)) {
      steps.remove(steps.size() - 1);
      changes.remove(changes.size() - 1);
    }
    steps.add(0, step);
    changes.add(0, change);
  }

  void clear() {
    steps.clear();
    changes.clear();
  }

  /**
   * Returns the step to the minimum of the model, by the two-loop recursion.
   *
   * @param diagonal the inverse curvature along each axis, or zero for one that is to stay still
   */
  double[] newtonStep(double[] gradient, double[] diagonal) {
    int pairs = steps.size();
    double[] rho = new double[pairs];
    double[] alpha = new double[pairs];
    double[] q = gradient.clone();
    double scale = 0; // Of the diagonal, from the newest pair that is used.
    for (int j = 0; j < pairs; j++) {
      double curvature = dot(steps.get(j), changes.get(j), diagonal);
      if (curvature > 0) { // Any other pair would make the estimate indefinite.
        rho[j] = 1 / curvature;
        alpha[j] = rho[j] * dot(steps.get(j), q, diagonal);
        addMultiple(q, -alpha[j], changes.get(j));
        scale = scale > 0 ? scale : curvature / squaredNorm(changes.get(j), diagonal);
      }
    }
    for (int i = 0; i < q.length; i++) {
      q[i] *= (scale > 0 ? scale : 1) * diagonal[i];
    }
    for (int j = pairs - 1; j >= 0; j--) {
      addMultiple(q, alpha[j] - rho[j] * dot(changes.get(j), q, diagonal), steps.get(j));
    }
    for (int i = 0; i < q.length; i++) {
      q[i] = diagonal[i] == 0 ? 0 : -q[i];
    }
    return q;
  }

  /**
   * Returns how well a diagonal alone maps the changes onto their steps: the sum of cosines
   * squared.
   */
  double fit(double[] diagonal) {
    double fit = 0;
    for (int j = 0; j < steps.size(); j++) {
      double[] step = steps.get(j);
      double squaredStep = 0;
      for (int i = 0; i < step.length; i++) {
        squaredStep += diagonal[i] == 0 ? 0 : step[i] / diagonal[i] * step[i];
      }
      double bend = dot(step, changes.get(j), diagonal);
      fit += bend > 0 ? bend / squaredStep * (bend / squaredNorm(changes.get(j), diagonal)) : 0;
    }
    return fit;
  }

  /** Returns the dot product over the axes that may move. */
  static double dot(double[] a, double[] b, double[] diagonal) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += diagonal[i] == 0 ? 0 : a[i] * b[i];
    }
    return sum;
  }

  static double squaredNorm(double[] gradient, double[] diagonal) {
    double sum = 0;
    for (int i = 0; i < gradient.length; i++) {
      sum += gradient[i] * diagonal[i] * gradient[i];
    }
    return sum;
  }

  static void addMultiple(double[] to, double factor, double[] vector) {
    for (int i = 0; i < to.length; i++) {
      to[i] += factor * vector[i];
    }
  }

  void write(Output out) throws IOException {
    out.integer(steps.size());
    for (int j = steps.size() - 1; j >= 0; j--) {
      out.reals(steps.get(j));
      out.reals(changes.get(j));
    }
  }

  void read(Input in, int d) throws IOException {
    for (long left = in.upTo(capacity(d), "pairs"); left > 0; left--) {
      add(in.reals("step", d), in.reals("change of gradient", d));
    }
  }
}
