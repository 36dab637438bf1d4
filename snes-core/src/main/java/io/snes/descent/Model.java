package io.snes.descent;

import io.snes.algebra.SymmetricEigen;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A descent's quadratic model of the objective: a gradient at one point, and an inverse Hessian.
 */
final class Model {
  /**
   * Where there is next to no curvature, the model's step is at most this many times sigma, or the
   * way that has been gone. A longer one could carry a rate constant onto a plateau.
   */
  private static final double REACH = 10;

  /** A step counts as lying on a parabola if its gain is within this share of a parabola's bend. */
  private static final double PARABOLA_TOLERANCE = 0.03;

  /** The model moves to that parabola's vertex only if it is within this many steps. */
  private static final double MAX_SHIFT = 2;

  private final Distribution distribution;
  private final Axes axes;
  private final double[] start;
  private final InverseHessian inverseHessian = new InverseHessian();

  /** Where the gradient holds. */
  private double[] origin;

  private double originCost;
  private double[] gradient;

  // By axis: the curvature as measured, and the inverse of a positive one to use in its place.
  private double[] curvature;
  private double[] inverseCurvature;

  Model(Distribution distribution, Axes axes, double[] start) {
    this.distribution = distribution;
    this.axes = axes;
    this.start = start;
    this.origin = start;
    this.gradient = new double[start.length];
    this.curvature = new double[start.length];
    this.inverseCurvature = new double[start.length];
  }

  double[] origin() {
    return origin;
  }

  /** Returns zero for an axis that does not move, or has no effect. */
  double inverseCurvature(int i) {
    return inverseCurvature[i];
  }

  Parabola along(int i) {
    return new Parabola(gradient[i], curvature[i]);
  }

  /** Forgets all steps, and takes the next differences to be at this point. */
  void resetTo(double[] point) {
    inverseHessian.clear();
    origin = point;
  }

  /**
   * Moves the model to the base of some differences.
   *
   * @return the squared length of the gradient there, in units of the curvature. That is twice what
   *     a step would gain if the variables were independent.
   */
  double update(Differences differences, double cost) {
    double[] point = differences.base();
    double[] step = new double[point.length];
    double[] change = new double[point.length];
    double slopeBefore = 0;
    for (int i = 0; i < point.length; i++) {
      Parabola parabola = differences.along(i, cost, curvature[i]);
      step[i] = axes.step(i, origin[i], point[i]);
      change[i] = parabola.slope() - gradient[i];
      slopeBefore += gradient[i] * step[i];
      gradient[i] = parabola.slope();
      curvature[i] = parabola.curvature();
      double inverse =
          1 / Math.max(Math.abs(curvature[i]), Math.abs(gradient[i]) / reach(i, point));
      inverseCurvature[i] = Double.isFinite(inverse) ? inverse : 0;
    }
    double rise = cost - originCost;
    origin = point;
    originCost = cost;
    double promise = InverseHessian.squaredNorm(gradient, freeDiagonal());
    if (differences.order() != Differences.Order.HESSIAN || !takeHessian(differences)) {
      learn(step, change, slopeBefore, rise);
    }
    return promise;
  }

  private double reach(int i, double[] point) {
    return REACH * Math.max(distribution.sigma(i), Math.abs(axes.step(i, start[i], point[i])));
  }

  /** Returns the inverse curvatures, with zero for an axis whose slope presses it to a bound. */
  private double[] freeDiagonal() {
    double[] free = new double[origin.length];
    Arrays.setAll(free, i -> axes.room(i, origin[i], -gradient[i]) > 0 ? inverseCurvature[i] : 0);
    return free;
  }

  /**
   * Learns from the step that led to the origin. If the objective was a parabola along it, the
   * origin then moves to the vertex, where the gradient follows by interpolation. That is an exact
   * line search at no cost, which ill-conditioned problems need.
   */
  private void learn(double[] step, double[] change, double slopeBefore, double rise) {
    double bend = InverseHessian.dot(step, change, inverseCurvature);
    if (!(bend > 0)) {
      return;
    }
    inverseHessian.add(step, change);
    double slope = slopeBefore + bend;
    double shift = -slope / bend;
    boolean isParabola = Math.abs(rise - (slopeBefore + slope) / 2) < PARABOLA_TOLERANCE * bend;
    if (isParabola && Math.abs(shift) < MAX_SHIFT && isClearOfBounds(step, shift)) {
      double[] vertex = new double[step.length];
      Arrays.setAll(vertex, i -> axes.move(i, origin[i], shift * step[i]));
      origin = vertex;
      originCost += shift * slope / 2;
      InverseHessian.addMultiple(gradient, shift, change);
    }
  }

