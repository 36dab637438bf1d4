package io.snes.algebra;

import static io.snes.algebra.Triangular.dot;
import static io.snes.kernel.Algebra.LANES;
import static io.snes.kernel.Algebra.padded;

import io.snes.kernel.Algebra;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A function's value, slope and curvature at the origin, estimated from its values at points that
 * lie about sqrt(d) away. The estimate is a Gaussian process's, whose kernel is a Taylor series: it
 * needs no least number of points, and takes the far ones for less exact.
 *
 * @param axes the principal axes and their curvatures
 * @param slopes along each axis
 * @param error the mean miss at the last points, each predicted from all those before it
 */
@SuppressWarnings("ArrayRecordComponent") // Models are never compared.
public record Quadratic(double value, SymmetricEigen axes, double[] slopes, double error) {
  // The prior variance of each term, where that of a general second-order term is 1.
  private static final double CONSTANT = 100;
  private static final double LINEAR = 10;
  private static final double SPHERICAL = 10;
  private static final double CUBIC = 1e-4;
  private static final double QUARTIC = 1e-5;

  /** The curvature that an error of 1 could hide in one dimension. */
  private static final double HIDDEN = 0.15;

  /** Keeps the factor positive in spite of rounding. */
  private static final double NUGGET = 1e-12;

  /**
   * Fits a model.
   *
   * @param points a padded row for each coordinate
   * @param tested how many of the last points measure the error
   * @param exact whether to take the function for a quadratic, with no terms of higher order
   * @param gram working space, of at least a row for each value, and one column more
   * @return null unless the error is below the tolerance
   */
  public static @Nullable Quadratic fit(
      Algebra algebra,
      double[][] points,
      double[] values,
      int tested,
      double tolerance,
      boolean exact,
      double[][] gram) {
    int count = values.length;
    double[] radii = meanSquares(points, count);
    fillGram(algebra, points, radii, values, exact ? 0 : 1, gram);
    Triangular.factor(algebra, gram, count, count + 1, 0);
    double[] weights = new double[padded(count)];
    double error = 0;
    for (int k = 0; k < count; k++) {
      weights[k] = gram[k][count];
      if (k >= count - tested) {
        error += gram[k][k] > 0 ? Math.abs(weights[k] * gram[k][k]) / tested : tolerance;
      }
    }
    if (!(error < tolerance)) {
      return null;
    }
    Triangular.solve(gram, count, weights);
    return differentiate(algebra, points, radii, weights, error);
  }

  private static double[] meanSquares(double[][] points, int count) {
    double[] radii = new double[padded(count)];
    for (double[] coordinate : points) {
      for (int k = 0; k < count; k++) {
        radii[k] += coordinate[k] * coordinate[k];
      }
    }
    Triangular.scale(radii, 0, count, 1.0 / points.length);
    return radii;
  }

  /** Writes the kernel's upper triangle, and the values as a further column. */
  private static void fillGram(
      Algebra algebra,
      double[][] points,
      double[] radii,
      double[] values,
      double higher,
      double[][] gram) {
    int d = points.length;
    int count = values.length;
    double[] point = new double[d];
    for (int k = 0; k < count; k++) {
      double[] row = gram[k];
      Arrays.fill(row, 0);
      for (int i = 0; i < d; i++) {
        point[i] = points[i][k] / d;
      }
      algebra.combine(points, 0, d, point, k & -LANES, padded(count), row);
      applyKernel(row, k, count, SPHERICAL * radii[k], radii, higher);
      row[k] *= 1 + NUGGET;
      row[count] = values[k];
    }
  }

  private static void applyKernel(
      double[] row, int from, int to, double radius, double[] radii, double higher) {
    double cubic = higher * CUBIC;
    double quartic = higher * QUARTIC;
    for (int j = from; j < to; j++) {
      double t = row[j];
      row[j] = CONSTANT + radius * radii[j] + t * (LINEAR + t * (1 + t * (cubic + t * quartic)));
    }
  }

  private static Quadratic differentiate(
      Algebra algebra, double[][] points, double[] radii, double[] weights, double error) {
    int d = points.length;
    int length = weights.length;
    double spherical = 2 * SPHERICAL / d * dot(weights, radii, 0, length);
    double[][] curvature = new double[d][d];
    double[] weighted = new double[length];
    double[] products = Algebra.products(d);
    for (int i = 0; i < d; i++) {
      double[] coordinate = points[i];
      for (int k = 0; k < length; k++) {
        weighted[k] = weights[k] * coordinate[k];
      }
      algebra.project(points, i + 1, weighted, length, products);
      for (int j = 0; j <= i; j++) {
        curvature[i][j] = 2 * products[j] / (d * d) + (i == j ? spherical : 0);
        curvature[j][i] = curvature[i][j];
      }
    }
    SymmetricEigen axes = new SymmetricEigen(curvature, d);
    algebra.project(points, d, weights, length, products);
    double[] slopes = new double[d];
    Arrays.setAll(slopes, i -> LINEAR / d * dot(axes.vectors[i], products, 0, d));
    double value = 0;
    for (double weight : weights) {
      value += CONSTANT * weight;
    }
    return new Quadratic(value, axes, slopes, error);
  }

  /** Returns the curvature along an axis, but no less than the error could hide. */
  public double safeCurvature(int axis) {
    return Math.max(0, axes.values[axis]) + HIDDEN * (error + NUGGET) / Math.sqrt(slopes.length);
  }

  /** Returns the step along each axis to the lowest point within about a radius. */
  public double[] descend(double radius) {
    int d = slopes.length;
    double[] step = new double[d];
    double shift = 0;
    // Newton's method on 1 / length, which is nearly linear in the shift of the curvatures.
    for (int round = 0; round < 30; round++) {
      double squares = 0;
      double derivative = 0;
      for (int i = 0; i < d; i++) {
        double curvature = safeCurvature(i) + shift;
        step[i] = -slopes[i] / curvature;
        squares += step[i] * step[i];
        derivative += step[i] * step[i] / curvature;
      }
      double excess = Math.sqrt(squares) / radius - 1;
      if (excess < 0.05) {
        break;
      }
      shift += excess * squares / derivative;
    }
    return step;
  }

  /** Returns how far the model falls over a step along its axes. */
  public double gain(double[] step) {
    double gain = 0;
    for (int i = 0; i < step.length; i++) {
      gain -= step[i] * (slopes[i] + axes.values[i] * step[i] / 2);
    }
    return gain;
  }

  /** Returns how many times a step the model goes on falling beyond it; it may be infinite. */
  public double shortfall(double[] step) {
    double fall = 0;
    double bend = 0;
    for (int i = 0; i < step.length; i++) {
      fall -= slopes[i] * step[i];
      bend += axes.values[i] * step[i] * step[i];
    }
    return bend > 0 ? fall / bend - 1 : Double.POSITIVE_INFINITY;
  }
}
