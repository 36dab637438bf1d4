package io.snes.cli.search;

import java.util.Arrays;
import java.util.List;

/**
 * Gaussian process regression with a Matern 5/2 kernel, for a few dozen points. See Rasmussen and
 * Williams, "Gaussian Processes for Machine Learning", Algorithm 2.1.
 */
final class GaussianProcess {
  /** The variance that the model leaves unexplained, as a share of the whole. */
  private static final double NOISE = 0.01;

  /** How far apart two different values of an unordered coordinate are. */
  private static final double UNORDERED_GAP = 0.5;

  private final List<double[]> points;
  private final boolean[] unordered;
  private final double[] lengths;

  /** The Cholesky factor of the points' covariance, and the values with that factor divided out. */
  private final double[][] factor;

  private final double[] whitened;

  /**
   * Fits values that have a mean of about 0 and a variance of about 1.
   *
   * @param unordered the coordinates in which any two different values are equally far apart
   * @param lengths for each coordinate, the distance over which the value changes
   */
  GaussianProcess(List<double[]> points, double[] values, boolean[] unordered, double[] lengths) {
    this.points = points;
    this.unordered = unordered;
    this.lengths = lengths;
    this.factor = new double[points.size()][];
    for (int i = 0; i < factor.length; i++) {
      double[] row = solve(covariances(points.get(i), i));
      factor[i] = Arrays.copyOf(row, i + 1);
      factor[i][i] = Math.sqrt(1 + NOISE - dot(row, row));
    }
    this.whitened = solve(values);
  }

  /** Returns the log likelihood of the values, up to a constant. */
  double logLikelihood() {
    double sum = -dot(whitened, whitened) / 2;
    for (int i = 0; i < factor.length; i++) {
      sum -= StrictMath.log(factor[i][i]);
    }
    return sum;
  }

  /** Returns the expected value at a point, less so many standard deviations. */
  double lowerBound(double[] point, double deviations) {
    double[] weights = solve(covariances(point, factor.length));
    double variance = Math.max(0, 1 - dot(weights, weights));
    return dot(weights, whitened) - deviations * Math.sqrt(variance);
  }

  /** Returns the covariances of a point with the first so many points. */
  private double[] covariances(double[] point, int count) {
    double[] covariances = new double[count];
    for (int k = 0; k < count; k++) {
      double[] other = points.get(k);
      double squares = 0;
      for (int i = 0; i < point.length; i++) {
        double gap = unordered[i] && point[i] != other[i] ? UNORDERED_GAP : point[i] - other[i];
        squares += gap * gap / (lengths[i] * lengths[i]);
      }
      double r = Math.sqrt(5 * squares);
      covariances[k] = (1 + r + r * r / 3) * StrictMath.exp(-r);
    }
    return covariances;
  }

  /** Divides a vector by as many rows of the factor as it is long. */
  private double[] solve(double[] vector) {
    double[] solution = new double[vector.length];
    for (int i = 0; i < solution.length; i++) {
      double rest = vector[i];
      for (int j = 0; j < i; j++) {
        rest -= factor[i][j] * solution[j];
      }
      solution[i] = rest / factor[i][i];
    }
    return solution;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
