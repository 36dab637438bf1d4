package io.snes.bench.problems;

import io.snes.Objective;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;

/** The usual test functions. All are thread-safe, have the minimum 0, and agree on every JVM. */
public final class Functions {
  private static final double CONDITION = 1e6;

  private Functions() {}

  static double sphere(double[] x) {
    double sum = 0;
    for (double xi : x) {
      sum += xi * xi;
    }
    return sum;
  }

  static Objective ellipsoid(int d) {
    return weightedSquares(d, i -> StrictMath.pow(CONDITION, i / Math.max(1.0, d - 1)));
  }

  static Objective cigar(int d) {
    return weightedSquares(d, i -> i == 0 ? 1 : CONDITION);
  }

  static Objective discus(int d) {
    return weightedSquares(d, i -> i == 0 ? CONDITION : 1);
  }

  private static Objective weightedSquares(int d, IntToDoubleFunction weight) {
    double[] weights = new double[d];
    Arrays.setAll(weights, weight);
    return x -> {
      double sum = 0;
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * x[i] * x[i];
      }
      return sum;
    };
  }

  /** The ellipsoid under one fixed random rotation. An evaluation takes d^2 operations. */
  static Objective rotatedEllipsoid(int d) {
    UnaryOperator<double[]> rotation = rotation(d, new Random(0));
    Objective ellipsoid = ellipsoid(d);
    return x -> ellipsoid.evaluate(rotation.apply(x));
  }

  static UnaryOperator<double[]> rotation(int d, Random random) {
    double[][] gaussian = new double[d][d];
    for (double[] row : gaussian) {
      Arrays.setAll(row, i -> random.nextGaussian());
    }
    return new QRDecomposition(MatrixUtils.createRealMatrix(gaussian)).getQ()::operate;
  }

  static double rosenbrock(double[] x) {
    double sum = 0;
    for (int i = 0; i + 1 < x.length; i++) {
      double valley = x[i + 1] - x[i] * x[i];
      sum += 100 * valley * valley + (1 - x[i]) * (1 - x[i]);
    }
    return sum;
  }

  static double rastrigin(double[] x) {
    double sum = 0;
    for (double xi : x) {
      // This is 10 - 10 cos(2 pi x), without its cancellation near the minimum.
      double sine = StrictMath.sin(Math.PI * xi);
      sum += xi * xi + 20 * sine * sine;
    }
    return sum;
  }

  /** Ackley's function: a funnel covered with ripples. */
  public static double ackley(double[] x) {
    double squares = 0;
    double waves = 0;
    for (double xi : x) {
      squares += xi * xi / x.length;
      waves += StrictMath.cos(2 * Math.PI * xi) / x.length;
    }
    return 20 - 20 * StrictMath.exp(-0.2 * Math.sqrt(squares)) + Math.E - StrictMath.exp(waves);
  }
}
