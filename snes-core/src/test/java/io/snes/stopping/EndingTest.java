package io.snes.stopping;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.sphereAround;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Routes.Mode;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CONVERGED is said of optima, and of nothing else. */
@Timeout(120)
class EndingTest {
  private static void assertSolved(
      Snes.Builder builder, Objective f, double optimum, double error) {
    for (int seed = 1; seed <= 4; seed++) {
      Snes snes = builder.seed(seed).build();
      Result result = seed % 2 == 0 ? snes.run(f) : loop(snes, f);
      assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(result.value()).isCloseTo(optimum, within(error));
      assertThat(f.evaluate(result.mean())).isCloseTo(optimum, within(Math.max(error, 1e-12)));
    }
  }

  @Test
  void aSigmaThatCollapsesOnTheWayIsWidened() {
    assertSolved(ones(10).sigma(1e-13), sphereAround(30), 0, 1e-25);
    assertSolved(Snes.minimizing(new double[10]), sphereAround(1e15), 0, 1); // An ulp is 1/8.
  }

  @Test
  void aToleranceThatTheInitialSigmaMeetsEndsNothing() {
    assertSolved(
        Snes.minimizing(filled(10, 1e6)).sigmaTolerance(1e-5), sphereAround(1e6 + 100), 0, 1e-15);
  }

  @Test
  void aDescentThatEndsAwayFromTheBestPointGoesBackToIt() {
    // The start lies in a well that the first descent never finds.
    Objective f = x -> Math.min(1 + sphere(x), 1e6 * sphereAround(1.0001).evaluate(x));
    for (int seed = 0; seed < 4; seed++) {
      Result result = ones(4).seed(seed).build().run(f);
      assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(result.value()).isLessThan(1e-20);
    }
  }

  private static double shares(double[] x) {
    double[] wanted = {.5, .4, .3, .2, .1, .1, .2, .2};
    return IntStream.range(0, 8).mapToDouble(i -> (x[i] - wanted[i]) * (x[i] - wanted[i])).sum()
        + 10 * Math.abs(StatUtils.sum(x, 0, 4) - 1)
        + 10 * Math.abs(StatUtils.sum(x, 4, 4) - 1);
  }

  private static double ridge(double[] x) {
    return 100 * Math.abs(x[0] - x[1]) + (x[0] + x[1] - 4) * (x[0] + x[1] - 4);
  }

  @Test
  void aRidgeOnWhichNoSingleStepGainsIsFollowed() {
    assertSolved(
        Snes.minimizing(filled(8, 0.25)).sigma(0.1).bounds(filled(8, 0), filled(8, 1)),
        EndingTest::shares,
        0.08,
        1e-10);
    assertSolved(Snes.minimizing(new double[2]), EndingTest::ridge, 0, 1e-12);
  }

  @Test
  void aMinimumAgainstAWallOfNansHasConverged() {
    for (int seed = 0; seed < 12; seed++) {
      Result result =
          Snes.minimizing(filled(6, 2))
              .seed(seed)
              .build()
              .run(x -> StatUtils.sum(x) < 3 ? Double.NaN : sphere(x));
      assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(result.value()).isCloseTo(1.5, within(1e-9));
    }
  }

  @Test
  void aRidgeThatTheMethodCannotGetAlongIsStagnationWithACure() {
    Result result =
        Snes.minimizing(new double[2])
            .seed(1)
            .build()
            .run(x -> 1e10 * Math.abs(StrictMath.sin(x[0]) - x[1]) + Math.abs(x[0] - 4));
    assertThat(result.value()).isGreaterThan(0.1);
    assertThat(result.stopReason()).isEqualTo(StopReason.STAGNATED);
    assertThat(result.advice()).contains("ridge", "constraints").doesNotContain("correlated()");
  }

