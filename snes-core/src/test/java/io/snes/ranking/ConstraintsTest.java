package io.snes.ranking;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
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
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConstraintsTest {
  /** From the infeasible x = 1, the least is 4 + 9, at (2, -3, 0, ...). */
  private static double corner(double[] x, Trial trial) {
    trial.requireAtLeast(x[0], 2);
    trial.requireAtMost(x[1], -3);
    trial.requireAtMost(x[2], 100);
    return sphere(x);
  }

  private static void assertAtCorner(Result result, double tolerance) {
    assertThat(result.isFeasible()).isTrue();
    assertThat(result.point()[0]).isGreaterThanOrEqualTo(2);
    assertThat(result.point()[1]).isLessThanOrEqualTo(-3);
    assertThat(result.value()).isEqualTo(sphere(result.point())).isCloseTo(13, within(tolerance));
  }

  @ParameterizedTest
  @EnumSource
  void theResultIsTheBestFeasiblePointWithItsOwnValue(Mode mode) {
    Result result = mode.of(ones(6)).build().run(ConstraintsTest::corner);
    assertAtCorner(result, 1e-8);
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertAtCorner(Routes.loop(mode.of(ones(6)).build(), ConstraintsTest::corner), 1e-8);
    assertAtCorner(
        mode.of(ones(6)).build().runFloats((x, trial) -> corner(Routes.widen(x), trial)), 1e-4);
  }

  @ParameterizedTest
  @EnumSource
  void everyRouteGivesTheSameBits(Mode mode, @TempDir Path folder) throws IOException {
    Routes.assertAllAgree(
        () -> mode.of(ones(5)).integers(4).logScale(0).restarts(1).maxEvaluations(4000),
        (x, trial) -> {
          trial.requireNear(x[3] + x[2], 1, 1e-3);
          return x[3] > 2 ? Double.NaN : corner(x, trial);
        },
        folder);
  }

  @Test
  void maximisingRespectsThemToo() {
    Result result =
        Snes.maximizing(filled(4, 1)).seed(1).build().run((x, trial) -> -corner(x, trial));
    assertThat(result.value()).isCloseTo(-13, within(1e-8));
  }

  @Test
  void unitsChangeNothing() {
    Result plain = ones(4).maxGenerations(80).build().run(ConstraintsTest::corner);
    Result scaled =
        ones(4)
            .maxGenerations(80)
            .build()
            .run(
                (x, trial) -> {
                  trial.requireAtLeast(0x1p60 * x[0], 0x1p60 * 2);
                  trial.requireAtMost(0x1p-70 * x[1], 0x1p-70 * -3);
                  trial.requireAtMost(x[2], 100);
                  return 0x1p-40 * sphere(x);
                });
    assertThat(scaled.point()).isEqualTo(plain.point());
  }

  @ParameterizedTest
  @EnumSource
  void withNoFeasiblePointTheResultViolatesLeast(Mode mode) {
    Result result =
        mode.of(ones(3))
            .target(1e9)
            .build()
            .run(
                (x, trial) -> {
                  trial.requireAtMost((x[0] - 5) * (x[0] - 5), -1);
                  return sphere(x);
                });
    assertThat(result.isFeasible()).isFalse();
    assertThat(result.stopReason()).isNotIn(StopReason.TARGET_REACHED, StopReason.CONVERGED);
    assertThat(result.point()[0]).isCloseTo(5, within(1e-3));
  }

  @Test
  void aFlatCostLeavesTheConstraintsToSteer() {
    Result result =
        ones(5)
            .target(0)
            .build()
            .run(
                (x, trial) -> {
                  Arrays.stream(x).forEach(v -> trial.requireNear(v, 20, 1e-4));
                  return 0;
                });
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(result.point()).containsExactly(filled(5, 20), within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.MAX_VALUE, 1})
  void aConstraintThatGivesNoDistanceIsStillAViolation(double violated) {
    Result result =
        ones(3)
            .build()
            .run(
                (x, trial) -> {
                  trial.requireAtMost(x[0] < 0.5 ? violated : 0, 0);
                  return sphere(x);
                });
    assertThat(result.isFeasible()).isTrue();
    assertThat(result.point()[0]).isBetween(0.5, 0.51);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0})
  void anEarlyReturnNeverWins(double early) {
    Result result =
        ones(3)
            .build()
            .run(
                (x, trial) -> {
                  trial.requireAtLeast(x[0], 5);
                  if (x[0] < 5) {
                    return early;
                  }
                  trial.requireAtLeast(x[1], 1);
                  return sphere(x);
                });
    assertThat(result.isFeasible()).isTrue();
    assertThat(result.value()).isBetween(26.0, 26.1);
  }

  @ParameterizedTest
  @EnumSource
  void theCostDoesNotLeadAwayThroughTheRegionWhereAConstraintIsNaN(Mode mode) {
    for (int seed = 1; seed <= 5; seed++) {
      Result result =
          mode.of(Snes.minimizing(filled(20, 3)))
              .seed(seed)
              .target(20.001)
              .maxEvaluations(10_000)
              .build()
              .run(
                  (x, trial) -> {
                    trial.requireAtLeast(Arrays.stream(x).map(StrictMath::log).sum(), 0);
                    return Arrays.stream(x).sum();
                  });
      assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    }
  }

  @Test
  void theCostDoesNotLeadAwayThroughTheRegionWhereAConstraintSaysOnlyNo() {
    for (int seed = 1; seed <= 5; seed++) {
      Result result =
          Snes.minimizing(filled(6, 0.3))
              .correlated()
              .seed(seed)
              .target(-5.999)
              .maxEvaluations(10_000)
              .build()
              .run(
                  (x, trial) -> {
                    trial.requireAtMost(sphere(x) > 6 ? 1 : 0, 0);
                    return Arrays.stream(x).sum();
                  });
      assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    }
  }

  @Test
  void aConstraintThatIsLeftOutCountsAsViolated() {
    Result result = ones(3).build().run((x, trial) -> x[2] < -1 ? 0 : corner(x, trial));
    assertAtCorner(result, 1e-6);
  }

  @ParameterizedTest
  @EnumSource
  void underNoiseAPointThatReturnsBeforeItsConstraintIsNeverCalledFeasible(Mode mode) {
    for (int seed = 1; seed <= 12; seed++) {
      Result result =
          mode.of(Snes.minimizing(filled(2, 5)))
              .seed(seed)
              .noisy()
              .target(0.5)
              .maxEvaluations(2000)
              .build()
              .run(
                  (x, trial) -> {
                    if (x[0] < 1) {
                      return 0;
                    }
                    trial.requireAtMost(x[1], 10);
                    return sphere(x) + 0.1 * new Random(trial.seed() + trial.index()).nextDouble();
                  });
      assertThat(result.isFeasible()).isEqualTo(result.point()[0] >= 1);
      assertThat(result.stopReason()).isNotEqualTo(StopReason.TARGET_REACHED);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY})
  void aToleranceMustMakeSense(double tolerance) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ones(2).build().ask().trial(0).requireNear(1, 1, tolerance))
        .withMessageContaining("tolerance");
  }

  @Test
  void theWeldedBeamIsSolvedQuickly() {
    long[] evaluations =
        solve(filled(4, 0.1), new double[] {2, 10, 10, 2}, 1.724852, ConstraintsTest::weldedBeam);
    assertThat(evaluations).hasSizeGreaterThanOrEqualTo(9);
    assertThat(evaluations[5]).isLessThan(3000);
  }

  private static double weldedBeam(double[] x, Trial trial) {
    double weld = x[0];
    double length = x[1];
    double height = x[2];
    double width = x[3];
    double arm = (weld + height) * (weld + height) / 4;
    double radius = Math.sqrt(length * length / 4 + arm);
    double direct = 6000 / (Math.sqrt(2) * weld * length);
    double twist = direct * (14 + length / 2) * radius / (2 * (length * length / 12 + arm));
    trial.requireAtMost(
        Math.sqrt(direct * direct + direct * twist * length / radius + twist * twist), 13_600);
    trial.requireAtMost(504_000 / (width * height * height), 30_000);
    trial.requireAtMost(weld, width);
    trial.requireAtLeast(weld, 0.125);
    trial.requireAtMost(2.1952 / (height * height * height * width), 0.25);
    double stiffness = 4.013 * 30e6 * height * width * width * width / (6 * 196);
    trial.requireAtLeast(stiffness * (1 - height / 28 * Math.sqrt(30.0 / 48)), 6000);
    return 1.10471 * weld * weld * length + 0.04811 * height * width * (14 + length);
  }

  @Test
  void sharesThatMustSumToOneAreSolved() {
    double[] wanted = {.5, .4, .3, .2, .1, .1, .2, .2};
    long[] evaluations =
        solve(
            new double[8],
            filled(8, 1),
            0.08,
            (x, trial) -> {
              trial.requireNear(x[0] + x[1] + x[2] + x[3], 1, 1e-6);
              trial.requireNear(x[4] + x[5] + x[6] + x[7], 1, 1e-6);
              double[] errors = new double[8];
              Arrays.setAll(errors, i -> x[i] - wanted[i]);
              return sphere(errors);
            });
    assertThat(evaluations).hasSizeGreaterThanOrEqualTo(9);
  }

  /** The product falls away ever faster outside the ball, which a fixed penalty cannot hold. */
  @Test
  void aCostThatIsConcaveAcrossTheLimitIsSolved() {
    long[] evaluations =
        solve(
            new double[10],
            filled(10, 1),
            -1.0005,
            (x, trial) -> {
              trial.requireNear(sphere(x), 1, 1e-4);
              return Arrays.stream(x).reduce(-1e5, (a, b) -> a * b);
            });
    assertThat(evaluations).hasSizeGreaterThanOrEqualTo(9);
  }

  /** Its constraints span many decades in the box, which needs the cap on the multipliers. */
  @Test
  void theTensionSpringIsSolvedQuickly() {
    long[] evaluations =
        solve(
            new double[] {0.05, 0.25, 2},
            new double[] {2, 1.3, 15},
            0.012665233,
            (x, trial) -> {
              double wire = x[0];
              double coil = x[1];
              double cube = wire * wire * wire;
              trial.requireAtLeast(coil * coil * coil * x[2] / (71_785 * cube * wire), 1);
              double shear = coil * (4 * coil - wire) / (12_566 * cube * (coil - wire));
              trial.requireAtMost(shear + 1 / (5108 * wire * wire), 1);
              trial.requireAtLeast(140.45 * wire / (coil * coil * x[2]), 1);
              trial.requireAtMost(wire + coil, 1.5);
              return (x[2] + 2) * coil * wire * wire;
            });
    assertThat(evaluations).hasSize(10);
    assertThat(evaluations[5]).isLessThan(2500);
  }

  @ParameterizedTest
  @EnumSource
  void integersThatJumpDoNotSpoilThePrecisionOfTheRest(Mode mode) {
    Result result = mode.of(ones(6)).integers(1, 4, 5).build().run(ConstraintsTest::corner);
    assertAtCorner(result, 1e-9);
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
  }

  /** Problem 71 of Hock and Schittkowski, with two of its variables whole. */
  @ParameterizedTest
  @EnumSource
  void anEqualityBesideAnInequalityAndIntegersIsSolved(Mode mode) {
    for (int seed = 1; seed <= 5; seed++) {
      Result result =
          mode.of(Snes.minimizing(filled(4, 3)))
              .seed(seed)
              .bounds(filled(4, 1), filled(4, 5))
              .integers(2, 3)
              .restarts(100)
              .target(17.5324)
              .maxEvaluations(100_000)
              .build()
              .run(
                  (x, trial) -> {
                    trial.requireAtLeast(x[0] * x[1] * x[2] * x[3], 25);
                    trial.requireNear(sphere(x), 40, 1e-6);
                    return x[0] * x[3] * (x[0] + x[1] + x[2]) + x[2];
                  });
      assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    }
  }

  @Test
  void aHundredSharesAreSolved() {
    Result result =
        Snes.minimizing(filled(100, 0.5))
            .bounds(filled(100, 0), filled(100, 1))
            .correlated()
            .seed(1)
            .target(0.38196)
            .maxEvaluations(40_000)
            .build()
            .run(
                (x, trial) -> {
                  trial.requireNear(Arrays.stream(x).sum(), 1, 1e-6);
                  double risk = 0;
                  for (int i = 0; i < x.length; i++) {
                    risk += (0.5 + i / 100.0) * x[i];
                  }
                  return sphere(x) + risk * risk;
                });
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
  }

  @Test
  void twentyActiveConstraintsAreSolved() {
    long[] evaluations =
        solve(
            filled(20, -5),
            filled(20, 5),
            20,
            (x, trial) -> {
              Arrays.stream(x).forEach(v -> trial.requireAtLeast(v, 1));
              return sphere(x);
            });
    assertThat(evaluations).hasSize(10);
    assertThat(evaluations[5]).isLessThan(6000);
  }

  /** Returns the evaluations to within 0.01%, in order, of those among ten seeds that get there. */
  private static long[] solve(double[] lower, double[] upper, double least, Objective.WithTrial f) {
    double[] middle = new double[lower.length];
    double[] quarter = new double[lower.length];
    Arrays.setAll(middle, i -> (lower[i] + upper[i]) / 2);
    Arrays.setAll(quarter, i -> (upper[i] - lower[i]) / 4);
    Snes.Builder search =
        Snes.minimizing(middle)
            .sigma(quarter)
            .bounds(lower, upper)
            .correlated()
            .restarts(20)
            .maxEvaluations(50_000)
            .target(least + 1e-4 * Math.abs(least));
    return LongStream.rangeClosed(1, 10)
        .mapToObj(seed -> search.seed(seed).build().run(f))
        .filter(result -> result.stopReason() == StopReason.TARGET_REACHED)
        .mapToLong(Result::evaluations)
        .sorted()
        .toArray();
  }
}