  /** Says whether the step ended on no bound, and would meet none if it were shifted. */
  private boolean isClearOfBounds(double[] step, double shift) {
    for (int i = 0; i < step.length; i++) {
      double further = shift * step[i];
      if (step[i] != 0
          && (axes.room(i, origin[i], step[i]) == 0
              || axes.room(i, origin[i], further) <= Math.abs(further))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Replaces all earlier steps with the eigenvectors of a measured Hessian. They are conjugate, so
   * together they give its exact inverse. Says whether the Hessian was complete.
   */
  private boolean takeHessian(Differences differences) {
    double[] diagonal = freeDiagonal();
    int[] free = IntStream.range(0, diagonal.length).filter(i -> diagonal[i] > 0).toArray();
    double[] unit = Arrays.stream(free).mapToDouble(i -> Math.sqrt(diagonal[i])).toArray();
    double[][] scaled = new double[free.length][free.length];
    for (int a = 0; a < free.length; a++) {
      for (int b = 0; b <= a; b++) {
        double second =
            a == b ? curvature[free[a]] : differences.mixedDerivative(free[a], free[b], originCost);
        scaled[a][b] = second * unit[a] * unit[b];
        scaled[b][a] = scaled[a][b];
        if (!Double.isFinite(scaled[a][b])) {
          return false;
        }
      }
    }
    inverseHessian.clear();
    SymmetricEigen eigen = new SymmetricEigen(scaled, free.length);
    for (int k = 0; k < free.length; k++) {
      double[] step = new double[origin.length];
      for (int a = 0; a < free.length; a++) {
        step[free[a]] = eigen.vectors[k][a] * unit[a];
      }
      addEigenvector(step, eigen.values[k], diagonal);
    }
    return true;
  }

  /** The eigenvalue is made positive, and large enough to keep the model's step within reach. */
  private void addEigenvector(double[] step, double eigenvalue, double[] diagonal) {
    double shareOfReach = 0;
    for (int i = 0; i < step.length; i++) {
      shareOfReach = Math.max(shareOfReach, Math.abs(step[i]) / reach(i, origin));
    }
    double slope = InverseHessian.dot(gradient, step, diagonal);
    double positive = Math.max(Math.abs(eigenvalue), Math.abs(slope) * shareOfReach);
    double[] change = new double[step.length];
    Arrays.setAll(change, i -> step[i] == 0 ? 0 : positive * step[i] / diagonal[i]);
    inverseHessian.add(step, change);
  }

  /**
   * Returns the step from the origin to the model's minimum. The axes are scaled by their
   * curvatures or by the user's sigmas, whichever fits the steps so far. Curvatures mislead where
   * one steep wall makes up all of them.
   */
  double[] newtonStep() {
    double[] measured = freeDiagonal();
    double[] given = new double[measured.length];
    for (int i = 0; i < given.length; i++) {
      double sigma = distribution.domain().sigma(i);
      given[i] = measured[i] == 0 ? 0 : sigma * sigma;
    }
    boolean givenFitsBetter = inverseHessian.fit(given) > inverseHessian.fit(measured);
    return inverseHessian.newtonStep(gradient, givenFitsBetter ? given : measured);
  }

  void write(Output out) throws IOException {
    out.reals(start);
    out.reals(origin);
    out.real(originCost);
    out.reals(gradient);
    out.reals(curvature);
    out.reals(inverseCurvature);
    inverseHessian.write(out);
  }

  static Model read(Input in, Distribution distribution, Axes axes) throws IOException {
    int d = axes.dimension();
    Model model = new Model(distribution, axes, in.finiteReals("start", d));
    model.origin = in.finiteReals("origin", d);
    model.originCost = in.real();
    model.gradient = in.reals("gradient", d);
    model.curvature = in.reals("curvature", d);
    model.inverseCurvature = in.reals("inverse curvature", d);
    model.inverseHessian.read(in, d);
    return model;
  }
}
