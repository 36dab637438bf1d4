package io.snes.space;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoundsTest {
  private static final double OPEN = Double.POSITIVE_INFINITY;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void convergesOnACorner(boolean accelerated) {
    Supplier<Snes> search = () -> ones(3, accelerated).bounds(filled(3, 1), filled(3, 3)).build();
    assertThat(loop(search.get(), Fixtures::sphere).value()).isCloseTo(3, within(1e-8));
    assertThat(search.get().run(x -> -sphere(x)).value()).isCloseTo(-27, within(1e-8));
    Snes fromInside =
        Snes.minimizing(filled(3, 2)).bounds(filled(3, 1), filled(3, 3)).seed(1).build();
    assertThat(fromInside.run(Fixtures::sphere).value()).isCloseTo(3, within(1e-8));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void convergesWithHalfOfAThousandBoundsActive(boolean accelerated) {
    double[] lower = new double[1000];
    Arrays.setAll(lower, i -> i % 2 == 0 ? 0.5 : -3);
    Snes snes =
        ones(1000, accelerated)
            .bounds(lower, filled(1000, 3))
            .target(125 + 1e-6)
            .maxEvaluations(1_500_000)
            .build();
    assertThat(snes.run(Fixtures::sphere).stopReason()).isEqualTo(StopReason.TARGET_REACHED);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1e-200, 1",
    "-1e200, 1e200, 1e199",
    "1e9, 1.000001e9, 1",
    "-1e-9, 1e-9, 1e6",
    "0, 1e4, 1e-3"
  })
  void worksAtAnyWidthAndScale(double lower, double upper, double sigma) {
    double width = upper - lower;
    Snes snes =
        Snes.minimizing(filled(3, lower + width / 2))
            .sigma(sigma)
            .bounds(filled(3, lower), filled(3, upper))
            .seed(1)
            .build();
    double[] shares = {-0.5, 0.3, 1.5};
    Result result =
        snes.run(
            x ->
                IntStream.range(0, 3)
                    .mapToDouble(i -> Math.pow((x[i] - lower) / width - shares[i], 2))
                    .sum());
    assertThat(result.point())
        .containsExactly(new double[] {lower, lower + 0.3 * width, upper}, within(1e-6 * width));
  }

  @Test
  void vastBoundsCostNoPrecision() {
    Snes boxed = ones(5).bounds(filled(5, -Double.MAX_VALUE), filled(5, 1e30)).build();
    assertThat(stateOf(steps(boxed, 300, Fixtures::sphere)))
        .isEqualTo(stateOf(steps(ones(5).build(), 300, Fixtures::sphere)));
  }

  @Test
  void sidesMayBeOpenAndCoordinatesFixed() {
    Snes snes =
        ones(4)
            .bounds(new double[] {0.5, -OPEN, 1, -OPEN}, new double[] {OPEN, 2, 1, OPEN})
            .build();
    Result result = snes.run(x -> x[0] - x[1] + x[2] + x[3] * x[3]);
    assertThat(result.point()).containsExactly(new double[] {0.5, 2, 1, 0}, within(1e-7));
    assertThat(result.stopReason()).isEqualTo(StopReason.CONVERGED);
  }

  @Test
  void everyPointSeenIsInside() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int d = 1 + random.nextInt(20);
      double[] start =
          random.doubles(d).map(u -> (u - 0.5) * Math.pow(10, random.nextInt(-30, 4))).toArray();
      double[] lower = Arrays.stream(start).map(x -> x - distance(random)).toArray();
      double[] upper = Arrays.stream(start).map(x -> x + distance(random)).toArray();
      Consumer<double[]> checkInside =
          x ->
              assertThat(IntStream.range(0, d).allMatch(i -> x[i] >= lower[i] && x[i] <= upper[i]))
                  .isTrue();
      Objective f = x -> Arrays.stream(x).sum();
      Snes.Builder builder =
          Snes.minimizing(start)
              .bounds(lower, upper)
              .sigma(Math.pow(10, random.nextInt(-6, 9)))
              .seed(trial);
      Snes snes = (trial % 2 == 0 ? builder : builder.accelerated()).maxGenerations(30).build();

      Result result =
          snes.run(
              x -> {
                checkInside.accept(x);
                checkInside.accept(snes.mean());
                return f.evaluate(x);
              });

      checkInside.accept(result.point());
      assertThat(result.value()).isEqualTo(f.evaluate(result.point()));
    }
  }

  private static double distance(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> 0;
      case 1 -> OPEN;
      default -> Math.pow(10, random.nextInt(-20, 20));
    };
  }

  /** A population from bytes folds every block; the search's own skips those out of reach. */
  @Test
  void skippingTheFoldChangesNoCandidate() {
    Snes snes = ones(2).sigma(0.01).bounds(filled(2, -5), filled(2, 5)).build();
    for (int g = 0; g < 400; g++) {
      Population population = snes.ask();
      assertThat(Fixtures.evaluate(population, Arrays::hashCode))
          .isEqualTo(
              Fixtures.evaluate(Population.fromBytes(population.toBytes()), Arrays::hashCode));
      steps(snes, 1, x -> x[0] - x[1]);
    }
    assertThat(snes.mean()).containsExactly(new double[] {-5, 5}, within(1e-9));
  }

  /** As sigma shrinks, each block goes from folding everything to a list of some or of none. */
  @ParameterizedTest
  @CsvSource({"9, false", "41, true", "2300, true"})
  void foldingOnlyWhatIsWithinReachChangesNoCandidate(int d, boolean accelerated) {
    double[] lower = new double[d];
    double[] upper = new double[d];
    // From every third coordinate near a bound, by ever fewer, to none in the last block.
    Arrays.setAll(lower, i -> i < 2048 && i % (3 + i / 100) == 0 ? 0.7 + i * 1e-5 : -1.1);
    Arrays.setAll(upper, i -> i % 29 == 7 && i < 2048 ? 1.01 : 2.1 + i * 1e-3);
    Snes snes = ones(d, accelerated).sigma(0.15).bounds(lower, upper).build();
    float[] floats = new float[d];
    float[] expected = new float[d];
    for (int g = 0; g < 150; g++) {
      Population population = snes.ask();
      Population unlisted = Population.fromBytes(population.toBytes());
      assertThat(Fixtures.evaluate(population, Arrays::hashCode))
          .isEqualTo(Fixtures.evaluate(unlisted, Arrays::hashCode));
      population.copyTo(0, floats);
      unlisted.copyTo(0, expected);
      assertThat(floats).isEqualTo(expected);
      steps(snes, 1, Fixtures::sphere);
    }
  }

  @Test
  void floatsStayInsideABoundThatOnlyTheirRoundingReaches() {
    // The nearest float to the start is 0.699999988, a thousand sigmas away and below the bound.
    Snes snes =
        Snes.minimizing(filled(1, 0.7 + 1e-9))
            .sigma(1e-11)
            .bounds(filled(1, 0.7), filled(1, 2))
            .build();
    float[] x = new float[1];
    snes.ask().copyTo(0, x);
    assertThat(x).containsExactly(Math.nextUp(0.7f));
  }

  @Test
  void theMeanBeginsAtTheStart() {
    double[] start = {1, 1.01, 2, 2.99, 3};
    Snes snes = Snes.minimizing(start).bounds(filled(5, 1), filled(5, 3)).build();
    assertThat(snes.mean()).containsExactly(start, within(1e-15));
  }

  @Test
  void floatsStayInsideBoundsThatAreNoFloats() {
    Snes snes =
        Snes.minimizing(filled(2, 0.8)).bounds(filled(2, 0.7), filled(2, 1.1)).seed(1).build();
    Result result =
        snes.runFloats(
            x -> {
              assertThat((double) x[0]).isBetween(0.7, 1.1);
              assertThat((double) x[1]).isBetween(0.7, 1.1);
              return (double) x[0] - x[1];
            });
    assertThat(result.point()).containsExactly(Math.nextUp(0.7f), Math.nextDown(1.1f));
  }

  @Test
  void floatsAreRefusedWhereNoneFits() {
    Snes snes = Snes.minimizing(filled(1, 0.1)).bounds(filled(1, 0.1), filled(1, 0.1)).build();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snes.runFloats(x -> 0))
        .withMessageContaining("no float lies between lower[0] = 0.1");
    assertThat(snes.evaluations()).isZero();
  }
}
