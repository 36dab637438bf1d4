package io.snes.distribution;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Snes;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the noise stream and the updates. Checkpoints depend on both, so these never change. */
class TrajectoryTest {
  @ParameterizedTest
  @CsvSource({"1, 5", "10, 250", "341, 14", "513, 6", "1024, 5", "2055, 150"})
  void noiseIsAsDocumented(int d, int size) {
    long seed = -7;
    Snes snes = Snes.minimizing(new double[d]).populationSize(size).seed(seed).build();
    for (int generation = 0; generation < 2; generation++) {
      for (int k = 0; k < size; k += 1 + k / 4) {
        double[] s = snes.ask().candidate(k);
        for (int i = 0; i < d; i++) {
          double expected = documentedNoise(seed, generation, k, i, d, size);
          assertThat(s[i]).isCloseTo(expected, within(1.5e-3));
        }
      }
      snes.tell(new double[size]); // Flat, so that the mean stays 0 and sigma 1.
    }
  }

  /** docs/random-stream.md, from Commons RNG's SplitMix64 and the JDK's functions. */
  private static double documentedNoise(long seed, int generation, int k, int i, int d, int size) {
    int block = i / 1024;
    int width = Math.min(1024, d - 1024 * block);
    int run = (k * width + i % 1024) / 1024;
    int place = (k * width + i % 1024) % 1024;
    int pairs = (Math.min(1024, size * width - 1024 * run) + 31) / 32 * 16;
    int j = place % pairs;

    long z = ((long) generation * ((d + 1023) / 1024) + block) ^ (Long.reverse(run) >>> 1);
    z = (z * 0x9e3779b97f4a7c15L + splitMix(seed, 0)) & Long.MAX_VALUE;
    z = ((z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L + splitMix(seed, 1)) & Long.MAX_VALUE;
    z = ((z ^ (z >>> 27)) * 0x94d049bb133111ebL) & Long.MAX_VALUE;
    long key = z ^ (z >>> 31);

    int x = (int) ((512 * splitMix(0, j) + j) * (2 * (key >>> 32) + 1) + key);
    int y = (x ^ (x >>> 16)) * 0x21f0aaad;
    int word = y ^ (y >>> 15);
    double radius = Math.sqrt(-2 * Math.log(((word >>> 1) | 1) * 0x1p-31));
    double angle = 2 * Math.PI * 0x1p-32 * (double) (word * 0x9e3779b9);
    return radius * (place < pairs ? Math.cos(angle) : Math.sin(angle));
  }

  private static long splitMix(long seed, long index) {
    return new SplitMix64(seed + index * 0x9e3779b97f4a7c15L).next();
  }

  @ParameterizedTest
  @CsvSource({
    "7, false, false, 798228019",
    "1500, false, false, -891734088",
    "70, false, true, 613678355",
    "1500, true, false, -794122650",
    "70, true, true, -1149738964"
  })
  void matchesTheRecordedTrajectory(int d, boolean accelerated, boolean bounded, int recorded) {
    Snes.Builder builder = ones(d, accelerated).seed(2027).maxGenerations(120);
    Snes snes = (bounded ? builder.bounds(filled(d, 0.5), filled(d, 4)) : builder).build();
    snes.run(Fixtures.quadratic("ellipsoid", d));
    assertThat(stateOf(snes).subList(0, 3).hashCode()).isEqualTo(recorded);
  }
}
