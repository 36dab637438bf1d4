package io.snes.ranking;

import static io.snes.ranking.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class OutlierFilterTest {
  private static double highestUsualCost(double... costs) {
    Evaluation[] calls = Arrays.stream(costs).mapToObj(c -> call(c)).toArray(Evaluation[]::new);
    return new OutlierFilter().highestUsualCost(calls, calls.length);
  }

  private static double largestUsualViolation(double... values) {
    Evaluation[] calls = Arrays.stream(values).mapToObj(v -> call(0, v)).toArray(Evaluation[]::new);
    return new OutlierFilter().largestUsualViolation(calls, calls.length, 0);
  }

  @Test
  void upToHalfOfTheCostsCanBeOutliers() {
    assertThat(highestUsualCost(1e9, 100, 1e9, 101, 1e9, 102)).isEqualTo(160);
    assertThat(highestUsualCost(1e9, 100, 1e9, 101, 1e9, 1e9)).isInfinite();
  }

  @Test
  void evenlySpreadCostsHaveNone() {
    assertThat(highestUsualCost(3, 1, 4, 1.5, 9, 2)).isInfinite();
  }

  @Test
  void aPlateauMakesNoOutliersOfTheRest() {
    assertThat(highestUsualCost(1, 1, 1, 1, 2, 3)).isInfinite();
    assertThat(largestUsualViolation(0, 0, 0, 0, 1, 2)).isInfinite();
  }

  @Test
  void violationsAreComparedWithTheDistancesOnBothSidesOfTheLimit() {
    assertThat(largestUsualViolation(-1, -2, -3, 1, 500)).isEqualTo(20);
    assertThat(largestUsualViolation(500, 501, 502, 503, 600)).isInfinite();
  }
}
