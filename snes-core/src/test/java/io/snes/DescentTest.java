package io.snes;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The quasi-Newton descent of the correlated mode, as a user meets it. */
class DescentTest {
  /** Too many variables for the whole Hessian, or for sampling to learn every correlation. */
  private static final int LARGE = 170;

  @TempDir Path folder;

  private static double optimum(int i) {
    return StrictMath.sin(i * i + 1.0);
  }

  /** Returns the summed loss of the errors after a low-pass filter, which couples them. */
  private static double filtered(double[] x, DoubleUnaryOperator loss) {
    double sum = 0;
    double y = 0;
    for (int i = 0; i < x.length; i++) {
      y = 0.9 * y + x[i] - optimum(i);
      sum += loss.applyAsDouble(y);
    }
    return sum;
  }

  private static double filter(double[] x) {
    return filtered(x, y -> y * y);
  }

  private static double softFilter(double[] x) {
    return filtered(x, y -> Math.sqrt(1 + y * y) - 1);
  }

  private static Snes.Builder search(int d) {
    return Snes.minimizing(new double[d]).seed(1).correlated();
  }

  private static Snes.Builder within(int perVariable, int d) {
    return search(d).target(1e-7).maxEvaluations((long) perVariable * d);
  }

  private static void assertSolved(Result result) {
    assertThat(result.stopReason()).as(result.toString()).isEqualTo(StopReason.TARGET_REACHED);
  }

  /** Returns whether each generation was a sample. */
  private static List<Boolean> samples(Snes.Builder search, Objective.WithTrial f) {
    List<Boolean> samples = new ArrayList<>();
    search.listener(progress -> samples.add(progress.isSample())).build().run(f);
    return samples;
  }

  @Test
  void independentVariablesTakeOneStep() {
    Snes.Builder search = Fixtures.ones(LARGE).correlated().target(1e-7).maxEvaluations(5 * LARGE);
    assertSolved(search.build().run(Fixtures.quadratic("ellipsoid", LARGE)));
  }

