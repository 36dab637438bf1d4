package io.snes.space;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.quadratic;
import static io.snes.Fixtures.sphere;
import static io.snes.Routes.firstCoordinates;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Routes;
import io.snes.Routes.Mode;
import io.snes.Snes;
import io.snes.StopReason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScalesTest {
  @ParameterizedTest
  @EnumSource
  void mixedEllipsoidsAreSolvedWhereverTheIntegersAre(Mode mode) {
    for (int seed = 0; seed < 6; seed++) {
      int layout = seed % 3;
      int[] whole =
          IntStream.range(0, 10).map(j -> layout == 2 ? 2 * j : j + 10 * layout).toArray();
      Snes.Builder search = mode.of(Snes.minimizing(filled(20, 3))).integers(whole).seed(seed);
      Result result = search.target(1e-10).build().run(quadratic("ellipsoid", 20));
      assertThat(result.stopReason()).as("seed %s", seed).isEqualTo(StopReason.TARGET_REACHED);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTinySigmaFreezesNoInteger(Mode mode) {
    Snes.Builder search = mode.of(Snes.minimizing(filled(4, 7))).seed(1).sigma(1e-6);
    Result result = search.integers(0, 1, 2, 3).build().run(x -> sphere(x));
    assertThat(result.point()).containsExactly(0, 0, 0, 0);
  }

  @ParameterizedTest
  @EnumSource
  void aProblemOfZerosAndOnesEndsByItself(Mode mode) {
    int d = 30;
    Result result =
        mode.of(Snes.minimizing(new double[d]))
            .seed(1)
            .bounds(new double[d], filled(d, 1))
            .integers(firstCoordinates(d))
            .build()
            .run(
                x ->
                    IntStream.range(0, d).mapToDouble(i -> (i + 1) * Math.abs(x[i] - i % 2)).sum());
    assertThat(result.value()).isZero();
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.evaluations()).isLessThan(20_000);
  }

  /** An integer, a log scale, both, neither, and an integer with only one value. */
  private static Snes.Builder mixture(Mode mode) {
    return mode.of(Snes.minimizing(new double[] {0.4, 1, 3, 0.5, 2.2}))
        .seed(1)
        .bounds(new double[] {-2.5, 1e-7, 0.2, 0.1, 1.5}, new double[] {3.7, 10, 1e4, 0.7, 2.5})
        .integers(0, 2)
        .integers(4)
        .logScale(1, 2);
  }

  private static double checkedMixture(double[] x) {
    assertThat(x[0]).isIn(-2.0, -1.0, 0.0, 1.0, 2.0, 3.0);
    assertThat(x[1]).isBetween(1e-7, 10.0);
    assertThat(x[2]).isBetween(1.0, 1e4).isEqualTo(Math.rint(x[2]));
    assertThat(x[3]).isBetween(0.1, 0.7);
    assertThat(x[4]).isEqualTo(2);
    return x[0]
        + sphere(new double[] {StrictMath.log(x[1] / 3e-5), StrictMath.log(x[2] / 700)})
        - x[3];
  }

  private static void assertSolvesMixture(Result result) {
    checkedMixture(result.mean());
    assertThat(checkedMixture(result.point())).isEqualTo(result.value());
    assertThat(result.point()[0]).isEqualTo(-2);
    assertThat(result.point()[1]).isCloseTo(3e-5, withinPercentage(0.01));
    assertThat(result.point()[2]).isEqualTo(700);
    assertThat(result.point()[3]).isCloseTo(0.7, within(1e-6));
  }

  @ParameterizedTest
  @EnumSource
  void everyInterfaceSeesTheUsersUnitsWithinTheBounds(Mode mode) {
    Objective f = ScalesTest::checkedMixture;
    assertSolvesMixture(mixture(mode).build().run(f));
    assertSolvesMixture(mixture(mode).build().runFloats(x -> f.evaluate(Routes.widen(x))));
    assertSolvesMixture(Routes.loop(mixture(mode).build(), (x, trial) -> f.evaluate(x)));
    assertSolvesMixture(
        mixture(mode)
            .build()
            .runBatch(
                (batch, values) ->
                    Arrays.setAll(
                        values, k -> f.evaluate(Arrays.copyOfRange(batch, 5 * k, 5 * k + 5)))));
  }

  @ParameterizedTest
  @EnumSource
  void everyRouteGivesTheSameBits(Mode mode, @TempDir Path folder) throws IOException {
    Routes.assertAllAgree(
        () -> mixture(mode).restarts(1).maxEvaluations(3000),
        (x, trial) -> checkedMixture(x),
        folder);
  }

  @Test
  void runsAndScatteredCoordinatesAreMappedAlikeAcrossBlocks() {
    int d = 3500;
    int[] logs = IntStream.range(0, d).filter(i -> i < 2000 ? i >= 500 : i % 3 == 0).toArray();
    int[] whole = IntStream.range(0, d).filter(i -> i < 1024 ? i % 2 == 0 : i < 3000).toArray();
    Supplier<Snes.Builder> search = () -> ones(d).sigma(2);
    double[] expected = search.get().build().ask().candidate(3);
    Arrays.stream(logs).forEach(i -> expected[i] = Math.exp(expected[i] - 1));
    Arrays.stream(whole).forEach(i -> expected[i] = Math.rint(expected[i]));
    Arrays.stream(whole)
        .filter(i -> Arrays.binarySearch(logs, i) >= 0)
        .forEach(i -> expected[i] = Math.max(1, expected[i]));
    Population population = search.get().integers(whole).logScale(logs).build().ask();
    assertThat(population.candidate(3)).containsExactly(expected, within(1e-9));
  }

  @ParameterizedTest
  @EnumSource
  void aLogScaleCrossesManyDecades(Mode mode) {
    Result result =
        mode.of(ones(2))
            .logScale(0, 1)
            .build()
            .run(x -> sphere(new double[] {Math.log10(x[0]) + 12, Math.log10(x[1]) - 9}));
    assertThat(result.point()[0]).isCloseTo(1e-12, withinPercentage(1e-4));
    assertThat(result.point()[1]).isCloseTo(1e9, withinPercentage(1e-4));
  }

  @Test
  void aLogScaleStaysPositiveAndFiniteEvenAsFloats() {
    Result result =
        ones(2)
            .logScale(0, 1)
            .sigma(500)
            .maxGenerations(20)
            .build()
            .runFloats(
                x -> {
                  assertThat(x[0]).isPositive().isFinite();
                  assertThat(x[1]).isPositive().isFinite();
                  return x[0] + 1.0 / x[1];
                });
    assertThat(result.value()).isPositive().isLessThan(1e-30);
  }

  @Test
  void badInputNamesItsCoordinate() {
    assertRefused(() -> ones(3).integers(1, 2, 1), "integers names coordinate 1 twice");
    assertRefused(() -> ones(3).logScale(2).logScale(2), "logScale names coordinate 2 twice");
    assertRefused(() -> ones(3).integers(3), "a coordinate of integers is 3");
    assertRefused(() -> ones(3).logScale(-1), "a coordinate of logScale is -1");
    assertRefused(() -> Snes.minimizing(new double[] {1, 0}).logScale(1), "start[1] is 0.0");
    assertRefused(
        () -> ones(2).logScale(1).bounds(new double[2], filled(2, 5)).build(), "lower[1] is 0.0");
    assertRefused(
        () ->
            Snes.minimizing(filled(2, 0.5))
                .bounds(filled(2, 0.2), filled(2, 0.8))
                .integers(1)
                .build(),
        "coordinate 1 is an integer, but its bounds [0.2, 0.8] hold none");
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
  }
}
