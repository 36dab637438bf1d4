package io.snes.bench.problems;

import static io.snes.bench.problems.Terms.map;
import static io.snes.bench.problems.Terms.square;
import static io.snes.bench.problems.Terms.sum;
import static java.lang.Math.abs;
import static java.lang.Math.sqrt;
import static java.lang.StrictMath.pow;
import static java.lang.StrictMath.sin;

import io.snes.Objective;
import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/**
 * Problems of any size whose evaluation takes time in proportion to it. Each is a function of the
 * error e, the point less a random optimum, and has the minimum 0. The search starts at the origin
 * with a sigma of 1, and its target is 1e-8 of the value there.
 */
public enum Scalable {
  // The descent's constants were chosen on these.
  SPHERE,
  ELLIPSOID,
  FILTER,
  FILTER_AS_A_FLOAT,
  SOFT_FILTER,
  ROSENBROCK_PAIRS,
  SPLINE,
  SPRINGS,
  KINKED_FILTER,
  RIPPLES,

  // These were held out.
  DEBLURRING,
  MIXED_UNITS,
  TRAJECTORY,
  MEMBRANE,
  LOGISTIC,
  BROYDEN,
  POWELL,
  HUBER,
  EXPONENTIAL_FILTER,
  TOTAL_VARIATION;

  private static final double TARGET_SHARE = 1e-8;

  /** Says whether this problem had no part in choosing the descent's constants. */
  public boolean isHeldOut() {
    return compareTo(DEBLURRING) >= 0;
  }

  /** Returns the problem whose optimum follows from the seed. */
  public Problem create(int d, long seed) {
    Random random = new Random(seed);
    double[] normals = map(d, i -> random.nextGaussian());
    double[] optimum =
        switch (this) {
          case SPLINE, SPRINGS ->
              map(d, i -> sin(9.0 * i / d) + sin(0.07 * i) / 2 + normals[i] / 10);
          case ROSENBROCK_PAIRS, BROYDEN -> map(d, i -> normals[i] / 2);
          default -> normals;
        };
    Objective ofError = ofError(d);
    Objective objective = x -> ofError.evaluate(map(d, i -> x[i] - optimum[i]));
    return Problem.from(0, d, objective)
        .withTarget(TARGET_SHARE * objective.evaluate(new double[d]));
  }

  private Objective ofError(int d) {
    double[] units = map(d, i -> pow(10, 3 * (0.618 * i % 1)));
    int row = (int) sqrt(d);
    return switch (this) {
      case SPHERE -> Functions::sphere;
      case ELLIPSOID -> Functions.ellipsoid(d);
      case FILTER -> e -> filter(e, 0.9, Terms::square);
      case FILTER_AS_A_FLOAT -> e -> (float) filter(e, 0.9, Terms::square);
      case SOFT_FILTER -> e -> filter(e, 0.9, y -> sqrt(1 + y * y) - 1);
      case ROSENBROCK_PAIRS -> e -> sum(d / 2, j -> rosenbrock(e[2 * j], e[2 * j + 1]));
      case SPLINE ->
          e -> Functions.sphere(e) + 1e3 * sum(d - 2, i -> square(e[i] - 2 * e[i + 1] + e[i + 2]));
      case SPRINGS -> e -> sum(d + 1, i -> square(at(e, i) - at(e, i - 1)));
      case KINKED_FILTER -> e -> filter(e, 0.5, Math::abs);
      case DEBLURRING -> e -> sum(d, i -> square(at(e, i - 1) + 2.1 * e[i] + at(e, i + 1)));
      case MIXED_UNITS -> e -> filter(map(d, i -> units[i] * e[i]), 0.8, Terms::square);
      case TRAJECTORY -> Scalable::trajectory;
      case MEMBRANE ->
          e -> sum(d, i -> stretch(e[i] - at(e, i - 1)) + stretch(e[i] - at(e, i - row)));
      case LOGISTIC ->
          e -> sum(3 * d, j -> logistic(e[j % d] + e[j / 3] / 2 - e[(int) (7L * j % d)], sin(j)));
      case BROYDEN -> e -> sum(d, i -> square((5 - e[i]) * e[i] - at(e, i - 1) - 2 * at(e, i + 1)));
      case POWELL ->
          e -> sum(d / 4, j -> powell(e[4 * j], e[4 * j + 1], e[4 * j + 2], e[4 * j + 3]));
      case HUBER -> e -> filter(e, -0.8, y -> abs(y) < 0.5 ? y * y : abs(y) - 0.25);
      case EXPONENTIAL_FILTER -> e -> filter(e, 0.7, y -> StrictMath.expm1(y) - y);
      case TOTAL_VARIATION -> e -> sum(d, i -> square(e[i]) + abs(e[i] - at(e, i - 1)) / 2);
      case RIPPLES -> e -> sum(d, i -> square(e[i]) * (1.5 + sin(20 * e[i]) / 8));
    };
  }

  /** Returns an element, or zero beyond the ends. */
  private static double at(double[] e, int i) {
    return i >= 0 && i < e.length ? e[i] : 0;
  }

  /** Returns the summed loss of the errors after a low-pass filter. */
  private static double filter(double[] e, double memory, DoubleUnaryOperator loss) {
    double total = 0;
    double filtered = 0;
    for (double error : e) {
      filtered = memory * filtered + error;
      total += loss.applyAsDouble(filtered);
    }
    return total;
  }

  private static double rosenbrock(double a, double b) {
    return 100 * square(b + 1 - square(a + 1)) + a * a;
  }

  /** Returns the cost of the forces on a damped mass whose spring softens, and of its path. */
  private static double trajectory(double[] forces) {
    double total = 0;
    double position = 0;
    double speed = 0;
    for (double force : forces) {
      speed += 0.2 * (force - speed / 2 - position / sqrt(1 + position * position));
      position += 0.2 * speed;
      total += position * position + 0.01 * force * force;
    }
    return total;
  }

  private static double stretch(double length) {
    return square(length) + square(square(length)) / 4;
  }

  /** Returns the excess cross-entropy of an example whose true log odds are missed by an error. */
  private static double logistic(double error, double logOdds) {
    double chance = 1 / (1 + StrictMath.exp(-logOdds));
    return StrictMath.log1p(chance * StrictMath.expm1(error)) - chance * error;
  }

  /** Powell's singular function, whose Hessian at the minimum has rank 2. */
  private static double powell(double a, double b, double c, double e) {
    return square(a + 10 * b)
        + 5 * square(c - e)
        + square(square(b - 2 * c))
        + 10 * square(square(a - e));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
