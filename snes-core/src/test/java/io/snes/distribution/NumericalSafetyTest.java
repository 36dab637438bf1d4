package io.snes.distribution;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.Utilities;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumericalSafetyTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void staysFiniteAndNormalLongAfterItShouldHaveStopped(boolean accelerated) {
    List<Objective> objectives =
        List.of(
            x -> x[0],
            Fixtures::sphere,
            x -> Math.abs(x[0]) + Math.abs(x[1]),
            x -> -Math.abs(x[0]));
    for (Objective f : objectives) {
      Snes snes = ones(5, accelerated).build();
      loop(snes, f);
      for (int check = 0; check < 100; check++) {
        assertHealthy(steps(snes, 1000, f));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void survivesAbsurdRates(boolean accelerated) {
    Snes snes =
        ones(9, accelerated)
            .meanLearningRate(1e300)
            .sigmaLearningRate(1e300)
            .utilities(1e100, 0, -1e100)
            .build();
    for (int g = 0; g < 200; g++) {
      assertHealthy(steps(snes, 1, x -> x[0]));
    }
  }

  /** Subnormal numbers are what would slow the kernel down. */
  private static void assertHealthy(Snes snes) {
    assertThat(Arrays.stream(snes.mean()))
        .allMatch(m -> Double.isFinite(m) && (m == 0 || Math.abs(m) >= Double.MIN_NORMAL));
    assertThat(Arrays.stream(snes.sigma())).allMatch(s -> Double.isFinite(s) && s >= 1e-300);
    assertThat(Arrays.stream(snes.ask().candidate(0))).allMatch(Double::isFinite);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY})
  void avoidsARegionWithoutFitness(double bad) {
    // The start itself is in the region.
    Objective f = x -> x[0] > 0.5 || x[1] < -0.1 ? bad : sphere(x);
    Result result =
        ones(6)
            .target(1e-10)
            .listener(p -> p.generation() < 5 || !Double.isNaN(p.best()))
            .build()
            .run(f);
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(
            Snes.maximizing(filled(6, 1))
                .seed(1)
                .target(-1e-10)
                .build()
                .run(x -> -f.evaluate(x))
                .point())
        .isEqualTo(result.point());
  }

  @Test
  void nanNeverDisplacesANumber() {
    Snes snes = steps(ones(3).build(), 1, x -> Double.POSITIVE_INFINITY);
    assertThat(steps(snes, 3, x -> Double.NaN).result().value())
        .isEqualTo(Double.POSITIVE_INFINITY);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -3.5, Double.NaN, Double.POSITIVE_INFINITY})
  void aGenerationThatAllTiesChangesNothing(double value) {
    for (Snes.Builder builder :
        List.of(ones(9), ones(9, true), ones(9).utilities(Utilities.NON_NEGATIVE))) {
      Snes snes = steps(builder.build(), 5, Fixtures::sphere);
      List<Object> before = stateOf(snes).subList(0, 2);
      double[] candidate = snes.ask().candidate(0);

      steps(snes, 1, x -> value);

      assertThat(stateOf(snes).subList(0, 2)).isEqualTo(before);
      assertThat(snes.ask().candidate(0)).isNotEqualTo(candidate);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sigmaKeepsToItsLimits(boolean accelerated) {
    Snes.Builder builder = ones(9, accelerated).sigmaLimits(0.01, 2);
    assertThat(StatUtils.min(steps(builder.build(), 500, Fixtures::sphere).sigma()))
        .isBetween(0.01, 0.012);
    assertThat(StatUtils.max(steps(builder.build(), 500, x -> StatUtils.sum(x)).sigma()))
        .isBetween(1.8, 2.0);
  }
}
