package io.snes.distribution;

import static io.snes.Fixtures.evaluate;
import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static io.snes.Fixtures.withoutDescents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.snes.ChildJvm;
import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.evaluation.OwnThreads;
import io.snes.ranking.Ranking;
import io.snes.space.Domain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.hipparchus.stat.correlation.PearsonsCorrelation;
import org.hipparchus.stat.descriptive.moment.StandardDeviation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The correlated mode, with all directions and with few. snes-bench tests its evaluations. */
class CorrelatedTest {
  @TempDir Path temp;

  /** A sphere with a steep wall across the diagonal. */
  private static double wall(double[] x) {
    double sum = 0;
    for (double v : x) {
      sum += v;
    }
    return Fixtures.sphere(x) + 1e4 * sum * sum;
  }

  /** Not smooth, so that no model solves it at once. */
  private static double trough(double[] x) {
    return Math.abs(x[0] + x[1]) / 100 + Math.abs(x[0] - x[1]) + Fixtures.sphere(x) / 1000;
  }

  /** Has a kink that runs through the start, where sigma stalls. */
  private static double crease(double[] x) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += i % 2 == 0 ? x[i] : -x[i];
    }
    return Fixtures.sphere(x) + 1e3 * Math.abs(sum);
  }

  /** A large search gets a population with which it begins to learn directions in generation 22. */
  private static Snes.Builder search(int d, int directions) {
    Snes.Builder search = ones(d).correlated(directions);
    return d > 1000 ? search.populationSize(d / 5 + 1) : search;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1, 6})
  void badDirectionsAreRefused(int directions) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ones(5).correlated(directions))
        .withMessageContaining("directions is " + directions)
        .withMessageContaining("from 1 to the number of variables, 5");
  }

  @Test
  void aMatrixThatCannotFitIsRefusedAtOnce() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ones(1_000_000).correlated(1_000_000).build())
        .withMessageContaining("-Xmx");
  }

  @Test
  void aMillionVariablesFitInAGigabyte() throws Exception {
    assertThat(ChildJvm.output(ChildJvm.command(List.of("-Xmx1g"), CorrelatedTest.class)))
        .endsWith("improved");
  }

  public static void main(String[] args) {
    Snes.Builder search = ones(1_000_000).sigma(1e-3).correlated().maxGenerations(2);
    System.out.println(search.build().run(Fixtures::sphere).value() < 1e6 ? "improved" : "stuck");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 1", "6, 1", "9, 2", "9, 9", "55, 55", "55, 3"})
  void learnsAWall(int d, int directions) {
    Snes search = ones(d).correlated(directions).target(1e-10).maxEvaluations(1500L * d).build();
    assertThat(search.run(CorrelatedTest::wall).stopReason()).isEqualTo(StopReason.TARGET_REACHED);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 6})
  void sigmaIsEachCoordinatesDeviation(int directions) {
    Snes snes =
        steps(withoutDescents(ones(6).correlated(directions).build()), 60, CorrelatedTest::trough);
    // A flat generation changes nothing, so these all come from one distribution.
    double[][] firsts = new double[4000][6];
    for (double[] first : firsts) {
      Population population = snes.ask();
      population.copyTo(1, first);
      snes.tell(filled(population.size(), Double.NaN));
    }
    for (int i = 0; i < 6; i++) {
      int coordinate = i;
      double[] values = Arrays.stream(firsts).mapToDouble(x -> x[coordinate]).toArray();
      assertThat(new StandardDeviation().evaluate(values) / snes.sigma()[i])
          .isCloseTo(1, within(0.05));
    }
    assertThat(new PearsonsCorrelation(firsts).getCorrelationMatrix().getEntry(0, 1))
        .isGreaterThan(0.5);
  }

  /** A checkpoint goes on with these bits on any JDK, so changing them changes its format. */
  @ParameterizedTest
  @CsvSource({"7, 7, -1216885327", "70, 70, -260142895", "1100, 4, 612765520"})
  void aSeedGivesOneTrajectory(int d, int directions, int hash) {
    Snes snes = steps(withoutDescents(search(d, directions).build()), 70, CorrelatedTest::crease);
    assertThat(Arrays.hashCode(snes.mean())).isEqualTo(hash);
  }

  @ParameterizedTest
  @CsvSource({"7, 7", "7, 2", "70, 70", "1100, 3"})
  void resumesBitForBit(int d, int directions) throws IOException {
    Snes.Builder builder = search(d, directions).bounds(filled(d, -9), filled(d, 30));
    Snes straight = steps(withoutDescents(builder.build()), 70, CorrelatedTest::crease);
    Snes resumed = withoutDescents(builder.build());
    for (int leg = 0; leg < 10; leg++) {
      steps(resumed, 7, CorrelatedTest::crease);
      if (leg % 2 == 0) {
        resumed.ask();
      }
      Path file = temp.resolve("leg" + leg);
      resumed.save(file);
      resumed = Snes.resuming(file).build();
    }
    assertThat(stateOf(resumed)).isEqualTo(stateOf(straight));
  }

  @ParameterizedTest
  @CsvSource({"7, 7", "7, 2", "1100, 3"})
  void candidatesAreTheSameAsBytesAndAsFloats(int d, int directions) {
    Snes.Builder builder = search(d, directions).bounds(filled(d, -2), filled(d, 4));
    Population population =
        steps(withoutDescents(builder.integers(1).build()), 40, CorrelatedTest::crease).ask();
    assertThat(evaluate(Population.fromBytes(population.toBytes()), Arrays::hashCode))
        .isEqualTo(evaluate(population, Arrays::hashCode));
    double[] doubles = new double[d];
    float[] floats = new float[d];
    for (int k = 0; k < population.size(); k++) {
      population.copyTo(k, doubles);
      population.copyTo(k, floats);
      for (int i = 0; i < d; i++) {
        assertThat(floats[i]).isEqualTo((float) doubles[i]).isBetween(-2f, 4f);
      }
    }
  }

  @Test
  void neitherThreadsNorMemoryChangeABit() {
    double[][] expected = lowRankRun(Long.MAX_VALUE, 1);
    assertThat(lowRankRun(0, 1)).isDeepEqualTo(expected);
    assertThat(lowRankRun(1_000_000, 3)).isDeepEqualTo(expected);
  }

  private static double[][] lowRankRun(long cacheBytes, int threads) {
    int d = 1100;
    Distribution distribution =
        new Distribution(Domain.around(filled(d, 1)), Mode.correlated(d, 3));
    double[] costs = new double[221];
    Ranking ranking =
        new Ranking(distribution.tune(MemoryModeTest.tuning(costs.length, cacheBytes)));
    double[] x = new double[d];
    try (OwnThreads team = new OwnThreads(threads)) {
      for (int g = 0; g < 40; g++) {
        Candidates candidates = distribution.sample(g, Fixtures.kernel(), team);
        for (int k = 0; k < costs.length; k++) {
          candidates.copyTo(k, x);
          costs[k] = crease(x);
        }
        ranking.rank(costs);
        distribution.update(ranking, team);
      }
    }
    assertThat(distribution.leastVariance()).as("directions are in use").isLessThan(1);
    return new double[][] {distribution.centre(), distribution.sigmas()};
  }

  @Test
  void staysFiniteWhateverTheValuesAndRates() {
    Random random = new Random(1);
    double[] awkward = {Double.NaN, Double.POSITIVE_INFINITY, 1e308, -1e308, 0, Double.MIN_VALUE};
    List<Objective> objectives =
        List.of(
            x -> x[0],
            x -> random.nextGaussian(),
            x -> -Fixtures.sphere(x),
            x -> Math.abs(x[0] - x[x.length - 1]),
            x -> random.nextBoolean() ? wall(x) : awkward[random.nextInt(awkward.length)]);
    for (int run = 0; run < 100; run++) {
      int d = random.nextInt(1, 9);
      Snes.Builder builder =
          Snes.minimizing(new double[d])
              .seed(run)
              .correlated(random.nextBoolean() ? d : random.nextInt(1, d + 1))
              .populationSize(random.nextInt(2, 30))
              .sigma(Math.pow(10, random.nextInt(-290, 305)));
      if (run % 3 == 0) {
        builder.meanLearningRate(Math.pow(10, random.nextInt(308)));
        builder.sigmaLearningRate(Math.pow(10, random.nextInt(309)));
      }
      Objective f = objectives.get(run % objectives.size());
      String name = "run " + run;
      Snes snes =
          steps(
              builder.build(),
              300,
              x -> {
                assertThat(Arrays.stream(x).allMatch(Double::isFinite)).as(name).isTrue();
                return f.evaluate(x);
              });
      assertThat(Arrays.stream(snes.sigma())).as(name).allMatch(s -> s > 0 && s < 1e307);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 2", "3, 3, 60", "8, 4, 16", "20, 4, 400", "55, 55, 110"})
  void anyPopulationNarrowsTooWideASigma(int d, int directions, int size) {
    Snes.Builder search = ones(d).sigma(100).correlated(directions).populationSize(size);
    assertThat(search.maxGenerations(300).target(1e-10).build().run(Fixtures::sphere).stopReason())
        .isEqualTo(StopReason.TARGET_REACHED);
  }

  @Test
  void mirroredPairsLeaveACrest() {
    Snes snes = Snes.minimizing(new double[3]).seed(1).correlated().build();
    steps(snes, 1, x -> -Math.abs(x[0]));
    assertThat(Math.abs(snes.mean()[0])).isPositive();
  }

  @Test
  void theModelIsBlindToTheScaleAndSignOfTheValues() {
    Snes low = ones(5).correlated().maxGenerations(8).build();
    Snes high = Snes.maximizing(filled(5, 1)).seed(1).correlated().maxGenerations(8).build();
    assertThat(high.run(x -> -0x1p-400 * wall(x)).point())
        .isEqualTo(low.run(CorrelatedTest::wall).point());
  }

  @Test
  void theModelDoesNotUndoAWallOfNaN() {
    Snes search =
        Snes.minimizing(filled(6, 2))
            .seed(1)
            .correlated()
            .target(1.5 + 1e-9)
            .maxEvaluations(20_000)
            .build();
    Result result = search.run(x -> Arrays.stream(x).sum() < 3 ? Double.NaN : Fixtures.sphere(x));
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
  }

  @Test
  void ignoredVariablesDoNotRunAway() {
    for (int seed = 0; seed < 5; seed++) {
      Snes search = ones(6).seed(seed).correlated().target(1e-100).build();
      Result result = search.run(x -> Math.abs(x[0]) + Math.abs(x[1]));
      assertThat(result.point()).containsExactly(new double[6], within(1e5));
    }
  }
}
