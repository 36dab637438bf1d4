package io.snes.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Snes;
import io.snes.kernel.Kernel;
import io.snes.ranking.Ranking;
import io.snes.space.Domain;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** One update through the whole optimiser, against other implementations. */
class OneGenerationTest {
  @ParameterizedTest(name = "{0}, d = {1}, lambda = {2}")
  @CsvFileSource(resources = "one-generation.csv", numLinesToSkip = 4, maxCharsPerColumn = 100_000)
  void matchesEvoTorch(
      String goal,
      int d,
      int size,
      String mean,
      String sigma,
      String noise,
      String fitness,
      String nextMean,
      String nextSigma) {
    Distribution distribution =
        new Distribution(Domain.around(numbers(mean)).withSigma(numbers(sigma)), Mode.CLASSIC);
    Ranking ranking = new Ranking(distribution.tune(MemoryModeTest.tuning(size, Long.MAX_VALUE)));

    assertThat(distribution.sample(0, kernelThatDraws(numbers(noise)), Parallel.NONE).dimension())
        .isEqualTo(d);
    ranking.rank(Arrays.stream(numbers(fitness)).map(f -> goal.equals("min") ? f : -f).toArray());
    distribution.update(ranking, Parallel.NONE);

    assertThat(distribution.centre()).containsExactly(numbers(nextMean), within(1e-6));
    assertThat(distribution.sigmas()).containsExactly(numbers(nextSigma), within(1e-6));
  }

  /** The rates are given as multiples of 1 over the scale of the utilities. */
  @ParameterizedTest
  @CsvSource({
    // d, lambda, utilities, their scale, the mean's rate, sigma's rate
    "1, 5, falling, 1, 0.7, 0.3",
    "5, 5, falling, 1, 0.7, 0.3",
    "600, 65, centred, 1, 1, 0.3",
    "2500, 130, winner, 1, 2.4, 1.4",
    "1024, 64, falling, 1, 2.4, 1.4",
    "17, 200000, falling, 1, 2.4, 1.4",
    "17, 200000, centred, 1, 1000, 500",
    "3, 1000000, level, 1, 1, 1",
    "1500, 20, centred, 1, 1e6, 10",
    "1500, 20, falling, 1e100, 1, 1",
    "1500, 20, centred, 1e-100, 1, 1",
    "1500, 20, centred, 1e14, 1, 1",
    "1500, 20, falling, 1e-14, 1, 1",
    "1500, 20, winner, 1e-40, 1, 1"
  })
  void followsThePaperAtAnySizeRateAndScale(
      int d, int size, String curve, double scale, double meanRate, double sigmaRate) {
    double[] u = new double[size];
    Arrays.setAll(
        u,
        r ->
            switch (curve) {
              case "falling" -> size - r;
              case "centred" -> (size - 1) / 2.0 - r;
              case "level" -> 1e6 - (double) r / size;
              default -> r == 0 ? 1 : 1e-7 / r;
            });
    double weight = Arrays.stream(u).map(Math::abs).sum();
    Arrays.setAll(u, r -> u[r] / weight);
    Snes snes =
        Snes.minimizing(new double[d])
            .utilities(Arrays.stream(u).map(x -> x * scale).toArray())
            .meanLearningRate(meanRate / scale)
            .sigmaLearningRate(sigmaRate / scale)
            .seed(3)
            .build();
    double[] mean = new double[d];
    double[] logSigma = new double[d];
    for (int k = 0; k < size; k++) {
      double[] s = snes.ask().candidate(k); // With mean 0 and sigma 1, a candidate is its noise.
      for (int i = 0; i < d; i++) {
        mean[i] += meanRate * u[k] * s[i];
        logSigma[i] += sigmaRate / 2 * u[k] * (s[i] * s[i] - 1);
      }
    }

    snes.tell(IntStream.range(0, size).asDoubleStream().toArray());

    assertThat(snes.mean()).containsExactly(mean, within(1e-5));
    assertThat(Arrays.stream(snes.sigma()).map(Math::log).toArray())
        .containsExactly(logSigma, within(1e-5));
  }

  /** The kernel under test, with its normals replaced. Every generation in the file is one run. */
  private static Kernel kernelThatDraws(double[] noise) {
    Kernel real = Fixtures.kernel();
    return (Kernel)
        Proxy.newProxyInstance(
            Kernel.class.getClassLoader(),
            new Class<?>[] {Kernel.class},
            (proxy, method, args) -> {
              if (!method.getName().equals("normals")) {
                return method.invoke(real, args);
              }
              for (int i = 0; i < noise.length; i++) {
                ((float[]) args[2])[i] = (float) noise[i];
              }
              return null;
            });
  }

  private static double[] numbers(String list) {
    return Arrays.stream(list.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }
}
