package io.snes.ranking;

import static io.snes.ranking.Calls.call;
import static io.snes.ranking.Calls.earlyReturn;
import static io.snes.ranking.Calls.generation;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankerTest {
  private final Ranker ranker = new ConstrainedRanker(2);

  private static int[] ranks(Ranker ranker, Evaluation... candidates) {
    Ranking ranking = new Ranking(new double[candidates.length]);
    ranker.rank(generation(candidates), ranking);
    return IntStream.range(0, candidates.length).map(ranking::rankOf).toArray();
  }

  @Test
  void withoutConstraintsTheCostDecides() {
    assertThat(ranks(Ranker.byCost(), call(2), call(NaN), call(1), call(2)))
        .containsExactly(1, 3, 0, 1);
  }

  @Test
  void constraintsThatAllMeetChangeNothing() {
    assertThat(ranks(ranker, call(2, -1), call(3, -9), call(1, -2))).containsExactly(1, 2, 0);
  }

  @Test
  void theSummaryIsOfCostsAndNotOfMerits() {
    Generation generation = generation(call(5, 9), call(6, -1), call(8, -2));
    assertThat(ranker.rank(generation, new Ranking(new double[3])))
        .isEqualTo(new Spread(5, 6, 8, 1));
  }

  @Test
  void theTiersComeBeforeTheMerits() {
    int[] ranks =
        ranks(
            ranker,
            call(NEGATIVE_INFINITY, -1),
            call(1, -1),
            call(2, -2),
            call(3, -1),
            call(1e9, -2),
            call(0, 1e9),
            call(NEGATIVE_INFINITY, NaN),
            call(NaN, -1),
            call(NaN, -2),
            earlyReturn(1, NEGATIVE_INFINITY));
    assertThat(ranks).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 7, 9);
  }

  /** The cost is 3 x, and x must be at least 0. */
  @Test
  void theMultiplierLearnsToCancelTheSlopeAcrossALimit() {
    Evaluation[] candidates = {call(-3, 1), call(0, 0), call(3, -1)};
    assertThat(ranks(ranker, candidates)).startsWith(1);
    for (int generation = 0; generation < 30; generation++) {
      ranks(ranker, candidates);
    }
    assertThat(ranker.merits(generation(candidates))).containsOnly(new double[] {0}, within(1e-4));
  }

  @Test
  void aScaleIsTheFirstRangeAndOutlastsARestart() {
    ranks(ranker, call(0, 1, 7), call(0, 4, 7), call(0, Double.MAX_VALUE, 7));
    assertThat(ranker.scales()).containsExactly(3, 0);
    ranker.restart();
    ranks(ranker, call(0, 1, 7), call(0, 100, 9));
    assertThat(ranker.scales()).containsExactly(3, 2);
  }

  @Test
  void aGenerationIsADeadEndOnlyIfItsConstraintsShowNoWayBackAndTheBestPointDoes() {
    Evaluation[] unmeasured = {call(0, NaN), earlyReturn(1, 0), call(NaN, 1)};
    assertThat(DeadEnd.isReached(unmeasured, call(0, 5))).isTrue();
    assertThat(DeadEnd.isReached(unmeasured, call(0, NaN))).isFalse();

    Evaluation[] constant = {call(0, 1), call(1, 1)};
    assertThat(DeadEnd.isReached(constant, call(0, 0))).isTrue();
    assertThat(DeadEnd.isReached(constant, call(0, 1))).isFalse();

    assertThat(DeadEnd.isReached(new Evaluation[] {call(0, 1), call(0, 2)}, call(0, 0))).isFalse();
  }
}
