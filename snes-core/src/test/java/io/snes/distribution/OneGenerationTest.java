package io.snes.distribution;

import static io.snes.Fixtures.filled;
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
import org.junit.jupiter.params.provider.ValueSource;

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

    assertThat(distribution.centre()).containsExactly(numbers(nextMean), within(1e-12));
    assertThat(distribution.sigmas()).containsExactly(numbers(nextSigma), within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 600, 1024, 2500})
  void followsThePaperWithOwnRatesAndUtilities(int d) {
    double[] utilities = {0.6, 0.3, 0.2, 0, -0.1};
    Snes snes =
        Snes.minimizing(new double[d])
            .utilities(utilities)
            .meanLearningRate(0.7)
            .sigmaLearningRate(0.3)
            .seed(3)
            .build();
    // With mean 0 and sigma 1, a candidate is its noise.
    double[][] s = IntStream.range(0, 5).mapToObj(snes.ask()::candidate).toArray(double[][]::new);

    snes.tell(new double[] {0, 1, 2, 3, 4});

    double[] mean = new double[d];
    double[] sigma = filled(d, 1);
    for (int k = 0; k < 5; k++) {
      for (int i = 0; i < d; i++) {
        mean[i] += 0.7 * utilities[k] * s[k][i];
        sigma[i] *= Math.exp(0.3 / 2 * utilities[k] * (s[k][i] * s[k][i] - 1));
      }
    }
    assertThat(snes.mean()).containsExactly(mean, within(1e-12));
    assertThat(snes.sigma()).containsExactly(sigma, within(1e-12));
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
