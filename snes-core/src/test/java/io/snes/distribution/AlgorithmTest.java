package io.snes.distribution;

import static io.snes.Fixtures.evaluationsToTarget;
import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.snes.Fixtures;
import io.snes.Result;
import io.snes.Snes;
import io.snes.Utilities;
import java.util.Arrays;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlgorithmTest {
  @ParameterizedTest
  @CsvSource({"1, 4", "2, 6", "10, 10", "100, 17", "1000, 24"})
  void defaultPopulationIsThePapers(int d, int size) {
    assertThat(ones(d).build().ask().size()).isEqualTo(size);
  }

  /** The counts are medians of 15 seeds of an independent NumPy version of Algorithm 1. */
  @ParameterizedTest
  @CsvSource({
    "sphere, 10, 2290, 8", "ellipsoid, 10, 3120, 8", "cigar, 10, 3540, 8", "discus, 10, 2770, 8",
    "sphere, 100, 30855, 2", "ellipsoid, 100, 39899, 2", "cigar, 100, 46138, 2",
        "discus, 100, 32334, 2"
  })
  void needsAsManyEvaluationsAsAnIndependentVersion(
      String problem, int d, double count, double percent) {
    double[] counts = new double[15];
    Arrays.setAll(counts, seed -> evaluationsToTarget(ones(d).seed(seed), problem, d));
    assertThat(StatUtils.percentile(counts, 50)).isCloseTo(count, withinPercentage(percent));
  }

  @Test
  void solvesTheLargeEllipsoidInTheKnownNumberOfEvaluations() {
    assertThat(evaluationsToTarget(ones(1000), "ellipsoid", 1000))
        .isCloseTo(656_976, withinPercentage(3));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void solvesEverySmallDimension(boolean accelerated) {
    for (int d = 1; d <= 35; d++) {
      assertThat(evaluationsToTarget(ones(d, accelerated), "sphere", d)).isLessThan(400 * d);
    }
  }

  @ParameterizedTest
  @EnumSource(Utilities.class)
  void eitherCurveWorksInEitherMode(Utilities curve) {
    assertThat(evaluationsToTarget(ones(20).utilities(curve), "ellipsoid", 20)).isLessThan(20_000);
    assertThat(evaluationsToTarget(ones(20, true).utilities(curve), "ellipsoid", 20))
        .isLessThan(20_000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyTheOrderOfFitnessValuesMatters(boolean accelerated) {
    Snes plain = steps(ones(12, accelerated).build(), 80, Fixtures::sphere);
    Snes warped = steps(ones(12, accelerated).build(), 80, x -> 1e9 * Math.log(sphere(x)) - 3);
    assertThat(warped.mean()).isEqualTo(plain.mean());
    assertThat(warped.sigma()).isEqualTo(plain.sigma());
  }

  @Test
  void maximisingTheNegativeIsMinimising() {
    Result low = ones(12).target(1e-9).build().run(Fixtures::sphere);
    Result high = Snes.maximizing(filled(12, 1)).seed(1).target(-1e-9).build().run(x -> -sphere(x));
    assertThat(high.point()).isEqualTo(low.point());
    assertThat(high.value()).isEqualTo(-low.value());
    assertThat(high.evaluations()).isEqualTo(low.evaluations());
  }

  @Test
  void runIsNeverWorseThanItsStart() {
    Result result = Snes.minimizing(new double[5]).maxGenerations(3).build().run(Fixtures::sphere);
    assertThat(result.point()).containsOnly(0);
    assertThat(result.value()).isZero();
  }

  @Test
  void theReportedSeedRepeatsARun() {
    Result first = Snes.minimizing(filled(4, 1)).maxGenerations(9).build().run(Fixtures::sphere);
    Result again = ones(4).seed(first.seed()).maxGenerations(9).build().run(Fixtures::sphere);
    assertThat(again.point()).isEqualTo(first.point());
    assertThat(Snes.minimizing(new double[1]).build().result().seed()).isNotEqualTo(first.seed());
  }
}
