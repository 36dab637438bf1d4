package io.snes.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.evaluation.Scores;
import io.snes.noise.NoiseControl.Measurement;
import io.snes.ranking.Ranking;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tests {@link NoiseControl} and its parts, on made-up costs. */
class NoiseControlTest {
  private static final int SIZE = 10;

  private final NoiseControl control = new NoiseControl(SIZE);

  private static Scores scores(int size, IntToDoubleFunction cost) {
    Scores scores = new Scores(size);
    scores.setAll(IntStream.range(0, size).mapToDouble(cost).toArray());
    scores.collect(false, 0);
    return scores;
  }

  /** Shows the control a stretch whose costs fall by so much in each generation. */
  private void observeStretch(double fall, IntToDoubleFunction cost) {
    for (int generation = 0; generation < 20; generation++) {
      double level = -fall * generation;
      control.observe(scores(SIZE, k -> level + cost.applyAsDouble(k)));
    }
  }

  private double[] utilitiesOf(double... costs) {
    Ranking ranking = new Ranking(new double[] {1, 0, -1});
    ranking.rank(costs);
    return control.select(ranking, costs).utilities();
  }

  @Test
  void fallingCostsNeedNoMeasurement() {
    observeStretch(1, k -> k);
    assertThat(control.due()).isEqualTo(Measurement.NONE);
  }

  @Test
  void aStallWithoutNoiseChangesNothing() {
    observeStretch(0, k -> k);
    assertThat(control.callsDue(SIZE)).isEqualTo(SIZE);
    assertThat(control.observeMeasurement(scores(SIZE, k -> 0), SIZE)).isEqualTo(1);
    assertThat(control.populationSize()).isEqualTo(SIZE);
    assertThat(control.sigmaRate()).isEqualTo(1);
  }

  @Test
  void symmetricNoiseGrowsAndWidensTheSearchAndKeepsRanks() {
    observeStretch(0, k -> k);
    assertThat(control.observeMeasurement(scores(SIZE, k -> k), SIZE)).isGreaterThan(2);
    assertThat(control.populationSize()).isEqualTo(15);
    assertThat(control.sigmaRate()).isLessThan(1);
    assertThat(utilitiesOf(0, 1, 100)).isEqualTo(utilitiesOf(0, 1, 2));
  }

  @Test
  void anOutlierCallsForManyRepeatsAndThenValuesCount() {
    observeStretch(1, k -> k == 0 ? 1000 : k);
    assertThat(control.callsDue(SIZE)).isEqualTo(100);
    control.observeMeasurement(scores(100, k -> k < 10 ? 1000 : 0), SIZE);
    double[] utilities = utilitiesOf(0, 1, 100);
    assertThat((utilities[0] - utilities[2]) / (utilities[0] - utilities[1]))
        .isCloseTo(100, within(1e-9));
  }

  @Test
  void valuesKeepTheirUnitBetweenGenerationsButAPenaltyIsClipped() {
    ValueScores values = new ValueScores();
    assertThat(values.of(new double[] {-1, 0, 1}, 10)).containsExactly(-1, 0, 1);
    assertThat(values.of(new double[] {-3, 0, 3}, 10)[2]).isGreaterThan(2);
    double[] scores = values.of(new double[] {0, 1, 2, 3, 1e9, Double.NaN}, 10);
    assertThat(scores[1] - scores[0]).isGreaterThan(0.1);
    assertThat(scores[5]).isPositive();
  }

  @Test
  void sharedNoiseSteersOnlyIfTheSeedDecidesWhoWins() {
    SharedNoise noise = new SharedNoise();
    noise.observeMean(new double[] {0, 10, 20});
    noise.observeNeighbour(new double[] {1, 12, 23});
    assertThat(noise.steersSearch()).isFalse();
    noise.observeNeighbour(new double[] {1, 9, 23});
    assertThat(noise.steersSearch()).isTrue();
    assertThat(noise.stepFactor()).isLessThan(1);
  }

  @Test
  void aStretchIsUnevenIfItsSpreadJumps() {
    Stretch even = new Stretch();
    Stretch uneven = new Stretch();
    for (int generation = 0; generation < 20; generation++) {
      even.add(Sample.of(0, 1, 2));
      uneven.add(generation % 2 == 0 ? Sample.of(0, 1, 2) : Sample.of(0, 5, 10));
    }
    assertThat(even.isUneven()).isFalse();
    assertThat(uneven.isUneven()).isTrue();
  }
}
