package io.snes.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.ranking.Evaluation;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests {@link Sample}, {@link Residuals} and {@link Estimate}. */
class StatisticsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private static Sample draw(int size, DoubleSupplier noise) {
    return Sample.of(DoubleStream.generate(noise).limit(size).toArray());
  }

  private double cauchy() {
    return StrictMath.tan(Math.PI * random.nextDouble());
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1e-200, 1e200})
  void aSampleLeavesNanOutAtAnyScale(double unit) {
    Sample sample = Sample.of(9 * unit, Double.NaN, unit, 2 * unit, 4 * unit);
    assertThat(sample.size()).isEqualTo(4);
    assertThat(sample.median() / unit).isCloseTo(3, within(1e-12));
    assertThat(sample.average() / unit).isCloseTo(4, within(1e-12));
    assertThat(sample.quartileRange() / unit).isCloseTo(3.5, within(1e-12));
    assertThat(sample.deviation() / unit).isCloseTo(Math.sqrt(38.0 / 3), within(1e-12));
  }

  @Test
  void onlyCauchyNoiseHasHeavyTails() {
    assertThat(draw(400, this::cauchy).hasHeavyTails()).isTrue();
    assertThat(draw(400, random::nextGaussian).hasHeavyTails()).isFalse();
    assertThat(draw(400, () -> StrictMath.exp(2 * random.nextGaussian())).hasHeavyTails())
        .isFalse();
    DoubleSupplier loss = () -> random.nextGaussian() + (random.nextInt(100) == 0 ? 1000 : 0);
    assertThat(draw(400, loss).hasHeavyTails()).isFalse();
    double[] jumps = {-50, 100, 0, 0, 0, 0, 0, 0, 0, 0};
    assertThat(draw(400, () -> random.nextGaussian() + jumps[random.nextInt(10)]).hasHeavyTails())
        .isFalse();
  }

  @Test
  void residualsShowSkewButNotHeavyTails() {
    assertThat(Residuals.NONE.plus(draw(500, random::nextExponential)).skewed()).isTrue();
    assertThat(Residuals.NONE.plus(draw(500, this::cauchy)).skewed()).isFalse();
  }

  @Test
  void residualsPoolRareLossesAndForgetNoiseThatHasShrunk() {
    Residuals losses = Residuals.NONE;
    for (int k = 0; k < 7; k++) {
      assertThat(losses.skewed()).isFalse();
      losses = losses.plus(Sample.of(1, 1, 1, 1, 101));
    }
    assertThat(losses.skewed()).isTrue();
    Residuals shrunk = Residuals.NONE.plus(Sample.of(-100, 0, 100)).plus(Sample.of(-1, 0, 1));
    assertThat(shrunk.largest()).isEqualTo(1);
  }

  @Test
  void anEstimateCountsALostCallButLeavesItOut() {
    Estimate estimate = new Estimate();
    estimate.add(new double[] {1, Double.NaN, 3});
    assertThat(estimate.calls()).isEqualTo(3);
    assertThat(estimate.cost()).isEqualTo(2);
    assertThat(estimate.standardError()).isCloseTo(1, within(1e-12));
    assertThat(estimate.couldGive(5)).isTrue();
    assertThat(estimate.couldGive(50)).isFalse();
  }

  @Test
  void constraintsAreJudgedByTheirAverageAndNotByAMajority() {
    assertThat(ofExcesses(1, 1, -3).isFeasible()).isTrue();
    assertThat(ofExcesses(-1, -1, 3).isFeasible()).isFalse();
    Estimate oneLeftOut = ofExcesses(-1, -1);
    Evaluation silent = new Evaluation();
    silent.complete(0, 1);
    oneLeftOut.addConstraints(new Evaluation[] {silent}, 1);
    assertThat(oneLeftOut.isFeasible()).isFalse();
  }

  private static Estimate ofExcesses(double... excesses) {
    Estimate estimate = new Estimate();
    for (double excess : excesses) {
      Evaluation call = new Evaluation();
      call.atMost(excess, 0);
      call.complete(0, 1);
      estimate.addConstraints(new Evaluation[] {call}, 1);
    }
    return estimate;
  }
}
