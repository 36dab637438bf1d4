package io.snes.stopping.probes;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Objective;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.distribution.Probes;
import io.snes.space.Domain;
import io.snes.stopping.Lengths;
import io.snes.stopping.StopSettings;
import io.snes.stopping.probes.ProbeResult.Plain;
import io.snes.stopping.probes.ProbeResult.RanOff;
import io.snes.stopping.probes.ProbeResult.WayDown;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Each probe at a given point, in two variables that started at 1 with a sigma of 1. */
class ProbesTest {
  private static final int SIZE = 6;

  private Domain domain = Domain.around(new double[] {1, 1});
  private final List<double[]> tried = new ArrayList<>();

  private ProbeResult probe(BiFunction<Lengths, Anchor, Probe> kind, Objective f, double... point) {
    Distribution distribution = new Distribution(domain, Mode.CLASSIC);
    distribution.moveTo(point, i -> 1e-12);
    Lengths lengths = new Lengths(distribution);
    double cost = f.evaluate(point);
    Probe probe = kind.apply(lengths, new Anchor(point, cost, StopSettings.DEFAULT.margin(cost)));
    while (true) {
      ProbeResult result = probe.observe(finish(new Round(probe.steps(), false), lengths, f));
      if (result != null) {
        return result;
      }
    }
  }

  private double[] finish(Round round, Lengths lengths, Objective f) {
    while (!round.isDone()) {
      Probes population = round.population(SIZE, lengths);
      double[] costs = new double[population.size()];
      for (int k = 0; k < costs.length; k++) {
        double[] x = new double[2];
        population.copyTo(k, x);
        tried.add(x);
        costs[k] = f.evaluate(x);
      }
      round.observe(costs);
    }
    return round.costs();
  }

  private static Objective bowlAround(double a, double b) {
    return x -> (x[0] - a) * (x[0] - a) + (x[1] - b) * (x[1] - b);
  }

  @Nested
  class ZeroProbeTest {
    private ProbeResult nearZero(Objective f) {
      return probe((lengths, anchor) -> new ZeroProbe(lengths, anchor, SIZE), f, 1e-12, 2);
    }

    @Test
    void triesZeroInTheTinyCoordinatesAlone() {
      assertThat(nearZero(bowlAround(0, 2))).isEqualTo(Plain.PASSED);
      assertThat(tried.get(0)).containsExactly(0, 2);
    }

    @Test
    void tellsZeroFromATinyOptimumAndFromAWall() {
      assertThat(nearZero(bowlAround(-1e-60, 2))).isEqualTo(Plain.NOT_ZERO);
      assertThat(nearZero(x -> x[0] > 0 ? x[0] : Double.NaN)).isEqualTo(Plain.NOT_ZERO);
    }
  }

  @Nested
  class IntegerProbeTest {
    @Test
    void triesEachStepSinglyAndThenTheGoodOnesTogether() {
      domain = domain.withIntegers(new int[] {0, 1});
      assertThat(probe(IntegerProbe::new, bowlAround(9, 0), 4, 4)).isEqualTo(Plain.BETTER_INTEGERS);
      assertThat(tried.subList(0, 4))
          .containsExactly(new double[][] {{3, 4}, {5, 4}, {4, 3}, {4, 5}});
      assertThat(tried.get(tried.size() - 1)).containsExactly(5, 3);
    }

    @Test
    void stepsByOneOnALogScaleAndKeepsToTheBounds() {
      domain =
          domain
              .withIntegers(new int[] {0, 1})
              .withLogScale(new int[] {0, 1})
              .withBounds(new double[] {1, 1}, new double[] {9, 900});
      assertThat(probe(IntegerProbe::new, bowlAround(1, 500), 1, 500)).isEqualTo(Plain.PASSED);
      assertThat(tried).containsOnly(new double[][] {{2, 500}, {1, 499}, {1, 501}});
    }
  }

  @Nested
  class AxisProbeTest {
    private ProbeResult alongAxes(Objective f) {
      return probe((lengths, anchor) -> new AxisProbe(lengths, anchor, 2), f, 3, 3);
    }

    @Test
    void measuresTheWayDownOfEachCoordinate() {
      WayDown down = (WayDown) alongAxes(bowlAround(3, 3.01));
      assertThat(down.steps().applyAsDouble(0)).isZero();
      assertThat(down.steps().applyAsDouble(1)).isBetween(0.002, 0.02);
    }

    @Test
    void aGainWithinAFewSigmasIsNoWayDown() {
      assertThat(alongAxes(bowlAround(3, 3 + 3e-12))).isEqualTo(Plain.PASSED);
    }

    @Test
    void anUnusedVariableOnALogScaleGoesNoFurtherThanABillionTimes() {
      domain = domain.withLogScale(new int[] {1});
      assertThat(alongAxes(x -> Math.abs(x[0] - 3))).isEqualTo(Plain.PASSED);
      assertThat(tried).allMatch(x -> x[1] > 1e-9 && x[1] < 1e10).anyMatch(x -> x[1] > 30);
    }
  }

  @Nested
  class LookBackProbeTest {
    private ProbeResult lookBack(Objective f, double first) {
      return probe((lengths, anchor) -> new LookBackProbe(lengths, anchor, 0), f, first, 1);
    }

    @Test
    void findsADipAtTheEdgeOfAPlateau() {
      assertThat(lookBack(x -> Math.abs(Math.exp(-x[0]) - 0.1), 1e40)).isInstanceOf(WayDown.class);
    }

    @Test
    void namesAVariableWhoseCostsLevelOffOnlyFarOut() {
      assertThat(lookBack(x -> 1 + 1 / Math.abs(x[0]), 1e40)).isEqualTo(new RanOff(List.of(0)));
    }

    @Test
    void passesAnUnusedVariableANearPlateauAFarMinimumAndAFarBound() {
      assertThat(lookBack(x -> 7, 1e40)).isEqualTo(Plain.PASSED);
      assertThat(lookBack(x -> Math.max(5 - x[0], 0), 1e40)).isEqualTo(Plain.PASSED);
      assertThat(lookBack(bowlAround(1e40, 1), 1e40)).isEqualTo(Plain.PASSED);
      domain = domain.withIntegers(new int[] {0}).withBounds(new double[2], new double[] {1e9, 9});
      assertThat(lookBack(x -> -x[0], 1e9)).isEqualTo(Plain.PASSED);
    }
  }

  @Nested
  class RoundTest {
    private double[] sixtySteps(boolean callsGetLost, Objective f) {
      Round round = new Round(Steps.along(domain.start(), i -> 0, new double[60]), callsGetLost);
      return finish(round, new Lengths(new Distribution(domain, Mode.CLASSIC)), f);
    }

    @Test
    void lostCallsAreMadeAgain() {
      Random random = new Random(1);
      assertThat(sixtySteps(true, x -> random.nextBoolean() ? Double.NaN : 7)).containsOnly(7);
    }

    @Test
    void aPointThatHasNoValueIsTriedTwice() {
      assertThat(sixtySteps(false, x -> Double.NaN)).containsOnly(Double.NaN);
      assertThat(tried).hasSize(120);
    }
  }
}
