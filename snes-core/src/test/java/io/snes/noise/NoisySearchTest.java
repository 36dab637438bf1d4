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
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NoisySearchTest {
  private final Random random = new Random(1);

  private static Snes.Builder search(Mode mode) {
    return mode.of(Snes.minimizing(filled(10, 3))).seed(1).noisy().maxEvaluations(30_000);
  }

  /** Noise that differs between candidates, yet is the same on any thread. */
  private static double ownNoise(Trial trial) {
    return new SplittableRandom(trial.seed() + trial.index()).nextDouble(-1, 1);
  }

  @ParameterizedTest
  @EnumSource
  void additiveNoiseIsOutgrownAndNoLuckyDrawCounts(Mode mode) {
    Result result = search(mode).target(-1).build().run(x -> sphere(x) + random.nextGaussian());
    assertThat(result.stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
    assertThat(result.evaluations()).isLessThanOrEqualTo(30_000);
    assertThat(result.point()).isEqualTo(result.mean());
    assertThat(sphere(result.point())).isLessThan(0.03);
    assertThat(result.value()).isCloseTo(sphere(result.point()), within(0.3));
  }

  @ParameterizedTest
  @EnumSource
  void heavyTailsAreOutgrown(Mode mode) {
    Objective cauchy = x -> sphere(x) + StrictMath.tan(Math.PI * random.nextDouble());
    assertThat(sphere(search(mode).build().run(cauchy).point())).isLessThan(0.05);
  }

  @ParameterizedTest
  @EnumSource
  void multiplicativeNoiseDoesNotHoldTheSearchBack(Mode mode) {
    Objective f = x -> sphere(x) * (1 + 0.5 * random.nextGaussian());
    assertThat(sphere(search(mode).maxEvaluations(30_000).build().run(f).point()))
        .isLessThan(1e-10);
  }

  @Test
  void aSigmaThatIsLostInTheNoiseWidens() {
    Result result =
        search(Mode.CLASSIC).sigma(0.01).build().run(x -> sphere(x) + random.nextGaussian());
    assertThat(sphere(result.point())).isLessThan(0.05);
  }

  @ParameterizedTest
  @EnumSource
  void withoutNoiseTheProblemIsStillSolved(Mode mode) {
    Result result = search(mode).target(1e-10).build().run(x -> sphere(x));
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(sphere(result.point())).isLessThanOrEqualTo(1e-10);
    assertThat(result.evaluations()).isLessThan(5000);
  }

  @ParameterizedTest
  @EnumSource
  void noiseCommonToAGenerationDoesNoHarm(Mode mode) {
    Snes snes = search(mode).maxEvaluations(4000).build();
    Result result = snes.run((x, trial) -> sphere(x) + new Random(trial.seed()).nextGaussian());
    assertThat(sphere(result.point())).isLessThan(1e-10);
    assertThat(snes.ask().size()).isEqualTo(10);
  }

  @Test
  void aLargeSearchThatStillGainsKeepsItsPopulation() {
    int d = 100_000;
    Snes snes =
        Snes.minimizing(filled(d, 1)).seed(1).sigma(0.01).noisy().maxGenerations(45).build();
    int size = Snes.minimizing(new double[d]).build().ask().size();
    Result result = snes.run(x -> sphere(x) + 10 * random.nextGaussian());
    assertThat(sphere(result.point())).isLessThan(d - 50);
    assertThat(snes.ask().size()).isEqualTo(size);
  }

  @ParameterizedTest
  @EnumSource
  void constraintsAndIntegersWorkUnderNoise(Mode mode) {
    Result result =
        search(mode)
            .integers(1, 2)
            .build()
            .run(
                (x, trial) -> {
                  trial.requireAtLeast(x[0], 1);
                  return sphere(x) + random.nextGaussian();
                });
    assertThat(result.isFeasible()).isTrue();
    assertThat(result.point()[0]).isGreaterThanOrEqualTo(1);
    assertThat(sphere(result.point())).isLessThan(1.3);
  }

  @ParameterizedTest
  @EnumSource
  void everyRouteGivesTheSameBits(Mode mode, @TempDir Path folder) throws IOException {
    Routes.assertAllAgree(
        () -> search(mode).maxEvaluations(5000), (x, trial) -> sphere(x) + ownNoise(trial), folder);
  }
}
