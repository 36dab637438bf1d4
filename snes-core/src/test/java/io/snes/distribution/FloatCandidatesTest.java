package io.snes.distribution;

import static io.snes.Fixtures.filled;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import io.snes.Population;
import io.snes.Result;
import io.snes.Snes;
import io.snes.space.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Candidates that are formed in floats, from float copies of the mean and sigma. */
class FloatCandidatesTest {
  @ParameterizedTest
  @ValueSource(ints = {49, 1031, 20_000})
  void theyAreWithinTwoUlpsAtTheScaleOfTheMeanAndTheStep(int d) {
    Random random = new Random(d);
    double[] mean = random.doubles(d, -3, 3).toArray();
    double[] sigma = random.doubles(d, 0.01, 2).toArray();
    Population population = Snes.minimizing(mean).sigma(sigma).seed(1).build().ask();
    float[] floats = new float[d];
    population.copyTo(2, floats);
    double[] doubles = population.candidate(2);
    for (int i = 0; i < d; i++) {
      float scale = (float) (Math.abs(mean[i]) + Math.abs(doubles[i] - mean[i]));
      assertThat(Math.abs(floats[i] - (float) doubles[i])).isLessThanOrEqualTo(2 * Math.ulp(scale));
    }
  }

  @ParameterizedTest
  @CsvSource({"0.1, 1e-6", "0, 1e-40", "1e-44, 1e-45", "1e37, 1e37"})
  void aBlockForWhichFloatsDoNotSufficeIsRoundedFromDoubles(double oddMean, double oddSigma) {
    double[] mean = filled(2048, 0.1);
    double[] sigma = filled(2048, 0.3);
    mean[1500] = oddMean;
    sigma[1500] = oddSigma;
    Population population = Snes.minimizing(mean).sigma(sigma).seed(1).build().ask();
    float[] floats = new float[2048];
    population.copyTo(0, floats);
    double[] doubles = population.candidate(0);
    assertThat(IntStream.range(1024, 2048)).allMatch(i -> floats[i] == (float) doubles[i]);
    assertThat(IntStream.range(0, 1024)).anyMatch(i -> floats[i] != (float) doubles[i]);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 48, 49, 2100})
  void everyWayOfReadingThemGivesTheSameBits(int d) {
    Distribution distribution = new Distribution(Domain.around(filled(d, 0.1)), Mode.CLASSIC);
    distribution.tune(MemoryModeTest.tuning(8, 0));
    for (double sigma : new double[] {0.3, 0.7}) {
      distribution.setSigma(i -> sigma);
      Candidates candidates = distribution.sample(0, Fixtures.kernel(), Parallel.NONE);
      float[] floats = new float[d];
      float[][] bunch = new float[4][d];
      double[] widened = new double[d];
      double[] doubles = new double[d];
      candidates.copyBunchTo(4, bunch);
      candidates.copyTo(5, floats);
      candidates.copyRoundedTo(5, widened);
      candidates.copyTo(5, doubles);
      assertThat(bunch[1]).isEqualTo(floats);
      assertThat(IntStream.range(0, d))
          .allMatch(i -> widened[i] == floats[i] && Math.abs(floats[i] - doubles[i]) < 1e-6);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2, plain",
    "70, plain",
    "70, bounded",
    "70, log",
    "2, correlated",
    "200, correlated"
  })
  void theyStopAtTheLargestFloat(int d, String kind) {
    Snes.Builder builder = Snes.minimizing(filled(d, 3e38)).sigma(3e38).seed(1).maxGenerations(3);
    switch (kind) {
      case "bounded" -> builder.bounds(filled(d, -1e39), filled(d, 1e39));
      case "log" ->
          builder
              .logScale(0, 1)
              .sigma(IntStream.range(0, d).mapToDouble(i -> i < 2 ? 3 : 3e38).toArray());
      case "correlated" -> builder.correlated();
      default -> {}
    }
    List<Float> seen = new ArrayList<>();
    Result result =
        builder
            .build()
            .runFloats(
                x -> {
                  IntStream.range(0, d).forEach(i -> seen.add(x[i]));
                  return -(double) x[0] - x[1];
                });
    assertThat(seen).allMatch(Float::isFinite).contains(Float.MAX_VALUE);
    assertThat(Arrays.stream(result.point())).allMatch(x -> Math.abs(x) <= Float.MAX_VALUE);
    assertThat(result.value()).isEqualTo(-result.point()[0] - result.point()[1]);
  }

  @Test
  void anotherJvmFormsTheSameFloats() {
    Population population = Snes.minimizing(filled(1100, 0.1)).sigma(0.3).seed(1).build().ask();
    float[] here = new float[1100];
    float[] there = new float[1100];
    population.copyTo(3, here);
    Population.fromBytes(population.toBytes()).copyTo(3, there);
    assertThat(there).isEqualTo(here);
  }

  @Test
  void aSearchFindsTheLastDigit() {
    float[] optimum = new float[60];
    for (int i = 0; i < optimum.length; i++) {
      optimum[i] = 0.1f * (i + 1);
    }
    Result result =
        Snes.minimizing(filled(60, 1))
            .seed(1)
            .target(0)
            .build()
            .runFloats(
                x -> {
                  double sum = 0;
                  for (int i = 0; i < x.length; i++) {
                    sum += Math.pow(x[i] - optimum[i], 2);
                  }
                  return sum;
                });
    double[] expected = new double[60];
    Arrays.setAll(expected, i -> optimum[i]);
    assertThat(result.point()).isEqualTo(expected);
  }
}
