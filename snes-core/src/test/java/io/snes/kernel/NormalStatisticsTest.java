package io.snes.kernel;

import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Population;
import io.snes.Snes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.correlation.PearsonsCorrelation;
import org.hipparchus.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The normals as users get them. Seeds are fixed, and each limit has a false alarm rate below 1e-4.
 */
class NormalStatisticsTest {
  /** With mean 0 and sigma 1, and only flat generations, a candidate is its normals. */
  private static Snes unit(int d, int size, long seed) {
    return Snes.minimizing(new double[d]).populationSize(size).seed(seed).build();
  }

  @Test
  void isNormalInTheBodyAndTheTails() {
    // Bins of 1/20 from -4.5 to 4.5, and one for each tail beyond.
    long[] counts = new long[182];
    steps(
        unit(5000, 100, 1),
        100,
        s -> {
          for (double v : s) {
            counts[(int) Math.max(0, Math.min(181, v * 20 + 91))]++;
          }
          return 0;
        });
    NormalDistribution normal = new NormalDistribution();
    double[] shares = new double[182];
    Arrays.setAll(
        shares,
        b -> normal.probability(b == 0 ? -99 : (b - 91) / 20.0, b == 181 ? 99 : (b - 90) / 20.0));

    assertThat(new ChiSquareTest().chiSquareTest(shares, counts)).isGreaterThan(1e-4);
    for (int from : new int[] {0, 161}) { // beyond 3.5 sigma
      double[] tailShares = Arrays.copyOfRange(shares, from, from + 21);
      long[] tail = Arrays.copyOfRange(counts, from, from + 21);
      double expected = 5e7 * StatUtils.sum(tailShares);
      assertThat((double) Arrays.stream(tail).sum())
          .isCloseTo(expected, within(4 * Math.sqrt(expected)));
      assertThat(new ChiSquareTest().chiSquareTest(tailShares, tail)).isGreaterThan(1e-4);
    }
  }

  @Test
  void reachesSixAndAHalfSigma() {
    // These keys make the first word 0 and then -1: the largest radius, and the smallest.
    float[] s = new float[NormalStream.GROUP];
    Fixtures.kernel()
        .normals(NormalStreamTest.keyThatBeginsWith(0), NormalStream.GROUP, s, 0, Scratch.get());
    assertThat((double) s[0])
        .isCloseTo(Math.sqrt(62 * Math.log(2)), within(1e-3))
        .isStrictlyBetween(6.5, NormalStream.LIMIT);
    Fixtures.kernel()
        .normals(NormalStreamTest.keyThatBeginsWith(-1), NormalStream.GROUP, s, 0, Scratch.get());
    assertThat(Math.abs(s[0])).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 15, 16, 17, 32, 48, 64, 256, 512, 1024})
  void coordinatesAreIndependent(int lag) {
    double[] s = unit(400_000 + lag, 2, 2).ask().candidate(0);
    assertIndependent(Arrays.copyOf(s, 400_000), Arrays.copyOfRange(s, lag, s.length));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16, 100, 1024})
  void candidatesGenerationsAndSeedsAreIndependent(int d) {
    int size = 200_000 / d;
    Snes snes = unit(d, size, 3);
    double[] first = flatten(snes);
    snes.tell(new double[size]);
    double[] second = flatten(snes);
    double[] nextSeed = flatten(unit(d, size, 4));

    assertIndependent(
        Arrays.copyOf(first, first.length - d), Arrays.copyOfRange(first, d, first.length));
    assertIndependent(first, second);
    assertIndependent(first, nextSeed);
    assertIndependent(second, nextSeed);
  }

  private static double[] flatten(Snes snes) {
    Population population = snes.ask();
    return IntStream.range(0, population.size())
        .mapToObj(population::candidate)
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  /** Squares matter as much as values here, since they drive sigma. */
  private static void assertIndependent(double[] a, double[] b) {
    double limit = 4.5 / Math.sqrt(a.length);
    PearsonsCorrelation pearson = new PearsonsCorrelation();
    assertThat(pearson.correlation(a, b)).isCloseTo(0, within(limit));
    assertThat(pearson.correlation(squares(a), squares(b))).isCloseTo(0, within(limit));
    long[][] table = new long[8][8];
    for (int i = 0; i < a.length; i++) {
      table[cell(a[i])][cell(b[i])]++;
    }
    assertThat(new ChiSquareTest().chiSquareTest(table)).isGreaterThan(1e-4);
  }

  private static double[] squares(double[] values) {
    return Arrays.stream(values).map(v -> v * v).toArray();
  }

  private static int cell(double value) {
    return (int) Math.max(0, Math.min(7, value * 2 + 4));
  }
}
