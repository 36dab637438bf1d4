package io.snes;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.stateOf;
import static io.snes.Routes.firstCoordinates;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.snes.Routes.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Variables that pick one of several options, with no order between those. */
class ChoicesTest {
  @TempDir Path folder;

  /** Returns a search whose first coordinates are choices, and whose others lie in [-5, 5]. */
  private static Snes.Builder search(int choices, int options, int reals) {
    double[] lower = filled(choices + reals, -5);
    double[] upper = filled(choices + reals, 5);
    Arrays.fill(lower, 0, choices, 0);
    Arrays.fill(upper, 0, choices, options - 1);
    return Snes.minimizing(new double[choices + reals])
        .bounds(lower, upper)
        .choices(firstCoordinates(choices))
        .sigma(1.5);
  }

  /** Counts the choices that differ from hidden options, and adds a sphere around 1. */
  private static Objective needles(int choices, int options, long seed) {
    int[] right = new SplittableRandom(seed).ints(choices, 0, options).toArray();
    return x -> {
      double sum = 0;
      for (int i = 0; i < x.length; i++) {
        sum += i < choices ? (x[i] == right[i] ? 0 : 1) : (x[i] - 1) * (x[i] - 1);
      }
      return sum;
    };
  }

  /** Option 2 is the best, but only near its own setting, which is far from the start. */
  private static double ownSettings(double[] x) {
    double[] floors = {0.3, 0.5, 0, 0.4};
    double[] settings = {0, 0.5, 3.5, -1};
    double offset = x[1] - settings[(int) x[0]];
    return floors[(int) x[0]] + offset * offset + x[2] * x[2] + Math.abs(x[3] - 1);
  }

  private static long countSeeds(int seeds, IntPredicate succeeds) {
    return IntStream.range(0, seeds).filter(succeeds).count();
  }

