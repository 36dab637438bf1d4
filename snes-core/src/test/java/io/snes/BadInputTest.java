package io.snes;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class BadInputTest {
  private static final double NAN = Double.NaN;
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private static void refused(String message, ThrowingCallable call) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageStartingWith(message);
  }

  @Test
  void starts() {
    refused("start.length is 0", () -> Snes.minimizing(new double[0]));
    refused("start[1] is NaN", () -> Snes.minimizing(new double[] {0, NAN}));
    refused("start[0] is Infinity", () -> Snes.maximizing(new double[] {INFINITY}));
  }

  @Test
  void sigmas() {
    for (double bad : new double[] {0, -1, NAN, INFINITY}) {
      refused("sigma is " + bad, () -> ones(2).sigma(bad));
      refused("sigma[1] is " + bad, () -> ones(2).sigma(new double[] {1, bad}));
    }
    refused("sigma.length is 1, but must be 2", () -> ones(2).sigma(new double[] {1}));
    refused(
        "sigma is 1.0, but must be large enough to change start[1]",
        () -> Snes.minimizing(new double[] {0, 1e20}).build());
    refused("min is -1.0", () -> ones(2).sigmaLimits(-1, 1));
    refused("max is 1.0", () -> ones(2).sigmaLimits(2, 1));
    refused(
        "sigma[0] is 1.0, but must be within sigmaLimits", () -> ones(2).sigmaLimits(2, 3).build());
  }

  @Test
  void bounds() {
    refused("lower.length is 3", () -> ones(2).bounds(filled(3, 0), filled(2, 2)));
    refused("upper.length is 1", () -> ones(2).bounds(filled(2, 0), filled(1, 2)));
    refused("upper[0] is NaN", () -> ones(2).bounds(filled(2, 0), filled(2, NAN)));
    refused(
        "lower[1] is 3.0, but must be at most upper[1], 2.0",
        () -> ones(2).bounds(new double[] {0, 3}, filled(2, 2)));
    refused(
        "start[0] is 1.0, but must be within its bounds [2.0, 3.0]",
        () -> ones(2).bounds(filled(2, 2), filled(2, 3)));
  }

  @Test
  void populationsRatesAndUtilities() {
    refused("populationSize is 1", () -> ones(2).populationSize(1));
    refused("meanLearningRate is NaN", () -> ones(2).meanLearningRate(NAN));
    refused("sigmaLearningRate is -0.1", () -> ones(2).sigmaLearningRate(-0.1));
    refused("utilities.length is 1", () -> ones(2).utilities(1));
    refused("utilities[1] is NaN", () -> ones(2).utilities(1, NAN));
    refused("utilities[2] is 0.5", () -> ones(2).utilities(1, 0, 0.5));
    refused("utilities[0] is 1.0", () -> ones(2).utilities(1, 1));
    refused(
        "utilities.length is 2, but must be 3",
        () -> ones(2).utilities(1, 0).populationSize(3).build());
  }

  @Test
  void limits() {
    refused("target is NaN", () -> ones(2).target(NAN));
    refused("maxEvaluations is 0", () -> ones(2).maxEvaluations(0));
    refused("maxGenerations is -1", () -> ones(2).maxGenerations(-1));
    refused("maxTime is PT-1S", () -> ones(2).maxTime(Duration.ofSeconds(-1)));
    refused("restarts is -1", () -> ones(2).restarts(-1));
    refused("threads is 0", () -> ones(2).threads(0));
    refused("patience is 0", () -> ones(2).patience(0));
    refused("stagnationWindow is 0", () -> ones(2).stagnationWindow(0));
    refused("sigmaTolerance is NaN", () -> ones(2).sigmaTolerance(NAN));
    refused("fitnessTolerance is -1.0", () -> ones(2).fitnessTolerance(-1));
    refused("heuristics[0] is MAX_TIME", () -> ones(2).ignore(StopReason.MAX_TIME));
  }

  @Test
  void bytesThatAreNoPopulation() {
    byte[] bytes = ones(3).build().ask().toBytes();
    refused("bytes are not", () -> Population.fromBytes(Arrays.copyOf(bytes, bytes.length - 1)));
    refused("bytes are not", () -> Population.fromBytes(new byte[bytes.length]));
  }

  @Test
  void refusalsInALoopChangeNothing() {
    Snes snes = ones(10).build();
    assertThatIllegalStateException().isThrownBy(() -> snes.tell(new double[10]));
    Population population = snes.ask();
    assertThat(snes.ask()).isSameAs(population);
    refused("fitness.length is 9, but must be 10", () -> snes.tell(new double[9]));
    refused("k is 10", () -> population.candidate(10));
    refused("k is -1", () -> population.copyTo(-1, new float[10]));
    refused("into.length is 11", () -> population.copyTo(0, new double[11]));

    snes.tell(Fixtures.evaluate(population, Fixtures::sphere));

    assertThatIllegalStateException().isThrownBy(() -> snes.tell(new double[10]));
    assertThatIllegalStateException().isThrownBy(() -> population.candidate(0));
    assertThatIllegalStateException().isThrownBy(population::toBytes);
    assertThat(stateOf(snes)).isEqualTo(stateOf(steps(ones(10).build(), 1, Fixtures::sphere)));
  }

  @Test
  void aRefusedSettingLeavesTheBuilderAsItWas() {
    Snes.Builder builder = ones(2).sigma(0.5);
    refused("sigma[1]", () -> builder.sigma(new double[] {2, 0}));
    refused("start[0]", () -> builder.bounds(filled(2, 2), filled(2, 3)));
    assertThat(builder.build().sigma()).containsOnly(0.5);
  }

  @Test
  void anObjectiveCannotDriveItsOwnSearch() {
    Snes snes = ones(2).build();
    assertThatIllegalStateException().isThrownBy(() -> snes.run(x -> snes.ask().size()));
  }

  @Test
  void noArrayIsSharedWithTheCaller() {
    double[][] given = {filled(3, 1), filled(3, 2), filled(3, 0), filled(3, 9), {1, 0, -1}};
    Snes.Builder builder =
        Snes.minimizing(given[0])
            .sigma(given[1])
            .bounds(given[2], given[3])
            .utilities(given[4])
            .seed(1);
    List<Object> expected = stateOf(steps(builder.build(), 20, Fixtures::sphere));
    Arrays.stream(given).forEach(array -> Arrays.fill(array, NAN));
    Snes snes = builder.build();
    builder.seed(2).maxGenerations(1);
    Result early = steps(snes, 1, Fixtures::sphere).result();

    for (int g = 1; g < 20; g++) {
      double[] fitness = Fixtures.evaluate(snes.ask(), Fixtures::sphere);
      Arrays.fill(snes.ask().candidate(0), NAN);
      snes.tell(fitness);
      Stream.of(fitness, snes.mean(), snes.sigma(), snes.result().point())
          .forEach(array -> Arrays.fill(array, NAN));
    }

    assertThat(stateOf(snes)).isEqualTo(expected);
    assertThat(sphere(early.point())).isEqualTo(early.value()).isGreaterThan(snes.result().value());
  }

  @Test
  void eachSearchOfABuilderWithoutASeedGetsItsOwn() {
    Snes.Builder builder = Snes.minimizing(new double[1]);
    assertThat(builder.build().result().seed()).isNotEqualTo(builder.build().result().seed());
  }
}
