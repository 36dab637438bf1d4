package io.snes.bench.problems;

import static io.snes.bench.problems.Terms.map;
import static io.snes.bench.problems.Terms.square;
import static io.snes.bench.problems.Terms.sum;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.sqrt;
import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.log;
import static java.lang.StrictMath.pow;
import static java.lang.StrictMath.sin;

import io.snes.Objective;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * Test functions of coupled variables, each turned and moved at random. All have the minimum 0, and
 * are searched from the origin with a sigma of 2.
 */
public enum Landscape {
  ELLIPSOID,
  RIPPLED_ELLIPSOID,
  DISCUS,
  ROSENBROCK,
  SHARP_RIDGE,
  DIFFERENT_POWERS,
  RASTRIGIN,
  SCHAFFER,
  BENT_CIGAR,
  SECTOR,
  STAIRS,
  MAGNITUDES,
  LARGEST_MAGNITUDE,
  LOG_COSH,
  ZAKHAROV,
  EXPONENTIALS,
  ACKLEY,
  GRIEWANK,
  LEVY,
  BOHACHEVSKY;

  /** Returns the problem whose rotation and optimum follow from the seed. */
  public Problem create(int d, long seed) {
    Random random = new Random(seed);
    UnaryOperator<double[]> rotation = Functions.rotation(d, random);
    double[] optimum = random.doubles(d, -3, 3).toArray();
    Objective centred = centred(d);
    Objective moved = x -> centred.evaluate(rotation.apply(map(d, i -> x[i] - optimum[i])));
    return Problem.from(0, d, moved).with(search -> search.sigma(2));
  }

  private Objective centred(int d) {
    double[] ramp = map(d, i -> i / (d - 1.0));
    double[] tenfold = map(d, i -> pow(10, ramp[i]));
    Objective ellipsoid = Functions.ellipsoid(d);
    Objective cigar = Functions.cigar(d);
    return switch (this) {
      case ELLIPSOID -> ellipsoid;
      case RIPPLED_ELLIPSOID -> z -> ellipsoid.evaluate(map(d, i -> ripple(z[i])));
      case DISCUS -> Functions.discus(d);
      case ROSENBROCK -> z -> Functions.rosenbrock(map(d, i -> z[i] / 2 + 1));
      case SHARP_RIDGE -> z -> square(z[0]) + 100 * sqrt(sum(d - 1, i -> square(z[i + 1])));
      case DIFFERENT_POWERS -> z -> sqrt(sum(d, i -> pow(abs(z[i]), 2 + 4 * ramp[i])));
      case RASTRIGIN -> Functions::rastrigin;
      case SCHAFFER ->
          z -> square(sum(d - 1, i -> schaffer(z[i] * tenfold[i], z[i + 1] * tenfold[i + 1])) / d);
      case BENT_CIGAR -> z -> cigar.evaluate(map(d, i -> z[i] + (i == 1 ? square(z[0]) / 10 : 0)));
      case SECTOR -> z -> sum(d, i -> square(z[i] * tenfold[i] * (z[i] > 0 ? 30 : 1)));
      case STAIRS ->
          z -> sum(d, i -> square(tenfold[i] * Math.rint(4 * z[i]) / 4) + 1e-4 * square(z[i]));
      case MAGNITUDES -> z -> sum(d, i -> tenfold[i] * abs(z[i]));
      case LARGEST_MAGNITUDE ->
          z -> Arrays.stream(map(d, i -> tenfold[i] * abs(z[i]))).max().orElseThrow();
      case LOG_COSH -> z -> sum(d, i -> logCosh(square(tenfold[i]) * z[i]));
      case ZAKHAROV -> z -> zakharov(Functions.sphere(z), sum(d, i -> (i + 1) * z[i] / 2));
      case EXPONENTIALS -> z -> sum(d, i -> pow(tenfold[i], 3) * (StrictMath.expm1(z[i]) - z[i]));
      case ACKLEY -> z -> Functions.ackley(map(d, i -> 3 * z[i] * sqrt(tenfold[i])));
      case GRIEWANK -> z -> griewank(map(d, i -> 30 * z[i]));
      case LEVY -> z -> sum(d, i -> square(z[i] / 2) * (1 + 10 * square(sin(PI * z[i] / 2 + 1))));
      case BOHACHEVSKY -> z -> sum(d - 1, i -> bohachevsky(z[i], z[i + 1]));
    };
  }

  /** Keeps the order of its arguments, but is not smooth at zero on any scale. */
  private static double ripple(double z) {
    return z == 0 ? 0 : z * exp(0.05 * (sin(9 * log(abs(z))) + sin(5 * log(abs(z)))));
  }

  private static double schaffer(double a, double b) {
    double radius = sqrt(a * a + b * b);
    return sqrt(radius) * (1 + square(sin(50 * pow(radius, 0.2))));
  }

  private static double logCosh(double z) {
    return abs(z) + log((1 + exp(-2 * abs(z))) / 2);
  }

  private static double zakharov(double squares, double slope) {
    return squares + square(slope) + square(square(slope));
  }

  private static double griewank(double[] z) {
    double product = 1;
    for (int i = 0; i < z.length; i++) {
      product *= cos(z[i] / sqrt(i + 1));
    }
    return Functions.sphere(z) / 4000 + 1 - product;
  }

  private static double bohachevsky(double a, double b) {
    return a * a + 2 * b * b + 0.6 * square(sin(1.5 * PI * a)) + 0.8 * square(sin(2 * PI * b));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
