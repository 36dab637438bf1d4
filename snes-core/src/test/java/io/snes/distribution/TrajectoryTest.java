package io.snes.distribution;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Snes;
import org.apache.commons.rng.core.source32.XoShiRo128Plus;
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
          double expected = documentedNoise(seed, generation, k, i, d);
          assertThat(s[i]).isCloseTo(expected, within(1e-5 + 1e-7 / Math.abs(expected)));
        }
      }
      snes.tell(new double[size]); // Flat, so that the mean stays 0 and sigma 1.
    }
  }

  /** docs/noise.md, from Commons RNG's generators and the JDK's functions. */
  private static double documentedNoise(long seed, int generation, int k, int i, int d) {
    int block = i / 1024;
    int width = Math.min(1024, d - 1024 * block);
    int run = k / (1024 / width);
    int place = k % (1024 / width) * width + i % 1024;
    long lane = (((long) block << 32) + run) * 16 + place % 16;
    long low = splitMix(splitMix(splitMix(seed, 0), generation), lane);
    long high = splitMix(splitMix(splitMix(seed, 1), generation), lane);
    var words = new XoShiRo128Plus((int) low, (int) (low >> 32), (int) high, (int) (high >> 32));
    for (int skipped = 0; skipped < place / 32 * 2; skipped++) {
      words.next();
    }
    double radius = Math.sqrt(-2 * Math.log(((words.next() >>> 1) | 1) * 0x1p-31));
    int word = words.next();
    double angle = Math.PI * (word * 0x1p-32 + (word & 1));
    return radius * (place % 32 < 16 ? Math.cos(angle) : Math.sin(angle));
  }

  private static long splitMix(long seed, long index) {
    return new SplitMix64(seed + index * 0x9e3779b97f4a7c15L).next();
  }

  @ParameterizedTest
  @CsvSource({
    "7, false, false, -1272280059",
    "1500, false, false, 2109516303",
    "70, false, true, 207333710",
    "1500, true, false, 438998648",
    "70, true, true, 684993375"
  })
  void matchesTheRecordedTrajectory(int d, boolean accelerated, boolean bounded, int recorded) {
    Snes.Builder builder = ones(d, accelerated).seed(2027).maxGenerations(120);
    Snes snes = (bounded ? builder.bounds(filled(d, 0.5), filled(d, 4)) : builder).build();
    snes.run(Fixtures.quadratic("ellipsoid", d));
    assertThat(stateOf(snes).subList(0, 3).hashCode()).isEqualTo(recorded);
  }
}
