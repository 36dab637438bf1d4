package io.snes.hipparchus;

import static io.snes.hipparchus.Problems.D;
import static io.snes.hipparchus.Problems.LAMBDA;
import static io.snes.hipparchus.Problems.SPHERE;
import static io.snes.hipparchus.Problems.all;
import static io.snes.hipparchus.Problems.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.hipparchus.analysis.MultivariateFunction;
import org.hipparchus.exception.LocalizedCoreFormats;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.MaxIter;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.PointValuePair;
import org.hipparchus.optim.SimpleBounds;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.MultiStartMultivariateOptimizer;
import org.hipparchus.optim.nonlinear.scalar.MultivariateOptimizer;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.hipparchus.random.MersenneTwister;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What users of CMAESOptimizer rely on. It takes the same tests, to prove that they may. */
@ParameterizedClass
@MethodSource("optimizers")
class SharedContractTest {
  private final MultivariateOptimizer optimizer;
  private final AtomicInteger calls = new AtomicInteger();

  SharedContractTest(Supplier<MultivariateOptimizer> constructor) {
    optimizer = constructor.get();
  }

  static List<Named<Supplier<MultivariateOptimizer>>> optimizers() {
    return List.of(
        Named.of("SNES", () -> new SnesOptimizer(1)),
        Named.of(
            "CMA-ES",
            () -> new CMAESOptimizer(30_000, 0, true, 0, 0, new MersenneTwister(1), false, null)));
  }

  private MultivariateFunction counted(MultivariateFunction f) {
    return x -> {
      calls.incrementAndGet();
      return f.value(x);
    };
  }

  @Test
  void countsEveryCallAndGeneration() {
    assertThat(optimizer.optimize(call(counted(SPHERE))).getValue()).isLessThan(1e-10);
    assertThat(optimizer.getEvaluations()).isEqualTo(calls.get());
    assertThat(calls).hasValue(1 + LAMBDA * optimizer.getIterations());
  }

  @Test
  void maximises() {
    PointValuePair best = optimizer.optimize(call(x -> 3 - SPHERE.value(x), GoalType.MAXIMIZE));
    assertThat(best.getValue()).isCloseTo(3, within(1e-10));
  }

  @Test
  void spentMaxEvalReturnsTheBestSoFar() {
    PointValuePair best = optimizer.optimize(call(counted(SPHERE), new MaxEval(100)));
    assertThat(best.getValue()).isLessThan(D).isEqualTo(SPHERE.value(best.getPoint()));
    assertThat(optimizer.getEvaluations()).isEqualTo(calls.get()).isEqualTo(100);
  }

  @Test
  void oneEvaluationReturnsTheStart() {
    assertThat(optimizer.optimize(call(SPHERE, new MaxEval(1))).getPoint()).isEqualTo(all(1));
  }

  @Test
  void spentMaxIterThrows() {
    assertThatExceptionOfType(MathIllegalStateException.class)
        .isThrownBy(() -> optimizer.optimize(call(SPHERE, new MaxIter(5))))
        .extracting(MathIllegalStateException::getSpecifier)
        .isEqualTo(LocalizedCoreFormats.MAX_COUNT_EXCEEDED);
    assertThat(optimizer.getIterations()).isEqualTo(5);
    assertThat(optimizer.getEvaluations()).isEqualTo(1 + 5 * LAMBDA);
  }

  @Test
  void dataPersistsWhileCountersResetAndNoiseMovesOn() {
    PointValuePair first = optimizer.optimize(call(SPHERE, new MaxEval(100)));
    int iterations = optimizer.getIterations();
    PointValuePair second = optimizer.optimize();
    assertThat(optimizer.getEvaluations()).isEqualTo(100);
    assertThat(optimizer.getIterations()).isEqualTo(iterations);
    assertThat(second.getPoint()).isNotEqualTo(first.getPoint());

    optimizer.optimize(new MaxEval(1 + LAMBDA));
    assertThat(optimizer.getEvaluations()).isEqualTo(1 + LAMBDA);
  }

  @Test
  void zeroSigmaFixesItsCoordinateWhereverTheCallStarts() {
    double[] sigma = all(0.1);
    sigma[2] = 0;
    List<Double> seen = new ArrayList<>();
    MultivariateFunction f =
        x -> {
          seen.add(x[2]);
          return SPHERE.value(x);
        };
    optimizer.optimize(call(f, new CMAESOptimizer.Sigma(sigma), new MaxEval(1 + LAMBDA)));
    assertThat(seen).containsOnly(1.0);
    seen.clear();
    optimizer.optimize(new InitialGuess(all(2)));
    assertThat(seen).containsOnly(2.0);
  }

