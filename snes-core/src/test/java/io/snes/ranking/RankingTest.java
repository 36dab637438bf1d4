package io.snes.ranking;

import static io.snes.Fixtures.ones;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Snes;
import io.snes.distribution.Curves;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.stat.ranking.NaNStrategy;
import org.hipparchus.stat.ranking.NaturalRanking;
import org.hipparchus.stat.ranking.TiesStrategy;
import org.junit.jupiter.api.Test;

class RankingTest {
  @Test
  void sharesUtilitiesAsHipparchusAveragesRanks() {
    double[] values = {Double.NEGATIVE_INFINITY, -1, 0, 2, Double.MAX_VALUE, Double.NaN};
    Random random = new Random(1);
    for (int trial = 0; trial < 500; trial++) {
      int size = 2 + random.nextInt(trial % 2 == 0 ? 12 : 300);
      double[] costs = new double[size];
      Arrays.setAll(
          costs, k -> random.nextBoolean() ? random.nextGaussian() : values[random.nextInt(6)]);
      Ranking ranking = new Ranking(IntStream.rangeClosed(1, size).asDoubleStream().toArray());

      ranking.rank(costs);

      assertThat(ranking.utilities())
          .containsExactly(
              new NaturalRanking(NaNStrategy.MAXIMAL, TiesStrategy.AVERAGE).rank(costs));
    }
  }

  @Test
  void nanRanksBelowInfinity() {
    Ranking ranking = new Ranking(new double[] {3, 2, 1});
    ranking.rank(new double[] {Double.NaN, Double.POSITIVE_INFINITY, 5});
    assertThat(ranking.utilities()).containsExactly(1, 2, 3);
  }

  @Test
  void aLowerTierBeatsAnyMeritAndOnlyEqualsInOneTierTie() {
    Ranking ranking = new Ranking(new double[] {5, 4, 3, 2, 1});
    ranking.rank(new int[] {2, 1, 0, 1, 1}, new double[] {-1e308, 7, 1e308, 7, -1e308});
    assertThat(ranking.utilities()).containsExactly(1, 2.5, 5, 2.5, 4);
  }

  @Test
  void theTwoZerosTie() {
    Snes snes = ones(3).populationSize(2).build();
    snes.ask();
    snes.tell(new double[] {0.0, -0.0});
    assertThat(snes.mean()).containsOnly(1);
  }

  @Test
  void builtInCurvesFollowThePaperForAnOddPopulation() {
    double[] w = {Math.log(3.5), Math.log(3.5 / 2), Math.log(3.5 / 3), 0, 0};
    double sum = w[0] + w[1] + w[2];
    assertThat(Curves.nonNegative(5))
        .containsExactly(Arrays.stream(w).map(v -> v / sum).toArray(), within(1e-15));
    assertThat(Curves.centred(5))
        .containsExactly(Arrays.stream(w).map(v -> v / sum - 0.2).toArray(), within(1e-15));
  }
}