  @ParameterizedTest
  @CsvSource({"1, 25", "2, 25", "5, 22", "10, 20", "30, 25", "170, 75"})
  void aCoupledQuadraticTakesFewEvaluationsPerVariable(int d, int perVariable) {
    assertSolved(within(perVariable, d).build().run(DescentTest::filter));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 400})
  void anyPopulationSizeWillDo(int size) {
    Snes snes = search(8).populationSize(size).target(1e-7).maxGenerations(10 + 400 / size).build();
    assertSolved(snes.run(DescentTest::filter));
  }

  @Test
  void itMaximises() {
    Snes.Builder search = Snes.maximizing(new double[10]).seed(1).correlated().target(-1e-7);
    assertSolved(search.maxEvaluations(200).build().run(x -> -filter(x)));
  }

  @Test
  void valuesMayBeFloatsOrPrintedOrALittleOff() {
    List<DoubleUnaryOperator> errors =
        List.of(
            f -> (float) f,
            f -> new BigDecimal(f).round(new MathContext(6)).doubleValue(),
            f -> f * (1 + 1e-7 * new Random(Double.doubleToLongBits(f) * 7919).nextDouble()));
    for (DoubleUnaryOperator error : errors) {
      assertSolved(within(100, 60).build().run(x -> error.applyAsDouble(filter(x))));
    }
  }

  @Test
  void pointsMayBeRoundedToFloats() {
    Result result = within(80, LARGE).build().runFloats(x -> filter(Routes.widen(x)));
    assertSolved(result);
  }

  @Test
  void anOptimumOnManyBoundsIsFound() {
    double[] lower = new double[LARGE];
    Arrays.setAll(lower, i -> i % 2 == 0 ? optimum(i) : -9);
    Snes.Builder search = Snes.minimizing(filled(LARGE, 2)).bounds(lower, filled(LARGE, 2));
    Objective pressed =
        x -> {
          double cost = filter(x);
          for (int i = 0; i < LARGE; i++) {
            if (x[i] < lower[i] || x[i] > 2) {
              throw new AssertionError("x[" + i + "] is " + x[i]);
            }
            cost += i % 2 == 0 ? 5 * (x[i] - lower[i]) : 0;
          }
          return cost;
        };
    assertSolved(
        search.seed(1).correlated().target(1e-7).maxEvaluations(80 * LARGE).build().run(pressed));
  }

  @Test
  void itStepsInLogarithmsOnALogScale() {
    Snes.Builder search = Snes.minimizing(filled(10, 1e-9)).logScale(Routes.firstCoordinates(10));
    Objective inLogs = x -> filter(Arrays.stream(x).map(v -> StrictMath.log(1e9 * v)).toArray());
    assertSolved(search.seed(1).correlated().target(1e-7).maxEvaluations(200).build().run(inLogs));
  }

  @Test
  void integersAreHeldStillAndYetFound() {
    Objective mixed =
        x -> {
          assertThat(x[10]).isEqualTo(Math.rint(x[10]));
          double[] shifted = IntStream.range(0, 10).mapToDouble(i -> x[i] - x[10] / 10).toArray();
          return filter(shifted) + (x[10] - 4) * (x[10] - 4);
        };
    assertSolved(within(200, 11).integers(10).build().run(mixed));
  }

  @ParameterizedTest
  @CsvSource({"10, 60", "170, 150"})
  void lostCallsAreMadeAgain(int d, int perVariable) {
    Random random = new Random(1);
    Objective lossy = x -> random.nextInt(5) == 0 ? Double.NaN : filter(x);
    assertSolved(within(perVariable, d).build().run(lossy));
  }

  @Test
  void aLineSearchStaysWhereThereAreValues() {
    Objective walled = x -> filter(x) > 2 * filter(new double[60]) ? Double.NaN : filter(x);
    assertSolved(within(100, 60).sigma(0.05).build().run(walled));
  }

  @Test
  void itStaysOutUnderNoiseAndConstraints() {
    Supplier<Snes.Builder> search = () -> search(10).maxGenerations(20);
    assertThat(samples(search.get(), (x, trial) -> filter(x))).contains(false);
    assertThat(samples(search.get().noisy(), (x, trial) -> filter(x))).containsOnly(true);
    assertThat(samples(search.get(), (x, trial) -> filter(x) + trial.seed() % 2))
        .containsOnly(true);
    Objective.WithTrial constrained =
        (x, trial) -> {
          trial.requireAtMost(x[0], 0);
          return filter(x);
        };
    assertThat(samples(search.get(), constrained)).containsOnly(true);
  }

  @Test
  void aBudgetOfTwoGradientsIsAllSampled() {
    Snes.Builder search = search(LARGE).maxEvaluations(2 * LARGE);
    assertThat(samples(search, (x, trial) -> filter(x))).containsOnly(true);
  }

  @Test
  void kinksRipplesAndNoiseGetFewProbes() {
    Random random = new Random(1);
    List<Objective> rough =
        List.of(
            x -> filtered(x, Math::abs),
            x -> Fixtures.rastrigin(Arrays.stream(x).map(v -> 5 * v - 7).toArray()),
            x -> filter(x) + random.nextGaussian());
    for (Objective f : rough) {
      List<Boolean> samples = samples(search(LARGE).maxGenerations(1500), (x, t) -> f.evaluate(x));
      assertThat(samples.stream().filter(sample -> !sample).count()).isLessThan(1500 / 5);
    }
  }

  @Test
  void aSearchWithoutATargetEndsByItself() {
    Result result = search(60).maxEvaluations(30_000).build().run(x -> 1 + filter(x));
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.value()).isLessThan(1 + 1e-12);
  }

  @ParameterizedTest
  @CsvSource({"10, 40", "170, 90"})
  void resultsMayComeInAnyOrder(int d, int perVariable) {
    Snes snes = within(perVariable, d).asynchronous(8).build();
    Random random = new Random(1);
    List<Trial> open = new ArrayList<>();
    while (snes.stopReason().isEmpty()) {
      open.add(snes.askOne());
      if (open.size() == 8) {
        Trial trial = open.remove(random.nextInt(8));
        snes.tell(trial, filter(trial.point()));
      }
    }
    assertSolved(snes.result());
  }

  @Test
  void ripplesInAFewVariablesDoNotTrapTheSearch() {
    Objective rippled =
        x -> {
          double sum = 0;
          for (int i = 0; i < x.length; i++) {
            double error = x[i] - 2 * optimum(i);
            sum += error * error * (1.5 + (i % 10 == 0 ? StrictMath.sin(20 * error) / 8 : 0));
          }
          return sum;
        };
    for (int seed = 1; seed <= 3; seed++) {
      assertSolved(within(100, LARGE).seed(seed).build().run(rippled));
    }
  }

  @Test
  void aWholeGradientStaysWithinTheBudget() {
    Snes snes = search(LARGE).asynchronous(8).maxEvaluations(3 * LARGE).build();
    assertThat(Fixtures.loop(snes, DescentTest::filter).evaluations())
        .isLessThanOrEqualTo(3 * LARGE);
  }

  @Test
  void everyRouteGivesTheSameBits() throws IOException {
    Routes.assertAllAgree(
        () -> search(60).bounds(filled(60, -0.5), filled(60, 3)).maxEvaluations(4000),
        (x, trial) -> softFilter(x),
        folder);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 12})
  void aSaveBeforeAndAfterEveryAskChangesNoBit(int d) throws IOException {
    Path file = folder.resolve("search.snes");
    Snes resumed = search(d).build();
    for (int generation = 0; generation < 100; generation++) {
      resumed.save(file);
      resumed = Snes.resuming(file).build();
      double[] values = Fixtures.evaluate(resumed.ask(), DescentTest::softFilter);
      resumed.save(file);
      resumed = Snes.resuming(file).build();
      resumed.tell(values);
    }
    Snes unbroken = Fixtures.steps(search(d).build(), 100, DescentTest::softFilter);
    assertThat(stateOf(resumed)).isEqualTo(stateOf(unbroken));
  }
}
