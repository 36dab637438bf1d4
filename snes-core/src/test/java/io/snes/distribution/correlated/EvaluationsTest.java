package io.snes.distribution.correlated;

import static io.snes.Fixtures.filled;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.distribution.Candidates;
import io.snes.distribution.Curves;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.distribution.Parallel;
import io.snes.distribution.Tuning;
import io.snes.ranking.Ranking;
import io.snes.space.Domain;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What sampling alone achieves in the correlated mode, with no descent, check or restart. */
class EvaluationsTest {
  private static final int BUDGET = 60_000;

  /** A distribution, and the loop that drives it. */
  private static final class Loop {
    private final Distribution distribution;
    private final Ranking ranking;
    private final double[] costs;
    private long generation;

    Loop(Domain domain, Mode mode, int size, long seed, boolean modelled) {
      distribution = new Distribution(domain, mode);
      costs = new double[size];
      Tuning tuning =
          new Tuning(seed, size, null, Double.NaN, Double.NaN, 1, 1e-300, 1e306, modelled, 1 << 24);
      ranking = new Ranking(distribution.tune(tuning));
    }

    Loop(Domain domain, Mode mode) {
      this(domain, mode, Curves.usualSize(domain.dimension()), 1, true);
    }

    /** Returns the evaluations so far, once a value is below the target or the budget is spent. */
    long reach(double target, Objective f) {
      double[] x = new double[distribution.dimension()];
      boolean reached = false;
      while (!reached && generation * costs.length < BUDGET) {
        Candidates candidates = distribution.sample(generation++, Fixtures.kernel(), Parallel.NONE);
        for (int k = 0; k < costs.length; k++) {
          candidates.copyTo(k, x);
          costs[k] = f.evaluate(x);
          reached |= costs[k] < target;
        }
        ranking.rank(costs);
        distribution.update(ranking, Parallel.NONE);
      }
      return generation * costs.length;
    }
  }

  private static Domain ones(int d) {
    return Domain.around(filled(d, 1));
  }

  private static double wall(double[] x) {
    double sum = 0;
    for (double v : x) {
      sum += v;
    }
    return Fixtures.sphere(x) + 1e3 * sum * sum;
  }

  private static double magnitudes(double[] x) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += (i + 1) * Math.abs(x[i]);
    }
    return sum;
  }

  /** The misfit of a ratio of cubics to a saturating curve. It is finite at infinity. */
  private static double rationalMisfit(double[] b) {
    double sum = 0;
    for (double x = 10; x < 850; x += 20) {
      double truth = ratio(new double[] {1, -0.1, 4e-3, -1e-6, -6e-3, 2.5e-4, -1e-7}, x);
      sum += (ratio(b, x) - truth) * (ratio(b, x) - truth);
    }
    return sum;
  }

  private static double ratio(double[] b, double x) {
    return (b[0] + x * (b[1] + x * (b[2] + x * b[3]))) / (1 + x * (b[4] + x * (b[5] + x * b[6])));
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 32})
  void theFitOfARationalFunctionDoesNotRunOff(int size) {
    double[] start = {10, -1, 0.05, -1e-5, -0.05, 1e-3, -1e-6};
    Domain domain =
        Domain.around(start).withSigma(Arrays.stream(start).map(b -> Math.abs(b) / 2).toArray());
    for (int seed = 1; seed <= 5; seed++) {
      Loop loop = new Loop(domain, Mode.correlated(7), size, seed, true);
      assertThat(loop.reach(1e-8, EvaluationsTest::rationalMisfit)).isLessThan(6000);
    }
  }

  @Test
  void aSigmaFarTooSmallStillGrowsQuickly() {
    Loop loop = new Loop(ones(10).withSigma(1e-6), Mode.correlated(10), 10, 1, false);
    assertThat(loop.reach(1, Fixtures::sphere)).isLessThan(600);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 10, 16})
  void aQuadraticTakesFewMoreEvaluationsThanItHasCoefficients(int d) {
    assertThat(new Loop(ones(d), Mode.correlated(d)).reach(1e-8, EvaluationsTest::wall))
        .isLessThan((d + 1) * (d + 2) + 30);
  }

  @Test
  void aModelThatDoesNotHelpCostsLittle() {
    double with = 0;
    double without = 0;
    for (int seed = 1; seed <= 4; seed++) {
      with +=
          new Loop(ones(20), Mode.correlated(20), 12, seed, true)
              .reach(1e-8, EvaluationsTest::magnitudes);
      without +=
          new Loop(ones(20), Mode.correlated(20), 12, seed, false)
              .reach(1e-8, EvaluationsTest::magnitudes);
    }
    assertThat(with / without).isLessThan(1.2);
  }

  @Test
  void anOptimumOnManyBoundsDoesNotWidenSigma() {
    Domain box = Domain.around(filled(60, 2)).withBounds(filled(60, 1), filled(60, 3));
    double accelerated = new Loop(box, Mode.ACCELERATED).reach(60 + 1e-6, Fixtures::sphere);
    assertThat(new Loop(box, Mode.correlated(60)).reach(60 + 1e-6, Fixtures::sphere) / accelerated)
        .isLessThan(1.25);
  }

  @ParameterizedTest
  @ValueSource(ints = {120, 300})
  void aLargeSearchIsAnAcceleratedOneWhileSigmaFalls(int d) {
    Loop accelerated = new Loop(ones(d), Mode.ACCELERATED);
    Loop correlated = new Loop(ones(d), Mode.correlated(d));
    accelerated.reach(1e-8, Fixtures::sphere);
    correlated.reach(1e-8, Fixtures::sphere);
    assertThat(correlated.distribution.centre()).isEqualTo(accelerated.distribution.centre());
  }

  @ParameterizedTest
  @CsvSource({"110, 110", "170, 16"})
  void aLargeSearchLearnsAWallOnceSigmaStalls(int d, int directions) {
    Loop loop = new Loop(ones(d), Mode.correlated(d, directions));
    assertThat(loop.reach(1e-8, EvaluationsTest::wall)).isLessThan(BUDGET);
    assertThat(loop.distribution.leastVariance()).isLessThan(1e-3);
  }

  @Test
  void directionsThatDoNotHelpCostLittleAndAreGivenUp() {
    Objective ellipsoid = Fixtures.quadratic("ellipsoid", 200);
    double accelerated = new Loop(ones(200), Mode.ACCELERATED).reach(1e-10, ellipsoid);
    Loop loop = new Loop(ones(200), Mode.correlated(200));
    assertThat(loop.reach(1e-10, ellipsoid) / accelerated).isLessThan(1.25).isNotEqualTo(1);
    assertThat(loop.distribution.leastVariance()).isEqualTo(1);
  }
}
