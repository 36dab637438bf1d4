package io.snes.hipparchus;

import static io.snes.hipparchus.Problems.D;
import static io.snes.hipparchus.Problems.LAMBDA;
import static io.snes.hipparchus.Problems.SPHERE;
import static io.snes.hipparchus.Problems.all;
import static io.snes.hipparchus.Problems.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.snes.Listener;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.hipparchus.analysis.MultivariateFunction;
import org.hipparchus.exception.LocalizedCoreFormats;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.exception.NullArgumentException;
import org.hipparchus.optim.ConvergenceChecker;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.MaxIter;
import org.hipparchus.optim.PointValuePair;
import org.hipparchus.optim.SimpleBounds;
import org.hipparchus.optim.SimpleValueChecker;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.MultiStartMultivariateOptimizer;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where SnesOptimizer goes beyond the contract that it shares with CMAESOptimizer. */
class SnesOptimizerTest {
  private final SnesOptimizer optimizer = new SnesOptimizer(7);

  @Test
  void whatIsLeftOutHasTheCorrelatedModesDefault() {
    PointValuePair best =
        optimizer.optimize(new ObjectiveFunction(SPHERE), new InitialGuess(all(1)));
    Result direct =
        Snes.minimizing(all(1))
            .seed(7)
            .correlated()
            .fitnessResolution(1e-13)
            .build()
            .run(SPHERE::value);
    assertThat(best.getPoint()).isEqualTo(direct.point());
    assertThat(optimizer.getEvaluations()).isEqualTo(direct.evaluations());
    assertThat(optimizer.getIterations()).isEqualTo(direct.generations());
    assertThat(optimizer.getGoalType()).isEqualTo(GoalType.MINIMIZE);
  }

  @Test
  void aSeedRepeatsTheWholeSequenceOfCalls() {
    SnesOptimizer twin = new SnesOptimizer(7);
    for (int i = 0; i < 3; i++) {
      assertThat(twin.optimize(call(SPHERE, new MaxEval(100))).getPoint())
          .isEqualTo(optimizer.optimize(call(SPHERE, new MaxEval(100))).getPoint());
    }
  }

  @Test
  void improvesAHundredThousandVariables() {
    double[] start = new double[100_000];
    double[] sigma = new double[start.length];
    Arrays.fill(start, 1);
    Arrays.fill(sigma, 1e-3);
    PointValuePair best =
        optimizer.optimize(
            new ObjectiveFunction(SPHERE),
            new InitialGuess(start),
            SimpleBounds.unbounded(start.length),
            new CMAESOptimizer.Sigma(sigma),
            new MaxEval(400));
    assertThat(best.getValue())
        .isLessThan(start.length - 1)
        .isEqualTo(SPHERE.value(best.getPoint()));
  }

  @Test
  void throwsWhatTheObjectiveThrowsAndKeepsTheBest() {
    // CMAESOptimizer takes this type for a spent budget.
    var failure = new MathIllegalStateException(LocalizedCoreFormats.CONVERGENCE_FAILED);
    MultivariateFunction f =
        x -> {
          if (optimizer.getIterations() == 3) {
            throw failure;
          }
          return SPHERE.value(x);
        };
    assertThatThrownBy(() -> optimizer.optimize(call(f))).isSameAs(failure);
    assertThat(optimizer.getEvaluations()).isEqualTo(1 + 3 * LAMBDA + 1);
    assertThat(optimizer.getIterations()).isEqualTo(3);
    assertThat(optimizer.getResult().value()).isLessThan(D);
  }

  @Test
  void aStartWithoutAValueIsLeftBehind() {
    MultivariateFunction f = x -> x[0] >= 1 ? Double.NaN : SPHERE.value(x);
    assertThat(optimizer.optimize(call(f)).getValue()).isLessThan(1e-13);
  }

  @Test
  void theValueAtABoundHasNoPenalty() {
    PointValuePair best =
        optimizer.optimize(call(SPHERE, new SimpleBounds(all(0.9), all(2)), new MaxEval(300)));
    assertThat(best.getValue()).isEqualTo(SPHERE.value(best.getPoint()));
  }

  @Test
  void anObjectiveThatOverwritesItsArgumentDoesNoHarm() {
    MultivariateFunction f =
        x -> {
          double value = SPHERE.value(x);
          Arrays.fill(x, 9);
          return value;
        };
    PointValuePair best = optimizer.optimize(call(f, new MaxEval(300)));
    assertThat(best.getValue()).isEqualTo(SPHERE.value(best.getPoint()));
  }

