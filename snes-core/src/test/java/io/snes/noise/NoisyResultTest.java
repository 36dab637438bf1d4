package io.snes.noise;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Objective;
import io.snes.Result;
import io.snes.Routes;
import io.snes.Routes.Mode;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a noisy search reports. */
class NoisyResultTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private static Snes.Builder search(long seed, int budget) {
    return Snes.minimizing(filled(2, 5)).seed(seed).noisy().maxEvaluations(budget);
  }

  private double withLosses(double[] x, double chance) {
    return sphere(x) + (random.nextDouble() < chance ? 100 : 0);
  }

  private double noisySphere(double[] x) {
    return sphere(x) + 0.1 * random.nextGaussian();
  }

  private static void assertNear(Result result, double expected) {
    assertThat(result.value()).isCloseTo(expected, within(4 * result.standardError()));
  }

  @Test
  void anExactValueHasNoError() {
    assertThat(Snes.minimizing(filled(2, 5)).seed(1).build().run(x -> sphere(x)).standardError())
        .isZero();
  }

  @Test
  void theValueIsTheAverageOfTheLastCalls() {
    List<Double> values = new ArrayList<>();
    Objective f =
        x -> {
          values.add(withLosses(x, 0.2));
          return values.get(values.size() - 1);
        };
    Result result = search(1, 3000).build().run(f);
    double sum =
        values.subList(values.size() - 100, values.size()).stream().reduce(0.0, Double::sum);
    assertThat(result.value()).isCloseTo(sum / 100, within(1e-9));
    assertThat(result.standardError()).isCloseTo(4, within(1.0));
    assertNear(result, 20 + sphere(result.point()));
    assertThat(result.advice()).doesNotContain("median");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 0.03})
  void rareLossesKeepATargetOutOfReach(double chance) {
    for (int seed = 1; seed <= 10; seed++) {
      Result result = search(seed, 3000).target(1).build().run(x -> withLosses(x, chance));
      assertThat(result.stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
    }
  }

  @Test
  void aTargetAboveTheAverageIsReachedByThreeStandardErrors() {
    Result result = search(1, 20_000).target(30).build().run(x -> withLosses(x, 0.2));
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(result.value() + 3 * result.standardError()).isBetween(20.0, 30.0);
  }

  @Test
  void cauchyNoiseGetsAMedianAndSaysSo() {
    Objective f = x -> sphere(x) + StrictMath.tan(Math.PI * random.nextDouble());
    Result result = search(1, 20_000).build().run(f);
    assertNear(result, sphere(result.point()));
    assertThat(result.standardError()).isLessThan(0.15);
    assertThat(result.advice()).contains("median");
  }

  @Test
  void lostCallsAreLeftOut() {
    Result result =
        search(1, 3000).build().run(x -> random.nextBoolean() ? Double.NaN : noisySphere(x));
    assertNear(result, sphere(result.point()));
    assertThat(result.standardError()).isCloseTo(0.1 / Math.sqrt(50), within(0.005));
  }

  @Test
  void aMeanWithoutAValueIsNotReported() {
    Objective f = x -> sphere(x) < 1 ? Double.NaN : noisySphere(x);
    for (int seed = 1; seed <= 10; seed++) {
      Result result = search(seed, 1000).build().run(f);
      assertThat(sphere(result.point())).isGreaterThanOrEqualTo(1);
      assertNear(result, sphere(result.point()));
      Result cancelled = search(seed, 1000).listener(p -> p.generation() < 40).build().run(f);
      assertThat(sphere(cancelled.point())).isGreaterThanOrEqualTo(1);
    }
  }

  @Test
  void aCancelInTheLastGenerationSaysSoAndTheNextRunMakesTheEstimate() {
    Objective.WithTrial f = (x, trial) -> sphere(x) + new Random(trial.seed()).nextGaussian();
    Snes snes = search(1, 1000).maxGenerations(20).listener(p -> p.generation() < 20).build();

    Result cancelled = snes.run(f);
    assertThat(cancelled.stopReason()).isEqualTo(StopReason.CANCELLED);
    assertThat(cancelled.standardError()).isNaN();

    Result finished = snes.run(f);
    assertThat(finished.stopReason()).isEqualTo(StopReason.MAX_GENERATIONS);
    assertThat(finished.standardError()).isPositive();
  }

  @Test
  void aPointThatSkipsItsConstraintIsNotReported() {
    Objective.WithTrial f =
        (x, trial) -> {
          if (x[0] < 1) {
            return 0;
          }
          trial.requireAtLeast(x[0], 1);
          return noisySphere(x);
        };
    for (int seed = 1; seed <= 20; seed++) {
      Result result = search(seed, 1000).target(0.5).build().run(f);
      assertThat(result.stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
      assertThat(result.isFeasible()).isTrue();
      assertThat(result.point()[0]).isGreaterThanOrEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 50})
  void withoutAnEstimateAFeasibleCandidateIsReported(int generations) {
    Objective.WithTrial f =
        (x, trial) -> {
          trial.requireAtLeast(x[0], 1);
          return noisySphere(x);
        };
    Result result = search(1, 1000).listener(p -> p.generation() < generations).build().run(f);
    assertThat(result.isFeasible()).isTrue();
    assertThat(result.point()[0]).isGreaterThanOrEqualTo(1);
    assertThat(result.standardError()).isNaN();
  }

  @Test
  void floatsGiveAPointOfFloats() {
    Result result = search(1, 500).build().runFloats(x -> noisySphere(Routes.widen(x)));
    for (double coordinate : result.point()) {
      assertThat(coordinate).isEqualTo((double) (float) coordinate);
    }
  }

  @ParameterizedTest
  @EnumSource
  void singleTrialsEndWithAWholeEstimate(Mode mode) {
    double[] truths = new double[5];
    for (int seed = 1; seed <= truths.length; seed++) {
      Snes snes = mode.of(search(seed, 3000)).asynchronous(8).build();
      List<Trial> open = new ArrayList<>();
      while (snes.stopReason().isEmpty() || !open.isEmpty()) {
        if (snes.stopReason().isEmpty() && open.size() < 8) {
          open.add(snes.askOne());
        } else {
          Trial trial = open.remove(random.nextInt(open.size()));
          snes.tell(trial, noisySphere(trial.point()));
        }
      }
      Result result = snes.result();
      assertThat(result.evaluations()).isLessThanOrEqualTo(3000);
      assertThat(result.standardError()).isCloseTo(0.1 / Math.sqrt(100), within(0.002));
      assertNear(result, sphere(result.point()));
      truths[seed - 1] = sphere(result.point());
    }
    Arrays.sort(truths);
    assertThat(truths[2]).isLessThan(0.02);
  }

  /** A change would move the mean to the old result, and widen sigma. */
  @Test
  void aResumeTakesNeitherLossesNorLostCallsForAChange(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.snes");
    Snes snes = search(1, 100).build();
    snes.run(this::noisySphere);
    snes.save(file);
    double[] answers = {100, Double.NaN, 100, Double.NaN, 100, snes.result().value()};
    int[] calls = {0};
    Snes resumed = Snes.resuming(file).build();
    Result result = resumed.run(x -> answers[calls[0]++]);
    assertThat(calls[0]).isEqualTo(answers.length);
    assertThat(result.value()).isEqualTo(snes.result().value());
    assertThat(resumed.sigma()).isEqualTo(snes.sigma());
  }
}
