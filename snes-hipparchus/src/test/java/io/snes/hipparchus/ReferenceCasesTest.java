package io.snes.hipparchus;

import static io.snes.hipparchus.Problems.D;
import static io.snes.hipparchus.Problems.LAMBDA;
import static io.snes.hipparchus.Problems.SPHERE;
import static io.snes.hipparchus.Problems.all;
import static io.snes.hipparchus.Problems.call;
import static io.snes.hipparchus.Problems.weighted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.analysis.MultivariateFunction;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.PointValuePair;
import org.hipparchus.optim.SimpleBounds;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer.PopulationSize;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer.Sigma;
import org.hipparchus.random.MersenneTwister;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The problems, settings and tolerances with which Hipparchus tests CMAESOptimizer. */
class ReferenceCasesTest {
  private static final int SEEDS = 3;
  private static final MultivariateFunction ELLIPSOID = weighted(i -> Math.pow(1e6, i / (D - 1.0)));

  /** A problem whose best value is 0, or 1 if it is maximised. */
  record Case(
      String name,
      double optimum,
      double valueError,
      double pointError,
      List<OptimizationData> data) {
    Case(
        String name,
        double optimum,
        double valueError,
        double pointError,
        OptimizationData[] data) {
      this(name, optimum, valueError, pointError, List.of(data));
    }

    OptimizationData[] call() {
      return data.toArray(OptimizationData[]::new);
    }

    boolean isMaximised() {
      return data.contains(GoalType.MAXIMIZE);
    }

    double target() {
      return isMaximised() ? 1 - 1e-13 : 1e-13;
    }

    void check(PointValuePair best) {
      assertThat(best.getValue()).isCloseTo(isMaximised() ? 1 : 0, within(valueError));
      assertThat(best.getPoint()).containsExactly(all(optimum), within(pointError));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static List<Case> cases() {
    var near = new InitialGuess(all(0.1));
    var doubled = new PopulationSize(2 * LAMBDA);
    var ten = new PopulationSize(10);
    var longer = new MaxEval(200_000);
    MultivariateFunction hill = x -> 1 - ELLIPSOID.value(x);
    MultivariateFunction cigar = weighted(i -> i == 0 ? 1 : 1e6);
    MultivariateFunction rosenbrock = ReferenceCasesTest::rosenbrock;
    return List.of(
        bowl("sphere", SPHERE),
        bowl("ellipsoid", ELLIPSOID),
        bowl("rotated ellipsoid", rotated(ELLIPSOID)),
        bowl("cigar", cigar),
        bowl("bounded cigar", cigar, new SimpleBounds(all(-1e100), all(Double.POSITIVE_INFINITY))),
        bowl("tablet", weighted(i -> i == 0 ? 1e6 : 1)),
        bowl("two axes", weighted(i -> i < D / 2 ? 1e12 : 1), doubled, longer),
        bowl("rastrigin", ReferenceCasesTest::rastrigin, near, new PopulationSize(721), longer),
        new Case(
            "cigar and tablet",
            0,
            1e-13,
            5e-5,
            call(weighted(i -> i == 0 ? 1e-4 : i == D - 1 ? 1e4 : 1), new Sigma(all(0.3)))),
        new Case("powers", 0, 1e-8, 0.1, call(ReferenceCasesTest::powers, ten)),
        new Case("root of powers", 0, 1e-4, 0.1, call(x -> Math.pow(powers(x), 0.25), ten, longer)),
        new Case(
            "ackley", 0, 1e-9, 1e-5, call(ReferenceCasesTest::ackley, new Sigma(all(1)), doubled)),
        new Case("hill", 0, 2e-10, 5e-6, call(hill, GoalType.MAXIMIZE)),
        new Case(
            "bounded hill",
            0,
            2e-10,
            5e-6,
            call(hill, GoalType.MAXIMIZE, near, new SimpleBounds(all(-0.3), all(0.3)))),
        new Case("rosenbrock", 1, 1e-13, 1e-6, call(rosenbrock, near)),
        new Case(
            "bounded rosenbrock",
            1,
            1e-13,
            1e-6,
            call(rosenbrock, near, doubled, new SimpleBounds(all(-1), all(2)))));
  }

  private static Case bowl(String name, MultivariateFunction f, OptimizationData... changes) {
    return new Case(name, 0, 1e-13, 1e-6, call(f, changes));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void passesWithOnlyTheConstructorSwapped(Case problem) {
    for (int seed = 0; seed < SEEDS; seed++) {
      problem.check(new SnesOptimizer(seed).optimize(problem.call()));
    }
  }

  @Test
  void needsUnderHalfTheEvaluationsForTheSameTarget() {
    double logRatio = 0;
    for (Case problem : cases()) {
      var ours = new SnesOptimizer(1, null, b -> b.target(problem.target()));
      var theirs =
          new CMAESOptimizer(
              30_000, problem.target(), true, 0, 0, new MersenneTwister(1), false, null);
      problem.check(ours.optimize(problem.call()));
      theirs.optimize(problem.call());
      logRatio += Math.log((double) ours.getEvaluations() / theirs.getEvaluations());
    }
    assertThat(Math.exp(logRatio / cases().size())).isLessThan(0.5);
  }

  @Test
  void aDistantBoundCostsNoAccuracy() {
    for (double[] box : new double[][] {{-20, 5e16}, {-5e16, 20}, {-1e6, 11.5}}) {
      PointValuePair best =
          new SnesOptimizer(1)
              .optimize(
                  call(
                      x -> (x[0] - 11.1) * (x[0] - 11.1),
                      new InitialGuess(new double[] {1}),
                      new Sigma(new double[] {10}),
                      new PopulationSize(5),
                      new SimpleBounds(new double[] {box[0]}, new double[] {box[1]})));
      assertThat(best.getPoint()[0]).isCloseTo(11.1, within(1e-6));
    }
  }

  private static MultivariateFunction rotated(MultivariateFunction f) {
    Random random = new Random(1);
    double[][] rows = new double[D][D];
    for (double[] row : rows) {
      Arrays.setAll(row, i -> random.nextGaussian());
    }
    RealMatrix rotation = new QRDecomposition(MatrixUtils.createRealMatrix(rows)).getQ();
    return x -> f.value(rotation.operate(x));
  }

  private static double rosenbrock(double[] x) {
    return IntStream.range(1, D)
        .mapToDouble(i -> 100 * Math.pow(x[i] - x[i - 1] * x[i - 1], 2) + Math.pow(1 - x[i - 1], 2))
        .sum();
  }

  private static double powers(double[] x) {
    return IntStream.range(0, D)
        .mapToDouble(i -> Math.pow(Math.abs(x[i]), 2 + 10.0 * i / (D - 1)))
        .sum();
  }

  private static double waves(double[] x) {
    return Arrays.stream(x).map(v -> Math.cos(2 * Math.PI * v)).sum();
  }

  private static double rastrigin(double[] x) {
    return SPHERE.value(x) + 10 * (D - waves(x));
  }

  private static double ackley(double[] x) {
    double radius = Math.sqrt(SPHERE.value(x) / D);
    return 20 * (1 - Math.exp(-radius / 5)) + Math.E - Math.exp(waves(x) / D);
  }
}