  @Test
  void optimisesAroundFixedCoordinates() {
    double[] sigma = all(0);
    assertThat(optimizer.optimize(call(SPHERE, new CMAESOptimizer.Sigma(sigma))).getPoint())
        .isEqualTo(all(1));
    assertThat(optimizer.getEvaluations()).isLessThan(1000);

    sigma[0] = 0.1;
    assertThat(optimizer.optimize(new CMAESOptimizer.Sigma(sigma)).getValue())
        .isCloseTo(D - 1, within(1e-12));
  }

  @ParameterizedTest
  @EnumSource
  void theCheckerSeesTheBestOfConsecutiveGenerations(GoalType goal) {
    List<Double> values = new ArrayList<>();
    MultivariateFunction f =
        x -> {
          values.add(SPHERE.value(x));
          Arrays.fill(x, Double.NaN);
          return values.get(values.size() - 1);
        };
    List<Double> bests = new ArrayList<>(List.of((double) D));
    ConvergenceChecker<PointValuePair> checker =
        (iteration, previous, current) -> {
          List<Double> generation = values.subList(values.size() - LAMBDA, values.size());
          bests.add(
              goal == GoalType.MINIMIZE
                  ? Collections.min(generation)
                  : Collections.max(generation));
          assertThat(previous.getValue()).isEqualTo(bests.get(iteration - 1));
          assertThat(current.getValue())
              .isEqualTo(bests.get(iteration))
              .isEqualTo(SPHERE.value(current.getPoint()));
          return iteration == 20;
        };
    SnesOptimizer checked = new SnesOptimizer(7, checker, Snes.Builder::accelerated);
    // Converging in the last iteration allowed is no failure.
    checked.optimize(call(f, goal, new MaxIter(20)));
    assertThat(checked.getIterations()).isEqualTo(20);
    assertThat(bests).hasSize(21);
  }

  @Test
  void theProbesOfADescentAreNotTakenForConvergence() {
    SnesOptimizer checked = new SnesOptimizer(7, new SimpleValueChecker(1e-6, 1e-12));
    MultivariateFunction chain =
        x -> {
          double sum = 0;
          for (int i = 0; i < x.length; i++) {
            sum += Math.pow(x[i] - (i == 0 ? 1 : x[i - 1]), 2);
          }
          return sum;
        };
    var start = new InitialGuess(new double[60]);
    assertThat(
            checked.optimize(new ObjectiveFunction(chain), start, new MaxEval(10_000)).getValue())
        .isLessThan(1e-12);
    assertThat(checked.getResult().stopReason()).isEqualTo(StopReason.CANCELLED);
  }

  @Test
  void anInfiniteValueIsNotTakenForConvergence() {
    SnesOptimizer checked =
        new SnesOptimizer(7, new SimpleValueChecker(1e-9, 1e-12), Snes.Builder::accelerated);
    MultivariateFunction f = x -> x[0] >= 1 ? Double.POSITIVE_INFINITY : SPHERE.value(x);
    assertThat(checked.optimize(call(f)).getValue()).isBetween(1e-16, 1e-8);
    assertThat(checked.getResult().stopReason()).isEqualTo(StopReason.CANCELLED);
  }

  @Test
  void threadsChangeNeitherTheResultNorTheCounts() {
    var checker = new SimpleValueChecker(0, 1e-20);
    SnesOptimizer serial = new SnesOptimizer(7, checker);
    SnesOptimizer parallel = new SnesOptimizer(7, checker, builder -> builder.threads(4));
    AtomicInteger calls = new AtomicInteger();
    MultivariateFunction f =
        x -> {
          calls.incrementAndGet();
          return SPHERE.value(x);
        };
    var large = new CMAESOptimizer.PopulationSize(2000);
    assertThat(parallel.optimize(call(f, large)).getPoint())
        .isEqualTo(serial.optimize(call(SPHERE, large)).getPoint());
    assertThat(parallel.getEvaluations()).isEqualTo(calls.get()).isEqualTo(serial.getEvaluations());
  }

  @Test
  void settingsHoldUnlessDataReplacesThem() {
    SnesOptimizer limited =
        new SnesOptimizer(7, null, builder -> builder.populationSize(4).maxGenerations(10));
    limited.optimize(new ObjectiveFunction(SPHERE), new InitialGuess(all(1)));
    assertThat(limited.getEvaluations()).isEqualTo(1 + 10 * 4);
    limited.optimize(new CMAESOptimizer.PopulationSize(6));
    assertThat(limited.getEvaluations()).isEqualTo(1 + 10 * 6);
  }

