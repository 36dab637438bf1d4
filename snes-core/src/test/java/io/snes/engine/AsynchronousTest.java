package io.snes.engine;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.sphereAround;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.snes.Backend;
import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Result;
import io.snes.Routes;
import io.snes.Routes.Mode;
import io.snes.Simulation;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results are used as they come. */
@Timeout(120)
class AsynchronousTest {
  private static final Objective.WithTrial SPHERE = (x, trial) -> sphereAround(2).evaluate(x);

  private static final Objective.WithTrial KINKED =
      (x, trial) ->
          IntStream.range(0, x.length).mapToDouble(i -> (1 + i) * Math.abs(x[i] - 2)).sum();

  private static final Objective.WithTrial CONSTRAINED =
      (x, trial) -> {
        trial.requireAtLeast(Arrays.stream(x).sum(), 2.0 * x.length);
        return sphere(x) - 4.0 * x.length;
      };

  @TempDir Path folder;

  private static void tell(Snes snes, Trial trial, Objective.WithTrial f) {
    snes.tell(trial, f.evaluate(trial.point(), trial));
  }

  @ParameterizedTest
  @CsvSource({
    "CLASSIC, 8, 1.8",
    "CLASSIC, 32, 3",
    "ACCELERATED, 8, 1.8",
    "ACCELERATED, 32, 3",
    "CORRELATED, 8, 1.8",
    "CORRELATED, 32, 3"
  })
  void aTargetIsReachedSoonerThanByGenerations(Mode mode, int workers, double gain) {
    for (Objective.WithTrial f : List.of(SPHERE, KINKED, CONSTRAINED)) {
      double waiting = 0;
      double notWaiting = 0;
      for (int seed = 0; seed < 5; seed++) {
        Snes.Builder builder = mode.of(ones(10)).seed(seed).target(1e-5).asynchronous(workers);
        waiting += new Simulation(workers, seed).byGenerations(builder.build(), f);
        Snes snes = builder.build();
        notWaiting += new Simulation(workers, seed).oneAtATime(snes, f, 0);
        assertThat(snes.stopReason()).contains(StopReason.TARGET_REACHED);
      }
      assertThat(waiting / notWaiting).isGreaterThan(gain);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEndingIsTrueThoughAFifthOfTheCallsAreLost(Mode mode) {
    for (Objective.WithTrial f : List.of(SPHERE, KINKED, CONSTRAINED)) {
      Snes snes = mode.of(ones(5)).asynchronous(8).build();
      new Simulation(8, 1).oneAtATime(snes, f, 0.2);

      assertThat(snes.stopReason()).contains(StopReason.CONVERGED);
      assertThat(snes.result().value()).isCloseTo(0, within(1e-8));
      assertThat(snes.result().isFeasible()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void callsThatNeverReturnHoldNoPhaseUp(Mode mode) {
    Snes snes = mode.of(ones(4)).asynchronous(4).build();
    for (int call = 0; snes.stopReason().isEmpty(); call++) {
      Trial trial = snes.askOne();
      if (call % 50 != 7) {
        tell(snes, trial, SPHERE);
      }
    }

    assertThat(snes.stopReason()).contains(StopReason.CONVERGED);
    assertThat(snes.result().value()).isLessThan(1e-20);
  }

  @Test
  void openTrialsCountAgainstTheBudget() {
    Snes snes = ones(3).asynchronous(4).maxEvaluations(25).build();
    List<Trial> trials = new ArrayList<>();
    while (snes.stopReason().isEmpty()) {
      trials.add(snes.askOne());
    }

    assertThat(snes.openTrials()).hasSize(25).isEqualTo(trials);
    assertThat(trials.get(0).point()).containsOnly(1);
    assertThat(trials.stream().map(trial -> Arrays.toString(trial.point())))
        .doesNotHaveDuplicates();
    snes.abandon(trials.remove(3));
    assertThat(snes.stopReason()).isEmpty();
    trials.add(snes.askOne());
    trials.forEach(trial -> tell(snes, trial, SPHERE));
    assertThat(snes.evaluations()).isEqualTo(25);
    assertThat(snes.stopReason()).contains(StopReason.MAX_EVALUATIONS);
  }

  @Test
  void aRefusedTellChangesNothing() {
    Snes snes = ones(3).asynchronous(4).build();
    Snes other = ones(3).asynchronous(4).build();
    Trial told = snes.askOne();
    snes.tell(told, 5);
    Trial open = snes.askOne();
    other.askOne();
    Trial foreign = other.askOne();
    List<Object> before = stateOf(snes);

    assertThatIllegalStateException()
        .isThrownBy(() -> snes.tell(told, -1))
        .withMessageContaining("already");
    assertThatIllegalStateException().isThrownBy(() -> snes.abandon(told));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.tell(foreign, -1))
        .withMessageContaining("this search's own");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.tell(other.ask().trial(0), -1))
        .withMessageContaining("population");
    assertThatIllegalStateException()
        .isThrownBy(ones(3).build()::askOne)
        .withMessageContaining("asynchronous(n)");
    assertThat(stateOf(snes)).isEqualTo(before);
    assertThat(snes.openTrials()).containsExactly(open);
  }

  @Test
  void aResultAfterTheEndingCountsAndReopensTheSearch() {
    Snes snes = ones(2).asynchronous(2).build();
    snes.tell(snes.askOne(), 9);
    Trial late = snes.askOne();
    double[] well = late.point();
    Objective.WithTrial f =
        (x, trial) ->
            Math.min(
                1 + SPHERE.evaluate(x, trial),
                1e12 * (Math.pow(x[0] - well[0] - 1e-7, 2) + Math.pow(x[1] - well[1], 2)));
    new Simulation(2, 1).oneAtATime(snes, f, 0);
    assertThat(snes.stopReason()).contains(StopReason.CONVERGED);
    assertThat(snes.result().value()).isEqualTo(1);

    tell(snes, late, f);
    assertThat(snes.result().point()).isEqualTo(well);
    assertThat(snes.stopReason()).isEmpty();
    new Simulation(2, 1).oneAtATime(snes, f, 0);
    assertThat(snes.result().value()).isLessThan(1e-12);
  }

  @ParameterizedTest
  @EnumSource
  void aSaveAtAnyMomentChangesNoBit(Mode mode) throws IOException {
    Path file = folder.resolve("search.snes");
    Snes.Builder builder =
        mode.of(ones(3)).integers(0).asynchronous(5).sigmaTolerance(1e-6).restarts(1);
    for (Objective.WithTrial f : List.of(SPHERE, CONSTRAINED)) {
      Snes whole = builder.build();
      Snes resumed = builder.build();
      Random random = new Random(1);
      while (whole.stopReason().isEmpty() && whole.evaluations() < 3000) {
        while (whole.openTrials().size() < 5) {
          Trial expected = whole.askOne();
          Trial actual = resumed.askOne();
          assertThat(actual.id()).isEqualTo(expected.id());
          assertThat(actual.point()).isEqualTo(expected.point());
        }
        if (random.nextInt(40) == 0) {
          resumed.save(file);
          resumed = Snes.resuming(file).backend(Backend.SCALAR).build();
        }
        int which = random.nextInt(5);
        boolean lost = random.nextInt(10) == 0;
        for (Snes snes : List.of(whole, resumed)) {
          Trial trial = snes.openTrials().get(which);
          if (lost) {
            snes.abandon(trial);
          } else {
            tell(snes, trial, f);
          }
        }
      }
      assertThat(stateOf(resumed)).isEqualTo(stateOf(whole));
    }
  }

  @Test
  void theTrialsThatAreToldAfterTheEndAreSaved() throws IOException {
    Path file = folder.resolve("search.snes");
    Snes snes =
        ones(3).asynchronous(8).maxEvaluations(50).checkpoint(file, Duration.ofDays(1)).build();
    new Simulation(8, 1).oneAtATime(snes, SPHERE, 0);

    assertThat(Snes.resuming(file).build().evaluations()).isEqualTo(50);
  }

  @Test
  void anAskThatComesJustAfterACancelDoesNotUndoIt() {
    Snes snes = ones(3).asynchronous(8).listener(progress -> progress.generation() != 2).build();
    new Simulation(8, 1).oneAtATime(snes, SPHERE, 0);
    snes.askOne();

    assertThat(snes.stopReason()).contains(StopReason.CANCELLED);
  }

  @Test
  void anyThreadMayAskAndTell() {
    Snes snes = ones(10).accelerated().asynchronous(4).target(1e-8).build();
    IntStream.range(0, 4)
        .parallel()
        .forEach(
            worker -> {
              while (snes.stopReason().isEmpty()) {
                tell(snes, snes.askOne(), SPHERE);
              }
            });

    assertThat(snes.stopReason()).contains(StopReason.TARGET_REACHED);
    assertThat(snes.openTrials()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunGoesOnPastACallThatTakesAsLongAsAllOthers(boolean onExecutor) {
    ExecutorService pool = Executors.newCachedThreadPool();
    CountDownLatch others = new CountDownLatch(200);
    AtomicInteger calls = new AtomicInteger();
    Snes.Builder builder = ones(4).asynchronous(3).maxEvaluations(300);
    Result result =
        (onExecutor ? builder.executor(pool) : builder.threads(3))
            .build()
            .run(
                x -> {
                  if (calls.incrementAndGet() == 5) {
                    assertThatNoException().isThrownBy(others::await);
                  }
                  others.countDown();
                  return sphere(x);
                });
    pool.shutdown();

    assertThat(result.stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
    assertThat(result.evaluations()).isEqualTo(calls.get()).isEqualTo(300);
    assertThat(result.value()).isEqualTo(sphere(result.point()));
  }

  @Test
  void aCallThatThrowsIsMadeAgainByTheNextRun() {
    List<double[]> points = new ArrayList<>();
    Objective f =
        x -> {
          points.add(x.clone());
          if (points.size() == 20) {
            throw new ArithmeticException();
          }
          return sphere(x);
        };
    Snes snes = ones(3).asynchronous(4).target(1e-8).build();

    assertThatThrownBy(() -> snes.run(f)).isInstanceOf(ArithmeticException.class);
    assertThat(snes.openTrials()).hasSize(1);
    Result result = snes.run(f);
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(result.evaluations()).isEqualTo(points.size());
    assertThat(points.get(20)).isEqualTo(points.get(19));
  }

  @Test
  void aRunOfFloatsReportsTheFloatsThatItEvaluated() {
    Result result =
        ones(6).asynchronous(2).build().runFloats(x -> sphereAround(0.3).evaluate(Routes.widen(x)));

    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.point()).containsOnly((double) 0.3f);
  }

  @Test
  void aLuckyValueReachesNoTarget() {
    Random noise = new Random(1);
    Result result =
        ones(5)
            .asynchronous(4)
            .target(-1)
            .maxEvaluations(5000)
            .build()
            .run(x -> sphere(x) + noise.nextGaussian());

    assertThat(result.stopReason()).isNotEqualTo(StopReason.TARGET_REACHED);
    assertThat(result.evaluations()).isLessThanOrEqualTo(5000);
  }

  @ParameterizedTest
  @EnumSource
  void farMoreOpenTrialsThanExpectedStillReachTheTarget(Mode mode) {
    for (Objective.WithTrial f : List.of(KINKED, CONSTRAINED)) {
      Snes.Builder builder = mode.of(ones(5)).asynchronous(4).target(1e-5).maxEvaluations(15_000);
      Snes inOrder = builder.build();
      List<Trial> underWay = new ArrayList<>();
      while (inOrder.stopReason().isEmpty()) {
        underWay.add(inOrder.askOne());
        if (underWay.size() == 60) {
          tell(inOrder, underWay.remove(0), f);
        }
      }
      Snes outOfOrder = builder.build();
      new Simulation(60, 1).oneAtATime(outOfOrder, f, 0);

      assertThat(inOrder.stopReason()).contains(StopReason.TARGET_REACHED);
      assertThat(outOfOrder.stopReason()).contains(StopReason.TARGET_REACHED);
    }
  }

  @Test
  void theValuesOfAPopulationThatWasGivenUpAreRefusedInEveryPhase() {
    Snes snes = ones(3).asynchronous(4).build();
    double[] values = Fixtures.evaluate(snes.ask(), Fixtures::sphere);
    tell(snes, snes.askOne(), KINKED);
    while (snes.stopReason().isEmpty()) {
      Trial trial = snes.askOne();
      assertThatIllegalStateException()
          .isThrownBy(() -> snes.tell(values))
          .withMessageContaining("tell needs an ask before it");
      tell(snes, trial, KINKED);
    }

    assertThat(snes.stopReason()).contains(StopReason.CONVERGED);
  }

  @Test
  void populationsStillComeWhole() {
    List<Object> plain = stateOf(steps(ones(5).populationSize(12).build(), 20, Fixtures::sphere));

    assertThat(stateOf(steps(ones(5).asynchronous(12).build(), 20, Fixtures::sphere)))
        .isEqualTo(plain);
  }
}
