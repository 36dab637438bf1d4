package io.snes.distribution.diagonal;

import static io.snes.Fixtures.ones;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccelerationTest {
  @Test
  void needsUnderASeventhOfAlgorithm1sEvaluationsAtLargeD() {
    double product = 528_384.0 * 656_976 * 766_704 * 531_672;
    for (String problem : List.of("sphere", "ellipsoid", "cigar", "discus")) {
      product /= Fixtures.evaluationsToTarget(ones(1000, true), problem, 1000);
    }
    assertThat(Math.pow(product, 0.25)).isGreaterThan(7);
  }

  @Test
  void ratesAndUtilitiesAreAsDocumented() {
    assertThat(Acceleration.usualMeanRate(1000, 24)).isCloseTo(0.699927, within(1e-6));
    assertThat(Acceleration.usualSigmaRate(1000, 24)).isCloseTo(0.024961, within(1e-6));
    assertThat(Acceleration.usualUtilities(1000, 24)[0]).isCloseTo(0.173265, within(1e-6));
    assertThat(Acceleration.usualUtilities(1000, 24)[23]).isCloseTo(-0.157782, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 1000})
  void convergesWithAnyPopulation(int size) {
    assertSolves(ones(30, true).populationSize(size), Fixtures::sphere);
  }

  @Test
  void aLargePopulationDoesNotRunAwayOnLopsidedOrKinkedProblems() {
    Snes.Builder builder = ones(100, true).populationSize(200);
    assertSolves(builder, x -> Arrays.stream(x).map(v -> v * v * (v > 0 ? 100 : 1)).sum());
    assertSolves(builder, x -> Arrays.stream(x).map(Math::abs).max().orElseThrow());
  }

  /** About one seed in thirty leaves a coordinate on the last step. */
  @Test
  void descendsAStaircase() {
    Objective f = x -> Arrays.stream(x).map(v -> Math.pow(Math.rint(v + 4), 2)).sum();
    assertThat(
            IntStream.range(0, 20)
                .mapToObj(seed -> ones(100, true).seed(seed).target(0).build().run(f)))
        .filteredOn(result -> result.stopReason() == StopReason.TARGET_REACHED)
        .hasSizeGreaterThanOrEqualTo(18);
  }

  private static void assertSolves(Snes.Builder builder, Objective f) {
    Result result = builder.target(1e-6).maxEvaluations(1_500_000).build().run(f);
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
  }
}