  @Test
  void settingsMayPickAnotherMode() {
    SnesOptimizer classic = new SnesOptimizer(7, null, b -> b.classic().maxGenerations(30));
    Result direct = Snes.minimizing(all(1)).seed(7).maxGenerations(30).build().run(SPHERE::value);
    assertThat(classic.optimize(new ObjectiveFunction(SPHERE), new InitialGuess(all(1))).getPoint())
        .isEqualTo(direct.point());
  }

  @Test
  void ofTwoLimitsTheLowerCounts() {
    SnesOptimizer generations = new SnesOptimizer(7, null, b -> b.maxGenerations(5));
    generations.optimize(call(SPHERE, new MaxIter(100)));
    assertThat(generations.getIterations()).isEqualTo(5);
    generations.optimize(new MaxIter(5));
    assertThatExceptionOfType(MathIllegalStateException.class)
        .isThrownBy(() -> generations.optimize(new MaxIter(4)));

    SnesOptimizer calls = new SnesOptimizer(7, null, b -> b.maxEvaluations(1 + 5 * LAMBDA));
    calls.optimize(call(SPHERE));
    assertThat(calls.getEvaluations()).isEqualTo(1 + 5 * LAMBDA);
    assertThat(calls.optimize(new MaxEval(30)).getValue()).isLessThan(D);
    assertThat(calls.getEvaluations()).isEqualTo(30);
  }

  @Test
  void anEarlyEndLeavesRestartsAndTinyValuesAlone() {
    AtomicInteger restarts = new AtomicInteger();
    Listener counter = progress -> restarts.getAndSet(progress.restarts()) >= 0;
    new SnesOptimizer(7, null, b -> b.restarts(2).listener(counter)).optimize(call(SPHERE));
    assertThat(restarts).hasValue(2);
    assertThat(optimizer.optimize(call(x -> 1e-30 * SPHERE.value(x))).getPoint())
        .containsExactly(all(0), within(1e-6));
  }

  @Test
  void eachStartKeepsItsCheckpoint(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run");
    Consumer<Snes.Builder> saving = b -> b.checkpoint(file, Duration.ofHours(1));
    var multiStart =
        new MultiStartMultivariateOptimizer(new SnesOptimizer(7, null, saving), 3, () -> all(2));
    multiStart.optimize(call(SPHERE));
    assertThat(multiStart.getOptima()).hasSize(3);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run", "run.1", "run.2");
    assertThat(Snes.resuming(folder.resolve("run.1")).build().result().seed()).isEqualTo(7);

    assertThatExceptionOfType(MathIllegalArgumentException.class)
        .isThrownBy(() -> new SnesOptimizer(7, null, saving).optimize(call(SPHERE)))
        .withMessageContaining("checkpoint");
  }

  @ParameterizedTest
  @EnumSource(GoalType.class)
  void aBudgetBelowOneGenerationReturnsTheBestValueSeenEvenFromANanStart(GoalType goal) {
    List<Double> seen = new ArrayList<>();
    MultivariateFunction f =
        x -> {
          seen.add(seen.isEmpty() ? Double.NaN : SPHERE.value(x));
          return seen.get(seen.size() - 1);
        };
    PointValuePair best =
        optimizer.optimize(
            new ObjectiveFunction(f), goal, new InitialGuess(all(1)), new MaxEval(5));

    List<Double> finite = seen.subList(1, 5);
    assertThat(best.getValue())
        .isEqualTo(goal == GoalType.MINIMIZE ? Collections.min(finite) : Collections.max(finite));
    assertThat(optimizer.getResult().value()).isEqualTo(best.getValue());
    assertThat(optimizer.getResult().point()).isEqualTo(best.getPoint());
    assertThat(optimizer.getResult().stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
  }

  @Test
  void namesWhatIsMissing() {
    assertThatIllegalStateException().isThrownBy(optimizer::getResult);
    assertThatExceptionOfType(NullArgumentException.class)
        .isThrownBy(optimizer::optimize)
        .withMessageContaining("ObjectiveFunction");
    assertThatExceptionOfType(NullArgumentException.class)
        .isThrownBy(() -> optimizer.optimize(new ObjectiveFunction(SPHERE)))
        .withMessageContaining("InitialGuess");
  }

  @Test
  void refusalsOfTheLibraryHaveHipparchussType() {
    assertThatExceptionOfType(MathIllegalArgumentException.class)
        .isThrownBy(() -> optimizer.optimize(call(SPHERE, new CMAESOptimizer.Sigma(all(1e-20)))))
        .withMessageContaining("large enough to change start[0]");
    assertThatExceptionOfType(MathIllegalArgumentException.class)
        .isThrownBy(() -> optimizer.optimize(call(SPHERE, new CMAESOptimizer.PopulationSize(1))))
        .withMessageContaining("populationSize is 1");
  }
}
