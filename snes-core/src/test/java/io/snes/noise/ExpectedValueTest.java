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
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A noisy search minimises the average, and keeps its constraints on average. */
class ExpectedValueTest {
  /** The demand that is exceeded on one day in ten. The best median is at about 30. */
  private static final double BEST_ORDER = 38.1;

  private final SplittableRandom random = new SplittableRandom(1);

  private static Snes.Builder search(Mode mode, double start, int budget) {
    return mode.of(Snes.minimizing(filled(5, start))).seed(1).noisy().maxEvaluations(budget);
  }

  /** A unit short costs 9, and a unit over costs 1. */
  private static double costOfOrders(double[] orders, SplittableRandom day) {
    double cost = 0;
    for (double order : orders) {
      double demand = StrictMath.exp(3 + day.nextGaussian() / 2);
      cost += demand > order ? 9 * (demand - order) : order - demand;
    }
    return cost;
  }

  private static double sum(double[] x) {
    return Arrays.stream(x).reduce(0, Double::sum);
  }

  private static double distanceToOne(double[] x) {
    return sphere(Arrays.stream(x).map(v -> v - 1).toArray());
  }

  @ParameterizedTest
  @EnumSource
  void skewedCostsLeadToTheBestAverage(Mode mode) {
    Result result = search(mode, 20, 50_000).sigma(5).build().run(x -> costOfOrders(x, random));
    assertThat(sum(result.point()) / 5).isCloseTo(BEST_ORDER, within(3.5));
  }

  @ParameterizedTest
  @EnumSource
  void soDoScenariosThatAGenerationShares(Mode mode) {
    Snes snes = search(mode, 20, 20_000).sigma(5).build();
    Result result = snes.run((x, trial) -> costOfOrders(x, new SplittableRandom(trial.seed())));
    assertThat(sum(result.point()) / 5).isCloseTo(BEST_ORDER, within(3.0));
  }

  /** The average has the term 10 / (1 + exp(-x0)), and is least at -0.99. The median is at 0. */
  @ParameterizedTest
  @EnumSource
  void aRareLossIsAvoided(Mode mode) {
    Objective f =
        x -> sphere(x) + (random.nextDouble() < 0.1 / (1 + StrictMath.exp(-x[0])) ? 100 : 0);
    assertThat(search(mode, 3, 30_000).build().run(f).point()[0]).isCloseTo(-0.99, within(0.35));
  }

  @ParameterizedTest
  @EnumSource
  void placesWithMoreNoiseDoNotAttract(Mode mode) {
    Objective f = x -> sphere(x) + 4 * random.nextGaussian() / (1 + StrictMath.exp(-x[0]));
    assertThat(search(mode, 3, 20_000).build().run(f).point()[0]).isCloseTo(0, within(0.2));
  }

  @ParameterizedTest
  @EnumSource
  void aNoisyConstraintHoldsOnAverage(Mode mode) {
    Objective.WithTrial f =
        (x, trial) -> {
          trial.requireAtMost(sum(x) + 0.3 * random.nextGaussian(), 2.5);
          return distanceToOne(x);
        };
    Result result = search(mode, 0, 20_000).build().run(f);
    assertThat(result.isFeasible()).isTrue();
    assertThat(sum(result.point())).isBetween(2.25, 2.5);
    assertThat(result.value()).isBetween(1.25, 1.55);
  }

  @ParameterizedTest
  @EnumSource
  void everyRouteGivesTheSameBitsWhenValuesCount(Mode mode, @TempDir Path folder)
      throws IOException {
    Routes.assertAllAgree(
        () -> search(mode, 20, 2500).sigma(5),
        (x, trial) -> costOfOrders(x, new SplittableRandom(trial.seed())),
        folder);
    Routes.assertAllAgree(
        () -> search(mode, 1, 2500),
        (x, trial) ->
            sphere(x)
                + (new SplittableRandom(trial.seed() + trial.index()).nextInt(5) == 0 ? 9 : 0),
        folder);
  }
}
