package io.snes.stopping;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.sphereAround;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Objective;
import io.snes.Result;
import io.snes.Routes;
import io.snes.Routes.Mode;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No ending is claimed beside a better whole number. */
class IntegerEndingTest {
  @ParameterizedTest
  @EnumSource(Mode.class)
  void aHundredIntegersAllGetTheirValue(Mode mode) {
    for (int seed = 1; seed <= 3; seed++) {
      Snes.Builder builder = Snes.minimizing(filled(100, 3)).integers(Routes.firstCoordinates(100));
      Result result = mode.of(builder).seed(seed).build().run(sphereAround(1));
      assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(result.value()).isZero();
    }
  }

  /** No step in an integer pays until the real number that is tied to it has followed. */
  private static double tiedPairs(double[] x) {
    double sum = 0;
    for (int i = 0; i < 2; i++) {
      sum += (x[i] - 3) * (x[i] - 3) + 300 * (x[i] - x[i + 2]) * (x[i] - x[i + 2]);
    }
    return sum;
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void anIntegerMovesIfThatPaysOnceTheOthersHaveFollowed(Mode mode, @TempDir Path folder)
      throws IOException {
    Result result =
        mode.of(ones(4)).sigma(0.1).integers(0, 1).build().run(IntegerEndingTest::tiedPairs);
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.point()).containsExactly(filled(4, 3), within(1e-9));
    Routes.assertAllAgree(
        () -> mode.of(ones(4)).sigma(0.1).integers(0, 1).maxEvaluations(4000),
        (x, trial) -> tiedPairs(x),
        folder);
  }

  /** Hock and Schittkowski's problem 71, with two of its variables whole. */
  @ParameterizedTest
  @EnumSource(Mode.class)
  void restartsSolveAMixedProblemWithAnEquality(Mode mode) {
    Snes.Builder builder =
        mode.of(Snes.minimizing(filled(4, 3)))
            .bounds(filled(4, 1), filled(4, 5))
            .integers(2, 3)
            .restarts(1000)
            .target(17.533)
            .maxEvaluations(100_000);
    Objective.WithTrial f =
        (x, trial) -> {
          trial.requireAtLeast(x[0] * x[1] * x[2] * x[3], 25);
          trial.requireNear(sphere(x), 40, 1e-6);
          return x[0] * x[3] * (x[0] + x[1] + x[2]) + x[2];
        };
    assertThat(IntStream.rangeClosed(1, 10).mapToObj(seed -> builder.seed(seed).build().run(f)))
        .filteredOn(result -> result.stopReason() == StopReason.TARGET_REACHED)
        .hasSizeGreaterThanOrEqualTo(9);
  }
}
