package io.snes.stopping;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphereAround;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Objective;
import io.snes.Result;
import io.snes.Routes.Mode;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A search that has run off has not converged, and one that crawls changes its mode. */
class RunawayTest {
  @ParameterizedTest
  @EnumSource(Mode.class)
  void floatsThatRunOffStayFiniteAndAreNamed(Mode mode, @TempDir Path folder) throws IOException {
    Snes snes = mode.of(ones(2)).build();
    Result result =
        snes.runFloats(
            x -> {
              assertThat(Float.isFinite(x[0])).isTrue();
              return 1 / (1.0 + Math.abs(x[0])) + (double) x[1] * x[1];
            });
    assertThat(result.stopReason()).isEqualTo(StopReason.DIVERGED);
    assertThat(result.advice()).contains("x[0]").doesNotContain("x[1]");

    snes.save(folder.resolve("run.snes"));
    Snes resumed = Snes.resuming(folder.resolve("run.snes")).build();
    assertThat(stateOf(resumed)).isEqualTo(stateOf(snes));
    assertThat(resumed.result().advice()).isEqualTo(result.advice());
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void onlyTheVariableThatRanOffIsNamedAndByTheUsersNumber(Mode mode) {
    double open = Double.POSITIVE_INFINITY;
    Result result =
        mode.of(ones(3))
            .bounds(new double[] {1, -open, -open}, new double[] {1, open, open})
            .build()
            .run(x -> 1 + Math.abs(x[1] / 1e6 - 1) + 1 / (1 + Math.abs(x[2])));
    assertThat(result.stopReason()).isEqualTo(StopReason.DIVERGED);
    assertThat(result.advice()).contains("run off in x[2],");
  }

  @Test
  void theEndOfALogScaleIsNoOptimum() {
    Result result = ones(2).logScale(1).build().run(x -> x[0] * x[0] - Math.log(x[1]));
    assertThat(result.stopReason()).isEqualTo(StopReason.DIVERGED);
    assertThat(result.advice()).contains("x[1]");
  }

  /** From this start the exponential has vanished, and the fit is a constant. */
  @ParameterizedTest
  @EnumSource(Mode.class)
  void aFitFindsTheTermThatHadVanished(Mode mode) {
    Objective misfit =
        b ->
            IntStream.rangeClosed(1, 8)
                .mapToDouble(t -> b[0] * (1 - Math.exp(-b[1] * t)) - 200 * (1 - Math.exp(-0.5 * t)))
                .map(residual -> residual * residual)
                .sum();
    for (int seed = 1; seed <= 4; seed++) {
      Result result = mode.of(ones(2)).sigma(0.5).seed(seed).build().run(misfit);
      assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(result.point()).containsExactly(new double[] {200, 0.5}, within(1e-6));
    }
  }

  private static double valley(double[] x) {
    double sum = sphereAround(0).evaluate(x);
    for (int i = 1; i < x.length; i++) {
      sum += 1e6 * (x[i] - x[i - 1]) * (x[i] - x[i - 1]);
    }
    return sum;
  }

  @Test
  void aCrawlTakesOnTheCorrelatedModeUnlessStagnationIsIgnored() {
    Snes.Builder builder = ones(10).target(1e-10).maxEvaluations(30_000);
    assertThat(builder.build().run(RunawayTest::valley).stopReason())
        .isEqualTo(StopReason.TARGET_REACHED);
    assertThat(builder.ignore(StopReason.STAGNATED).build().run(RunawayTest::valley).value())
        .isGreaterThan(1);
  }
}
