package io.snes.stopping.criteria;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.space.Domain;
import io.snes.stopping.Lengths;
import io.snes.stopping.StopSettings;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Each criterion on made-up generations, in one variable that started at 1 with a sigma of 1. */
class CriteriaTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final int NEVER = -1;
  private static final int PATIENCE = 50;
  private static final int WINDOW = 20;

  private StopSettings settings = new StopSettings(0x1p-54, 0x1p-51, 0, PATIENCE, WINDOW, Set.of());
  private double mean = 3;
  private IntToDoubleFunction sigma = generation -> 1;
  private boolean mayBeZero = true;

  /** Returns the generation, counted from 1, after which a criterion is first met. */
  private int firesAt(Criterion criterion, IntFunction<GenerationCosts> generations) {
    Distribution distribution = new Distribution(Domain.around(new double[] {1}), Mode.CLASSIC);
    Snapshot now = new Snapshot(new Lengths(distribution), settings, new History(), mayBeZero);
    for (int g = 1; g <= 500; g++) {
      double width = sigma.applyAsDouble(g);
      distribution.moveTo(new double[] {mean}, i -> width);
      now.history().observe(generations.apply(g));
      criterion.observe(generations.apply(g), now);
      if (criterion.isMet(now)) {
        return g;
      }
    }
    return NEVER;
  }

  /** Costs whose lowest is a new best. */
  private static GenerationCosts gaining(double lowest, double highest) {
    return new GenerationCosts(8, lowest, highest, highest - lowest, lowest, lowest, true);
  }

  /** Costs in a search whose best is 1. */
  private static GenerationCosts costs(double lowest, double highest) {
    double gap = highest > lowest ? highest - lowest : INFINITY;
    return new GenerationCosts(
        8, lowest, highest, gap, Double.isNaN(lowest) ? INFINITY : lowest, 1, false);
  }

  private static GenerationCosts infeasible(double cost, boolean closer) {
    return new GenerationCosts(8, cost, cost, 1, INFINITY, Double.NaN, closer);
  }

  @Nested
  class DivergenceTest {
    @Test
    void firesOnAnInfinitelyGoodCostOrAtTheEndOfTheDoubles() {
      assertThat(firesAt(new Divergence(), g -> gaining(g < 3 ? -g : -INFINITY, 0))).isEqualTo(3);
      assertThat(firesAt(new Divergence(), g -> infeasible(-INFINITY, true))).isEqualTo(NEVER);
      mean = -1e308;
      assertThat(firesAt(new Divergence(), g -> gaining(-g, 0))).isEqualTo(16);
    }
  }

  @Nested
  class UnusableCostsTest {
    @Test
    void oneUsableCostRenewsThePatience() {
      assertThat(firesAt(new UnusableCosts(), g -> costs(g == 7 ? 2 : Double.NaN, Double.NaN)))
          .isEqualTo(7 + PATIENCE);
      assertThat(firesAt(new UnusableCosts(), g -> costs(INFINITY, INFINITY))).isEqualTo(PATIENCE);
    }
  }

  @Nested
  class SmallSigmaTest {
    private int halvings() {
      sigma = g -> Math.scalb(1.0, -g);
      return firesAt(new SmallSigma(), g -> costs(2, 3));
    }

    @Test
    void isRelativeToTheCoordinate() {
      mean = 4;
      assertThat(halvings()).isEqualTo(52);
    }

    @Test
    void atZeroIsRelativeToTheExtentUntilZeroIsRuledOut() {
      mean = 0x1p-100;
      assertThat(halvings()).isEqualTo(40);
      mayBeZero = false;
      assertThat(halvings()).isEqualTo(154);
    }

    @Test
    void ignoresAToleranceThatTheInitialSigmaMeets() {
      settings = new StopSettings(0x1p-10, 0x1p-51, 0, PATIENCE, WINDOW, Set.of());
      mean = 4;
      assertThat(halvings()).isEqualTo(8);
      mean = 0x1p20;
      assertThat(halvings()).isEqualTo(34);
    }
  }

  @Nested
  class NoGainTest {
    @Test
    void firesOnlyOnceSigmaIsTinyAndHasStoppedShrinking() {
      assertThat(firesAt(new NoGain(), g -> costs(2, 3))).isEqualTo(NEVER);
      sigma = g -> 1e-9 * Math.pow(0.9, g);
      assertThat(firesAt(new NoGain(), g -> costs(2, 3))).isEqualTo(NEVER);
      sigma = g -> 1e-9;
      assertThat(firesAt(new NoGain(), g -> costs(2, 3))).isEqualTo(1 + PATIENCE);
      assertThat(firesAt(new NoGain(), g -> gaining(-g, 0))).isEqualTo(NEVER);
    }

    @Test
    void waitsLongerWhereTheWindowIsLong() {
      settings = new StopSettings(0x1p-54, 0x1p-51, 0, PATIENCE, 500, Set.of());
      sigma = g -> 1e-9;
      assertThat(firesAt(new NoGain(), g -> costs(2, 3))).isEqualTo(1 + 5 * PATIENCE);
    }

    @Test
    void tiesWithTheBestNeedLessPatience() {
      sigma = g -> 1e-9;
      assertThat(firesAt(new NoGain(), g -> costs(1, 3))).isEqualTo(1 + PATIENCE / 5);
    }
  }

  @Nested
  class EqualCostsTest {
    @Test
    void costsThatBecameEqualGraduallyNeedLessPatience() {
      assertThat(firesAt(new EqualCosts(), g -> costs(1, g == 1 ? 2 : 1))).isEqualTo(1 + PATIENCE);
      assertThat(firesAt(new EqualCosts(), g -> costs(1, g == 1 ? 1 + 1e-14 : 1)))
          .isEqualTo(1 + PATIENCE / 5);
    }

    @Test
    void generationsMustAgreeWithEachOtherAndAPointMustBeFeasible() {
      assertThat(firesAt(new EqualCosts(), g -> costs(g, g))).isEqualTo(NEVER);
      assertThat(firesAt(new EqualCosts(), g -> infeasible(1, false))).isEqualTo(NEVER);
    }
  }

  @Nested
  class BelowResolutionTest {
    @Test
    void costsMustFirstHaveDifferedByMore() {
      settings = new StopSettings(0x1p-54, 0x1p-51, 0.1, PATIENCE, WINDOW, Set.of());
      assertThat(firesAt(new BelowResolution(), g -> costs(1, g == 5 ? 2 : 1.01))).isEqualTo(15);
      assertThat(firesAt(new BelowResolution(), g -> costs(1, 1.01))).isEqualTo(NEVER);
    }
  }

  @Nested
  class StagnationTest {
    @Test
    void takesThreeWindowsAfterTheLastProgress() {
      assertThat(firesAt(new Stagnation(), g -> costs(2, 3))).isEqualTo(4 * WINDOW);
      assertThat(firesAt(new Stagnation(), g -> infeasible(1, false))).isEqualTo(4 * WINDOW);
    }

    @Test
    void aLowerCostASmallerViolationOrASmallerSigmaIsProgress() {
      assertThat(firesAt(new Stagnation(), g -> gaining(-g, 0))).isEqualTo(NEVER);
      assertThat(firesAt(new Stagnation(), g -> infeasible(g, true))).isEqualTo(NEVER);
      sigma = g -> 1.0 / g;
      assertThat(firesAt(new Stagnation(), g -> costs(2, 3))).isEqualTo(NEVER);
    }
  }

  @Nested
  class WorseOptimumTest {
    @Test
    void costsThatDifferByRoundingAloneAreEnoughUnlessTheyGain() {
      assertThat(firesAt(new WorseOptimum(), g -> costs(1, 1 + 1e-13))).isEqualTo(PATIENCE / 5);
      assertThat(firesAt(new WorseOptimum(), g -> gaining(1, 1 + 1e-13))).isEqualTo(NEVER);
    }

    @Test
    void costsMustDifferFarLessThanTheyExceedTheBest() {
      assertThat(firesAt(new WorseOptimum(), g -> costs(2, 2 + 1e-5))).isEqualTo(PATIENCE / 5);
      assertThat(firesAt(new WorseOptimum(), g -> costs(2, 2.01))).isEqualTo(NEVER);
    }
  }

  @Nested
  class CrawlTest {
    @Test
    void isSteadyGainWithoutAShrinkingSigma() {
      Crawl crawl = new Crawl();
      assertThat(firesAt(crawl, g -> gaining(-g, 0))).isEqualTo(5 * WINDOW);
      assertThat(crawl.isDyingAway()).isFalse();
      assertThat(firesAt(new Crawl(), g -> costs(2, 3))).isEqualTo(NEVER);
      sigma = g -> Math.pow(0.98, g);
      assertThat(firesAt(new Crawl(), g -> gaining(-g, 0))).isEqualTo(NEVER);
    }

    @Test
    void diesAwayWhenItsGainsDo() {
      Crawl crawl = new Crawl();
      assertThat(firesAt(crawl, g -> gaining(Math.pow(0.9, g), 1))).isEqualTo(5 * WINDOW);
      assertThat(crawl.isDyingAway()).isTrue();
    }
  }
}
