package io.snes;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.sphereAround;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first run after a resume checks the saved best point. */
class ChangedObjectiveTest {
  @TempDir Path folder;

  private Snes.Builder resume(Snes snes) throws IOException {
    snes.save(folder.resolve("run.snes"));
    return Snes.resuming(folder.resolve("run.snes"));
  }

  @ParameterizedTest
  @CsvSource({"0.02, false", "0.02, true", "1e-4, false", "-30, false"})
  void aWarmStartIsTrueAndNoDearerThanAColdOne(double shift, boolean accelerated)
      throws IOException {
    Snes.Builder builder = ones(30, accelerated).target(1e-10);
    Snes old = builder.build();
    old.run(Fixtures::sphere);
    Objective changed = sphereAround(shift);

    Result warm = resume(old).build().run(changed);

    assertThat(warm.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(warm.value()).isEqualTo(changed.evaluate(warm.point()));
    assertThat(warm.evaluations() - old.evaluations())
        .isLessThan(builder.build().run(changed).evaluations());
  }

  @Test
  void aConvergedSearchGoesOn() throws IOException {
    Snes old = ones(5).build();
    old.run(Fixtures::sphere);
    Result result = resume(old).build().run(x -> 7 + sphereAround(0.5).evaluate(x));
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.value()).isEqualTo(7);
  }

  @Test
  void aNewConstraintIsAChange() throws IOException {
    Snes old = ones(3).correlated().target(1e-10).build();
    old.run(Fixtures::sphere);
    Result result =
        resume(old)
            .target(1.001)
            .build()
            .run(
                (x, trial) -> {
                  trial.requireAtLeast(x[0], 1);
                  return sphere(x);
                });
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(result.point()[0]).isGreaterThanOrEqualTo(1);
  }

  @Test
  void theSameObjectiveChangesNothing() throws IOException {
    Snes whole = ones(10).target(1e-10).build();
    whole.run(Fixtures::sphere);
    Snes half = ones(10).target(1e-5).build();
    half.run(Fixtures::sphere);

    Snes resumed = resume(half).target(1e-10).build();
    resumed.run(Fixtures::sphere);
    Snes again = resume(resumed).build();
    again.run(Fixtures::sphere);

    assertThat(stateOf(resumed)).isEqualTo(stateOf(whole)).isEqualTo(stateOf(again));
  }

  @Test
  void noiseIsNoChange() throws IOException {
    Random random = new Random(1);
    Snes old = ones(10).maxGenerations(30).build();
    old.run(x -> sphere(x) + random.nextGaussian());
    Snes resumed = resume(old).build();
    resumed.run(x -> sphere(x) + random.nextGaussian());
    assertThat(stateOf(resumed)).isEqualTo(stateOf(old));
  }

  @Test
  void aNoisyTargetIsNotClaimedForAnotherObjective() throws IOException {
    Snes old = ones(5).noisy().target(0.05).maxEvaluations(100_000).build();
    old.run((x, trial) -> sphere(x) + 0.01 * new SplittableRandom(trial.seed()).nextGaussian());
    Objective changed = sphereAround(1);
    Result result =
        resume(old)
            .build()
            .run(
                (x, trial) ->
                    changed.evaluate(x) + 0.01 * new SplittableRandom(trial.seed()).nextGaussian());
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(changed.evaluate(result.point())).isLessThan(0.05);
  }
}