  @Test
  void staysWithinBounds() {
    MultivariateFunction f =
        x -> {
          assertThat(Arrays.stream(x)).allMatch(v -> v >= 0.5 && v <= 2);
          return SPHERE.value(x);
        };
    PointValuePair best =
        optimizer.optimize(call(f, new SimpleBounds(all(0.5), all(2)), new MaxEval(10_000)));
    assertThat(best.getPoint()).containsExactly(all(0.5), within(1e-3));
  }

  @Test
  void theObjectiveOwnsItsArgument() {
    List<double[]> kept = new ArrayList<>();
    MultivariateFunction f =
        x -> {
          double value = SPHERE.value(x);
          Arrays.fill(x, kept.size());
          kept.add(x);
          return value;
        };
    optimizer.optimize(call(f, new MaxEval(100)));
    for (int i = 0; i < 100; i++) {
      assertThat(kept.get(i)).containsOnly(i);
    }
  }

  @Test
  void refusesDataThatDoesNotFit() {
    assertRefused(
        LocalizedCoreFormats.DIMENSIONS_MISMATCH, new CMAESOptimizer.Sigma(new double[] {1}));
    assertRefused(LocalizedCoreFormats.DIMENSIONS_MISMATCH, SimpleBounds.unbounded(D + 1));
    assertRefused(LocalizedCoreFormats.NUMBER_TOO_SMALL, new SimpleBounds(all(2), all(3)));
    assertRefused(LocalizedCoreFormats.OUT_OF_RANGE_SIMPLE, new SimpleBounds(all(1), all(1.01)));
  }

  private void assertRefused(LocalizedCoreFormats reason, OptimizationData data) {
    assertThatExceptionOfType(MathIllegalArgumentException.class)
        .isThrownBy(() -> optimizer.optimize(call(SPHERE, data)))
        .extracting(MathIllegalArgumentException::getSpecifier)
        .isEqualTo(reason);
  }

  @Test
  void multiStartFindsTheDeeperBasin() {
    MultivariateFunction twoBasins =
        x -> Math.min(2 + squaredDistance(x, 1), 1 + squaredDistance(x, -5));
    var multiStart = new MultiStartMultivariateOptimizer(optimizer, 3, () -> all(-4));
    PointValuePair best = multiStart.optimize(call(counted(twoBasins)));
    assertThat(best.getValue()).isCloseTo(1, within(1e-9));
    assertThat(multiStart.getOptima()).hasSize(3);
    assertThat(multiStart.getOptima()[2].getValue()).isCloseTo(2, within(1e-9));
    assertThat(multiStart.getEvaluations()).isEqualTo(calls.get());
  }

  private static OptimizationData[] smallSphere(OptimizationData limit) {
    return call(
        SPHERE,
        new InitialGuess(new double[] {1, 1, 1, 1, 1}),
        SimpleBounds.unbounded(5),
        new CMAESOptimizer.Sigma(new double[] {0.5, 0.5, 0.5, 0.5, 0.5}),
        new CMAESOptimizer.PopulationSize(10),
        limit);
  }

  @Test
  void endsByItselfWithinTheLimitsThatCallersSet() {
    assertThat(optimizer.optimize(smallSphere(new MaxIter(150))).getValue()).isLessThan(1e-11);
  }

  @Test
  void multiStartSolvesEveryStart() {
    var multiStart =
        new MultiStartMultivariateOptimizer(optimizer, 10, () -> new double[] {2, 1, 0, -1, 3});
    multiStart.optimize(smallSphere(new MaxEval(30_000)));
    assertThat(multiStart.getOptima()).hasSize(10).allMatch(best -> best.getValue() < 1e-11);
    assertThat(multiStart.getEvaluations()).isLessThan(15_000);
  }

  @Test
  void multiStartDropsTheStartsThatItHasNoBudgetFor() {
    var multiStart = new MultiStartMultivariateOptimizer(optimizer, 10, () -> new double[5]);
    multiStart.optimize(smallSphere(new MaxEval(50)));
    assertThat(multiStart.getOptima()).hasSizeLessThanOrEqualTo(2);
  }

  private static double squaredDistance(double[] x, double centre) {
    return Arrays.stream(x).map(v -> (v - centre) * (v - centre)).sum();
  }
}