  @Test
  void aSearchThatLosesANarrowPeakOnAPlainGoesBackToIt() {
    Result result = ones(3).sigma(1000).build().run(x -> -Math.exp(-sphereAround(1.5).evaluate(x)));
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.value()).isCloseTo(-1, within(1e-14));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.5})
  void aLostCallIsNotNoise(double share) {
    for (Mode mode : Mode.values()) {
      Random random = new Random(1);
      Objective f = x -> random.nextDouble() < share ? Double.NaN : sphereAround(2).evaluate(x);
      Result result = mode.of(ones(10)).build().run(f);
      assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(result.value()).isLessThan(1e-20);
      assertThat(result.advice()).doesNotContain("noisy()");
    }
  }

  @Test
  void anObjectiveThatFailsForGoodLeavesTheBestPoint() {
    Snes snes = steps(ones(3).build(), 30, Fixtures::sphere);
    double best = snes.result().value();
    Result result = loop(snes, x -> Double.NaN);
    assertThat(result.stopReason()).isEqualTo(StopReason.NO_USABLE_FITNESS);
    assertThat(result.value()).isEqualTo(best);
  }

  @Test
  void minimaOfOtherShapesAreRecognised() {
    Snes.Builder builder = Snes.minimizing(new double[5]);
    assertSolved(builder, x -> 5 + Arrays.stream(x).map(v -> Math.abs(v - 1.3)).sum(), 5, 1e-14);
    assertSolved(builder, x -> Math.pow(x[0] + x[1] - 1.1, 2), 0, 1e-20);
    assertSolved(builder, x -> Arrays.stream(x).map(v -> v * v - 2.6 * v + 1.69).sum(), 0, 1e-14);
  }

  @Test
  void anOptimumNearZeroIsNotTakenForZero() {
    assertSolved(
        ones(5), x -> Arrays.stream(x).map(v -> Math.pow(v / 1e-20 - 3, 2)).sum(), 0, 1e-25);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 10, 60})
  void theSphereEndsSoonAtAnyScale(int d) {
    for (double scale : new double[] {1, 1e-60, 1e60}) {
      for (double centre : new double[] {0, 2.3}) {
        Objective f = x -> Arrays.stream(x).map(v -> v / scale - centre).map(v -> v * v).sum();
        Snes.Builder builder = Snes.minimizing(filled(d, scale)).sigma(scale).seed(d);
        Result ended = builder.build().run(f);
        assertThat(ended.stopReason()).isEqualTo(StopReason.CONVERGED);
        assertThat(ended.value()).isLessThan(1e-20);
        assertThat(ended.evaluations())
            .isLessThan(5 * builder.target(1e-12).build().run(f).evaluations());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 1})
  void theLastDigitOfAFloatIsConvergence(float offset) {
    Result result =
        ones(10)
            .build()
            .runFloats(
                x -> {
                  float sum = offset;
                  for (float v : x) {
                    sum += (v - 1.3f) * (v - 1.3f);
                  }
                  return sum;
                });
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.value()).isEqualTo(offset);
  }

  @Test
  void probesKeepToTheBudgetTheBoundsAndThePopulationSize() {
    Snes.Builder builder = ones(3).bounds(filled(3, 0.5), filled(3, 2));
    long whole = builder.build().run(Fixtures::sphere).evaluations();
    for (long budget = whole / 2; budget < whole; budget += 13) {
      List<Integer> sizes = new ArrayList<>();
      Result result =
          builder
              .maxEvaluations(budget)
              .build()
              .runBatch(
                  (z, fitness) -> {
                    sizes.add(fitness.length);
                    assertThat(Arrays.stream(z).allMatch(v -> v >= 0.5 && v <= 2)).isTrue();
                    Arrays.setAll(fitness, k -> sphere(Arrays.copyOfRange(z, 3 * k, 3 * k + 3)));
                  });
      assertThat(result.stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
      assertThat(result.evaluations())
          .isEqualTo(sizes.stream().mapToLong(size -> size).sum())
          .isLessThanOrEqualTo(budget);
      // The start, and a last call that confirms the result, come alone.
      assertThat(sizes.subList(1, sizes.size() - 1)).containsOnly(7);
    }
  }

  @Test
  void everyStepOfACheckCanBeSavedAndSent(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.snes");
    for (Objective f : List.<Objective>of(EndingTest::ridge, Fixtures::sphere)) {
      Snes.Builder builder = ones(2).sigmaTolerance(1e-9).patience(10).stagnationWindow(20);
      Snes whole = builder.build();
      Snes resumed = builder.build();
      for (int g = 0; whole.stopReason().isEmpty(); g++) {
        double[] fitness = Fixtures.evaluate(Population.fromBytes(resumed.ask().toBytes()), f);
        if (g % 2 == 0) {
          resumed.tell(fitness);
        }
        resumed.save(file);
        resumed = Snes.resuming(file).build();
        if (g % 2 != 0) {
          resumed.tell(fitness);
        }
        assertThat(stateOf(resumed)).isEqualTo(stateOf(steps(whole, 1, f)));
      }
      assertThat(resumed.stopReason()).contains(StopReason.CONVERGED);
    }
  }

  @Test
  void aCheckOfAShortSearchIsShortAtAnyDimension() {
    // The costs agree within the tolerance from the start, so the rule fires at once.
    Result result = ones(100_000).fitnessTolerance(0.5).build().run(Fixtures::sphere);
    assertThat(result.stopReason()).isEqualTo(StopReason.STAGNATED);
    assertThat(result.generations()).isLessThan(100);
  }

  @Test
  void adviceSaysWhenSigmaBeganTooWide() {
    Snes.Builder builder = Snes.minimizing(filled(1000, 0.1)).seed(1).maxEvaluations(6000);
    assertThat(builder.build().run(Fixtures::sphere).advice()).contains("sigma began too wide");
    assertThat(builder.sigma(0.005).build().run(Fixtures::sphere).advice())
        .isEqualTo(StopReason.MAX_EVALUATIONS.advice());
  }

  @Test
  void aResolutionEndsASearchOnceDifferencesNoLongerMatter() {
    List<Double> medians = new ArrayList<>();
    Result result =
        ones(5)
            .fitnessResolution(1e-6)
            .listener(p -> medians.add(p.generationMedian()))
            .build()
            .run(Fixtures::sphere);
    assertThat(result.stopReason()).isEqualTo(StopReason.FLAT_FITNESS);
    assertThat(medians.get(medians.size() - 1)).isBetween(1e-10, 1e-6);
  }
}