  @ParameterizedTest
  @EnumSource
  void eightChoicesOfSixWithFourRealsAreSolvedWithin2000Evaluations(Mode mode) {
    for (int seed = 0; seed < 10; seed++) {
      Snes snes = mode.of(search(8, 6, 4)).seed(seed).target(1e-6).maxEvaluations(2000).build();
      assertThat(snes.run(needles(8, 6, seed)).stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    }
  }

  @Test
  void theFirstGenerationHasEveryOptionEquallyOften() {
    Population first = search(2, 4, 1).sigma(1e-3).populationSize(12).seed(1).build().ask();
    int[][] counts = new int[2][4];
    for (int k = 0; k < first.size(); k++) {
      counts[0][(int) first.candidate(k)[0]]++;
      counts[1][(int) first.candidate(k)[1]]++;
    }
    assertThat(counts).isDeepEqualTo(new int[][] {{3, 3, 3, 3}, {3, 3, 3, 3}});
  }

  @Test
  void theOrderOfTheOptionsDoesNotMatter() {
    double[] meanCalls = new double[5];
    for (int right = 1; right < meanCalls.length; right++) {
      int option = right;
      for (int seed = 0; seed < 50; seed++) {
        Snes snes = search(6, 5, 0).seed(seed).target(0).build();
        Result result = snes.run(x -> Arrays.stream(x).filter(v -> v != option).count());
        meanCalls[right] += result.evaluations() / 50.0;
      }
      assertThat(meanCalls[right] / meanCalls[1]).isCloseTo(1, within(0.2));
    }
  }

  @Test
  void noOptionBecomesImpossible() {
    Snes snes = search(1, 5, 1).seed(1).noisy().maxEvaluations(3000).build();
    Set<Double> late = new HashSet<>();
    Random noise = new Random(1);
    snes.run(
        x -> {
          if (snes.generation() > 30) {
            late.add(x[0]);
          }
          return (x[0] == 3 ? 0 : 10) + x[1] * x[1] + noise.nextGaussian();
        });
    assertThat(snes.mean()[0]).isEqualTo(3);
    assertThat(late).containsExactlyInAnyOrder(0.0, 1.0, 2.0, 3.0, 4.0);
  }

  @Test
  void anOptionDoesNotWinByBeingNoisier() {
    IntPredicate findsQuietOption =
        seed -> {
          Random noise = new Random(seed);
          Objective f =
              x -> x[1] * x[1] + (x[0] == 2 ? 0 : 1) + (x[0] == 0 ? 5 : 1) * noise.nextGaussian();
          return search(1, 3, 1).noisy().seed(seed).maxEvaluations(2000).build().run(f).point()[0]
              == 2;
        };
    assertThat(countSeeds(20, findsQuietOption)).isGreaterThanOrEqualTo(17);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void anEndingIsCheckedAgainstEveryOption(int reals) {
    for (int seed = 0; seed < 3; seed++) {
      Result result = search(1, 1000, reals).seed(seed).build().run(needles(1, 1000, seed));
      assertThat(result.value()).isLessThan(1e-12);
    }
  }

  @Test
  void choicesAloneConverge() {
    Result result = search(10, 3, 0).correlated().seed(1).build().run(needles(10, 3, 1));
    assertThat(result.value()).isZero();
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
  }

  @Test
  void choicesThatDoNotMatterKeepNoSearchFromConverging() {
    Result result = search(5, 4, 2).seed(1).build().run(x -> x[5] * x[5] + Math.abs(x[6] - 1));
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
  }

  @Test
  void choicesThatDoNotMatterCostALargeSearchLittle() {
    Objective f = x -> Arrays.stream(x, 10, 110).map(v -> (v - 1) * (v - 1)).sum();
    Snes snes =
        search(10, 4, 100).accelerated().seed(1).target(1e-8).maxEvaluations(10_000).build();
    assertThat(snes.run(f).stopReason()).isEqualTo(StopReason.TARGET_REACHED);
  }

  @ParameterizedTest
  @EnumSource
  void anOptionWhoseBestSettingsDifferGetsAFairTry(Mode mode) {
    for (Snes.Builder builder : List.of(search(1, 4, 3), search(1, 4, 3).asynchronous(1))) {
      mode.of(builder).maxEvaluations(1000);
      IntPredicate finds = s -> builder.seed(s).build().run(ChoicesTest::ownSettings).value() < 0.3;
      assertThat(countSeeds(20, finds)).isGreaterThanOrEqualTo(19);
    }
  }

  private static double noisyOwnSettings(double[] x, Trial trial) {
    return ownSettings(x)
        + 0.02 * new SplittableRandom(trial.seed() + trial.index()).nextGaussian();
  }

  @Test
  void anOptionGetsAFairTryUnderNoise() {
    for (Snes.Builder builder : List.of(search(1, 4, 3), search(1, 4, 3).asynchronous(1))) {
      builder.noisy().maxEvaluations(1500);
      IntPredicate finds =
          s -> builder.seed(s).build().run(ChoicesTest::noisyOwnSettings).point()[0] == 2;
      assertThat(countSeeds(20, finds)).isGreaterThanOrEqualTo(16);
    }
  }

  @Test
  void aNoisySearchResumesExactlyAfterAnyGeneration() throws IOException {
    Snes.Builder builder = search(1, 4, 3).noisy().seed(1).maxEvaluations(1000);
    Snes whole = builder.build();
    whole.run(ChoicesTest::noisyOwnSettings);
    Path file = folder.resolve("search.snes");
    Snes broken = builder.listener(progress -> false).build();
    while (broken.run(ChoicesTest::noisyOwnSettings).stopReason() == StopReason.CANCELLED) {
      broken.save(file);
      broken = Snes.resuming(file).listener(progress -> false).build();
    }
    broken.run(ChoicesTest::noisyOwnSettings); // A cancelled run leaves out the final estimate.
    assertThat(whole.mean()[0]).isEqualTo(2);
    assertThat(stateOf(broken)).isEqualTo(stateOf(whole));
  }

  @Test
  void anOptionThatNeedsOtherSettingsToBeFeasibleGetsAFairTry() {
    double[] strength = {4, 3, 1};
    double[] price = {5, 4, 1};
    Objective.WithTrial beam =
        (x, trial) -> {
          trial.requireAtLeast(strength[(int) x[0]] * x[1], 4);
          return price[(int) x[0]] * Math.abs(x[1]) + x[2] * x[2];
        };
    for (int seed = 0; seed < 10; seed++) {
      Snes snes = search(1, 3, 2).correlated().seed(seed).maxEvaluations(2000).build();
      assertThat(snes.run(beam).value()).isCloseTo(4, within(1e-3));
    }
  }

  @Test
  void aStartThatBeatsTheCandidatesHasItsOptionsFavoured() {
    Objective f = x -> Arrays.stream(x, 1, 20).filter(v -> v != 0).count() + (x[0] == 2 ? 0 : 1);
    IntPredicate solved =
        s -> search(20, 4, 0).seed(s).maxEvaluations(200).build().run(f).value() == 0;
    assertThat(countSeeds(20, solved)).isGreaterThanOrEqualTo(17);
  }

  @Test
  void aKnownPointThatIsGoodHasItsOptionsFavoured() {
    double[] known = filled(22, 1);
    Objective f = x -> Arrays.stream(x).map(v -> Math.min(1, Math.abs(v - 1))).sum();
    Snes snes = search(20, 4, 2).seed(1).maxGenerations(3).build();
    snes.tell(snes.trialAt(known), f.evaluate(known));
    snes.run(f);
    assertThat(Arrays.copyOf(snes.mean(), 20)).containsOnly(1);
  }

  @Test
  void lateResultsInAnyOrderSolveIt() {
    Snes snes = search(8, 6, 4).correlated().asynchronous(8).seed(1).target(1e-6).build();
    Objective f = needles(8, 6, 1);
    List<Trial> open = new ArrayList<>();
    Random order = new Random(1);
    while (snes.stopReason().isEmpty()) {
      open.add(snes.askOne());
      if (open.size() == 8) {
        Trial trial = open.remove(order.nextInt(8));
        snes.tell(trial, f.evaluate(trial.point()));
      }
    }
    assertThat(snes.result().stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(snes.result().evaluations()).isLessThan(2000);
  }

  // A choice from -2 to 1, a fixed one, an integer, a log scale, a choice from 7 to 9, and a real.

  private static Snes.Builder everyKind(Mode mode) {
    return mode.of(Snes.minimizing(new double[] {0, 4, 3, 1, 7.2, 0}))
        .bounds(new double[] {-2.5, 4, 0, 1e-3, 7, -4}, new double[] {1, 4, 9, 10, 9, 4})
        .choices(4, 1)
        .choices(0)
        .integers(2)
        .logScale(3)
        .seed(3);
  }

  private static double costOfEveryKind(double[] x, Trial trial) {
    if (!Set.of(-2.0, -1.0, 0.0, 1.0).contains(x[0]) || x[1] != 4 || x[4] % 1 != 0) {
      throw new AssertionError(Arrays.toString(x));
    }
    trial.requireAtLeast(x[5], 0.5);
    double ordered = Math.abs(x[2] - 6) + Math.abs(StrictMath.log(x[3] / 0.125)) + x[5] * x[5];
    return (x[0] == -1 ? 0 : 1) + (x[4] == 9 ? 0 : 1) + ordered;
  }

  @ParameterizedTest
  @EnumSource
  void everyRouteGivesTheSameBits(Mode mode) throws IOException {
    Supplier<Snes.Builder> search = () -> everyKind(mode).restarts(1).maxEvaluations(3000);
    Routes.assertAllAgree(search, ChoicesTest::costOfEveryKind, folder);
  }

  @ParameterizedTest
  @EnumSource
  void floatsFindTheOptimumAmongEveryKindOfVariable(Mode mode) {
    Snes snes = everyKind(mode).maxEvaluations(3000).build();
    Result result = snes.runFloats((x, trial) -> costOfEveryKind(Routes.widen(x), trial));
    assertThat(result.point())
        .containsExactly(new double[] {-1, 4, 6, 0.125, 9, 0.5}, within(0.01));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSearchResumesExactlyFromBetweenAnyAskAndTell(boolean asynchronous) throws IOException {
    Snes.Builder builder = search(1, 4, 3).seed(2).maxEvaluations(asynchronous ? 120 : 1000);
    if (asynchronous) {
      builder.asynchronous(1);
    }
    Snes whole = builder.build();
    Snes broken = builder.build();
    Path file = folder.resolve("search.snes");
    while (whole.stopReason().isEmpty()) {
      if (asynchronous) {
        whole.askOne();
        broken.askOne();
      } else {
        whole.ask();
        broken.ask();
      }
      broken.save(file);
      broken = Snes.resuming(file).build();
      for (Snes snes : List.of(whole, broken)) {
        if (asynchronous) {
          Trial trial = snes.openTrials().get(0);
          snes.tell(trial, ownSettings(trial.point()));
        } else {
          snes.tell(Fixtures.evaluate(snes.ask(), ChoicesTest::ownSettings));
        }
      }
    }
    assertThat(stateOf(broken)).isEqualTo(stateOf(whole));
    assertThatIllegalStateException().isThrownBy(() -> Snes.resuming(file).choices(1));
  }

  @Test
  void nonsenseIsRefusedWithTheReason() {
    assertRefused(
        () -> Snes.minimizing(new double[2]).choices(1),
        "1 is a choice, so it needs finite bounds");
    assertRefused(() -> between(1, Double.POSITIVE_INFINITY), "finite bounds");
    assertRefused(() -> between(1, 3).logScale(0), "cannot be on a log scale");
    assertRefused(() -> between(1, 3).integers(0), "both an integer and a choice");
    assertRefused(() -> search(0, 1, 1).integers(0).choices(0), "both an integer and a choice");
    assertRefused(() -> between(1, 1e6), "at most 10000 whole numbers, not 1000000");
    assertRefused(() -> between(1.2, 1.8), "must hold a whole number");
    assertRefused(() -> between(1, 3).choices(0), "choices names coordinate 0 twice");
    assertRefused(() -> between(1, 3).choices(1), "a coordinate of choices");
  }

  private static Snes.Builder between(double lower, double upper) {
    return Snes.minimizing(new double[] {lower})
        .bounds(new double[] {lower}, new double[] {upper})
        .choices(0);
  }

  private static void assertRefused(Supplier<Snes.Builder> builder, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.get().build())
        .withMessageContaining(reason);
  }
}
