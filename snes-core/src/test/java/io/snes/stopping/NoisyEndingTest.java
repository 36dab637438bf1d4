package io.snes.stopping;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Nobody gets a lucky value for not knowing noisy(). */
@Timeout(120)
class NoisyEndingTest {
  private final Random random = new Random(1);
  private final Objective noisy = x -> sphere(x) + random.nextGaussian();
  private final Snes.Builder builder = Snes.minimizing(filled(10, 3)).seed(1);

  private static void assertFresh(Result result) {
    assertThat(result.point()).isEqualTo(result.mean());
    assertThat(result.value()).isCloseTo(sphere(result.point()), within(0.3));
    assertThat(result.advice()).contains("noisy()");
  }

  @Test
  void theCheckFindsTheNoise() {
    assertFresh(builder.build().run(noisy));
    assertFresh(loop(builder.build(), noisy));
  }

  @Test
  void aLuckyDrawReachesNoTarget() {
    Result result = builder.target(-1).build().run(noisy);
    assertThat(result.stopReason()).isEqualTo(StopReason.STAGNATED);
    assertFresh(result);
  }

  @Test
  void aShortBudgetEndsOnNoLuckyValue() {
    Result result = builder.maxEvaluations(2000).build().run(noisy);
    assertThat(result.evaluations()).isEqualTo(2000);
    assertThat(result.value()).isCloseTo(sphere(result.point()), within(1.0)); // Of eight calls.
    assertThat(result.advice()).contains("noisy()");
  }

  @Test
  void restartsKeepTheMeanThatNoiseStopped() {
    Result result = builder.restarts(100).maxEvaluations(150_000).build().run(noisy);
    assertThat(result.evaluations()).isLessThanOrEqualTo(150_000);
    assertThat(sphere(result.point())).isLessThan(0.5);
    assertFresh(result);
  }

  @Test
  void noiseThatAGenerationSharesMovesNothingAndIsNotReported() {
    builder.maxGenerations(250);
    Result shared =
        builder
            .build()
            .run((x, trial) -> sphere(x) + 0.1 * new SplittableRandom(trial.seed()).nextGaussian());
    assertThat(shared.point()).isEqualTo(builder.build().run(Fixtures::sphere).mean());
    assertFresh(shared);
  }

  @Test
  void theLastBitsOfAParallelSumAreNoNoise() {
    Result result =
        builder.target(1e-8).build().run(x -> sphere(x) * (1 + 1e-15 * random.nextGaussian()));
    assertThat(result.advice()).isEqualTo(StopReason.TARGET_REACHED.advice());
  }
}
