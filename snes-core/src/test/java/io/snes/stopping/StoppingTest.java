package io.snes.stopping;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120) // A rule that never fires would hang the build.
class StoppingTest {
  @ParameterizedTest
  @CsvSource({
    "1, 1, 0",
    "1, 1, -100",
    "1e-100, 1, 0",
    "1e100, 1, 5",
    "-1e-9, 1e-200, 0",
    "-1e9, 1e200, -1e200"
  })
  void withNoLimitsReachesThePrecisionOfTheProblem(double xScale, double fScale, double offset) {
    Objective f =
        x -> fScale * Arrays.stream(x).map(v -> Math.pow(v / xScale - 3, 2)).sum() + offset;
    for (int d : new int[] {1, 2, 30}) {
      Snes.Builder builder = Snes.minimizing(filled(d, xScale)).sigma(Math.abs(xScale)).seed(d);
      for (Result result :
          List.of(builder.build().run(f), loop(builder.accelerated().build(), f))) {
        assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
        assertThat(result.value())
            .isCloseTo(offset, within(d * (Math.ulp(offset) + 1e-29 * fScale)));
      }
    }
  }

  @Test
  void anOffsetIsReachedExactly() {
    assertThat(ones(1).build().run(x -> x[0] * x[0] - 100).value()).isEqualTo(-100);
  }

  @Test
  void anOptimumAtZeroIsFollowedToTheEndOfTheDoubles() {
    Result square = ones(4).build().run(Fixtures::sphere);
    Result absolute = ones(4).build().run(x -> Arrays.stream(x).map(Math::abs).sum());
    assertThat(square.value()).isZero();
    assertThat(absolute.value()).isLessThan(1e-290);
    assertThat(List.of(square.stopReason(), absolute.stopReason()))
        .containsOnly(StopReason.CONVERGED);
  }

  @Test
  void aCoordinateThatDoesNotMatterDoesNotHideConvergence() {
    Result result = ones(3).build().run(x -> (x[0] - 3) * (x[0] - 3));
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.point()[0]).isEqualTo(3);
  }

  @Test
  void aRunThatFirstGetsWorseForThousandsOfGenerationsIsNotEnded() {
    List<Double> best = new ArrayList<>();
    Snes snes = ones(1000).sigma(1000).target(1).listener(p -> best.add(p.best())).build();
    assertThat(snes.run(Fixtures::sphere).stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(best.subList(0, 3000)).containsOnly(1000.0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachHeuristicHasItsCaseAndCanBeTurnedOff(boolean accelerated) {
    Random noise = new Random(1);
    assertEnds(accelerated, StopReason.FLAT_FITNESS, x -> 7);
    assertEnds(accelerated, StopReason.FLAT_FITNESS, x -> Math.floor(sphere(x) / 3));
    assertEnds(accelerated, StopReason.NO_USABLE_FITNESS, x -> Double.NaN);
    assertEnds(accelerated, StopReason.NO_USABLE_FITNESS, x -> Double.POSITIVE_INFINITY);
    assertEnds(accelerated, StopReason.STAGNATED, x -> noise.nextDouble());
    assertEnds(accelerated, StopReason.DIVERGED, x -> x[0]);
    assertEnds(accelerated, StopReason.DIVERGED, x -> -sphere(x));
    assertEnds(accelerated, StopReason.CONVERGED, x -> 1 + sphere(x));
  }

  private static void assertEnds(boolean accelerated, StopReason reason, Objective f) {
    Result result = ones(5, accelerated).build().run(f);
    assertThat(result.stopReason()).isEqualTo(reason);
    assertThat(loop(ones(5, accelerated).build(), f).stopReason()).isEqualTo(reason);
    Snes unruled =
        ones(5, accelerated).ignore(reason).maxGenerations(result.generations() + 20).build();
    assertThat(unruled.run(f).stopReason()).isNotEqualTo(reason);
  }

  @Test
  void aNoisyObjectiveEndsNearItsNoiseLevel() {
    Random noise = new Random(1);
    Snes snes = ones(10).build();
    assertThat(snes.run(x -> sphere(x) + 1e-4 * noise.nextGaussian()).stopReason())
        .isEqualTo(StopReason.STAGNATED);
    assertThat(sphere(snes.mean())).isLessThan(1e-3);
  }

  @Test
  void heuristicsCanBeTuned() {
    Objective f = x -> 1 + Arrays.stream(x).map(v -> (v - 3) * (v - 3)).sum();
    long untuned = ones(5).build().run(f).generations();
    Snes coarseX = ones(5).sigmaTolerance(1e-3).build();
    Result coarseF = ones(5).fitnessTolerance(1e-4).build().run(f);

    assertThat(coarseX.run(f).stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(StatUtils.max(coarseX.sigma())).isBetween(1e-3, 3.1e-3);
    assertThat(coarseF.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(coarseF.generations()).isLessThan(untuned * 2 / 3);
    assertThat(ones(5).patience(3).build().run(x -> 0).generations()).isEqualTo(3);
    Snes impatient = ones(5).stagnationWindow(2).build();
    assertThat(impatient.run(x -> 0).stopReason()).isEqualTo(StopReason.STAGNATED);
    assertThat(impatient.generation()).isEqualTo(8);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 10, 11, 12, 1000, 1001})
  void theBudgetIsNeverExceededAndCountsAreTheCallsMade(long budget) {
    AtomicLong calls = new AtomicLong();
    Result result =
        ones(10).maxEvaluations(budget).build().run(x -> sphere(x) + 0 * calls.incrementAndGet());
    assertThat(result.stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
    assertThat(result.evaluations()).isEqualTo(calls.get()).isBetween(budget - 9, budget);
    assertThat(loop(ones(10).maxEvaluations(budget).build(), Fixtures::sphere).evaluations())
        .isEqualTo(budget / 10 * 10);
  }

  @Test
  void eachLimitHasItsReason() {
    Result generations = ones(10).maxGenerations(7).build().run(Fixtures::sphere);
    assertThat(generations.stopReason()).isEqualTo(StopReason.MAX_GENERATIONS);
    assertThat(generations.generations()).isEqualTo(7);
    Snes endless =
        ones(3)
            .ignore(StopSettings.HEURISTICS.toArray(StopReason[]::new))
            .maxTime(Duration.ofMillis(30))
            .build();
    assertThat(endless.run(x -> 0).stopReason()).isEqualTo(StopReason.MAX_TIME);
    Result atOnce =
        ones(10)
            .target(10)
            .maxTime(Duration.ofSeconds(Long.MAX_VALUE))
            .build()
            .run(Fixtures::sphere);
    assertThat(atOnce.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(atOnce.evaluations()).isEqualTo(1);
  }

  @Test
  void aReasonOnlyAdvisesAnAskTellLoop() {
    Snes snes = ones(3).maxGenerations(2).build();
    assertThat(snes.result().stopReason()).isEqualTo(StopReason.NOT_STOPPED);
    assertThat(steps(snes, 5, Fixtures::sphere).generation()).isEqualTo(5);
    assertThat(snes.stopReason()).contains(StopReason.MAX_GENERATIONS);
  }

  @Test
  void everyReasonHasItsOwnAdvice() {
    assertThat(Arrays.stream(StopReason.values()).map(StopReason::advice)).doesNotHaveDuplicates();
  }
}
