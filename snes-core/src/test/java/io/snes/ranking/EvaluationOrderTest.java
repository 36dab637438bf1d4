package io.snes.ranking;

import static io.snes.ranking.Calls.call;
import static io.snes.ranking.Calls.earlyReturn;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What {@link Evaluation} calls feasible and better. */
class EvaluationOrderTest {
  @Test
  void aCallIsFeasibleIfItStatedAllConstraintsAndMetThem() {
    assertThat(call(1).isFeasible()).isTrue();
    assertThat(call(1, 0, NEGATIVE_INFINITY).isFeasible()).isTrue();
    assertThat(call(1, 0, Double.MIN_VALUE).isFeasible()).isFalse();
    assertThat(call(1, NaN, -1).isFeasible()).isFalse();
    assertThat(earlyReturn(2, 1, -1).isFeasible()).isFalse();
    assertThat(earlyReturn(1, 1).isFeasible()).isFalse();
  }

  @Test
  void anInfiniteValueMeetsAnEqualLimit() {
    Evaluation evaluation = new Evaluation();
    evaluation.atMost(POSITIVE_INFINITY, POSITIVE_INFINITY);
    evaluation.atLeast(NEGATIVE_INFINITY, NEGATIVE_INFINITY);
    assertThat(evaluation.isFeasible()).isTrue();
  }

  @Test
  void aBandHoldsExactlyWhatIsWithinItsTolerance() {
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      double tolerance = random.nextDouble();
      for (double edge : new double[] {tolerance, Math.nextUp(tolerance)}) {
        Evaluation evaluation = new Evaluation();
        evaluation.near(random.nextBoolean() ? edge : -edge, 0, tolerance);
        assertThat(evaluation.isFeasible()).isEqualTo(edge <= tolerance);
      }
    }
  }

  @Test
  void resultsAreInOneOrder() {
    List<Evaluation> bestFirst =
        List.of(
            call(1, -1, -1),
            call(2, -5, -5),
            call(POSITIVE_INFINITY, 0, 0),
            call(8, 1, 0),
            call(9, 0, 1),
            call(0, 1, 1),
            call(0, 1e300, 0),
            call(0, NaN, 0),
            call(0, POSITIVE_INFINITY, 1),
            call(0, NaN, NaN),
            call(NaN, 0, 0),
            earlyReturn(2, NEGATIVE_INFINITY, 0),
            earlyReturn(2, NEGATIVE_INFINITY));
    for (int a = 0; a < bestFirst.size(); a++) {
      for (int b = 0; b < bestFirst.size(); b++) {
        int order = Evaluation.compare(bestFirst.get(a), bestFirst.get(b), Evaluation.NO_SCALES);
        assertThat(Integer.signum(order)).as("%s and %s", a, b).isEqualTo(Integer.compare(a, b));
      }
    }
  }

  @Test
  void violationsAreAddedInTheirScales() {
    double[] scales = {1, 1000};
    assertThat(Evaluation.compare(call(0, 0, 500), call(0, 1, 0), scales)).isNegative();
  }

  @Test
  void anAverageOfCallsIsFeasibleIfItsConstraintsHoldOnAverage() {
    Evaluation average = call(0, 1);
    average.moveTowards(call(0, -3), 0.5);
    assertThat(average.excess(0)).isEqualTo(-1);
    assertThat(average.isFeasible()).isTrue();
  }
}
