package io.snes.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * No run of words repeats another, shifted or not, because any three words in a row tell where they
 * are from. These tests work that out, by undoing the hash.
 */
class NormalStreamTest {
  private static final int[] COUNTERS = NormalStream.counters();
  private static final long SEED = 7;

  @ParameterizedTest
  @CsvSource({
    // d, runs per block, generations: years of work each
    "10000000, 52, 1000000000",
    "1000000, 100000, 10000000",
    "10, 977, 1000000000000",
    "10, 1, 10000000000000000"
  })
  void anyThreeWordsInARowTellTheirGenerationBlockRunAndPlace(int d, int runs, long generations) {
    Map<Integer, Integer> placeByRatio = new HashMap<>();
    for (int j = 0; j + 2 < NormalStream.WORDS; j++) {
      assertThat(placeByRatio.put(ratio(Arrays.copyOfRange(COUNTERS, j, j + 3)), j)).isNull();
    }
    NormalStream stream = new NormalStream(SEED, d);
    int blocks = NormalStream.blocks(d);
    int runBits = Integer.SIZE - Integer.numberOfLeadingZeros(runs);
    Random random = new Random(1);
    for (int trial = 0; trial < 5_000; trial++) {
      long generation = random.nextLong(generations);
      int block = random.nextInt(blocks);
      int run = random.nextInt(runs);
      int place = random.nextInt(NormalStream.WORDS - 2);
      long key = stream.key(generation, block, run);
      int[] x = new int[3];
      Arrays.setAll(
          x,
          j ->
              unscramble(
                  NormalStream.word(COUNTERS[place + j], NormalStream.factor(key), (int) key)));

      int j = placeByRatio.get(ratio(x));
      int factor = (x[1] - x[0]) * (int) inverse(COUNTERS[j + 1] - COUNTERS[j]);
      int addend = x[0] - COUNTERS[j] * factor;
      long name = unmix(((long) (factor >>> 1) << 32) | Integer.toUnsignedLong(addend));
      long low = name & (Long.MAX_VALUE >>> runBits);

      assertThat(new long[] {low / blocks, low % blocks, Long.reverse((name - low) << 1), j})
          .containsExactly(generation, block, run, place);
    }
  }

  @ParameterizedTest
  @CsvSource({"10000000, 52, 4", "1000, 100000, 20"})
  void wholeGenerationsShareNoKey(int d, int runs, int generations) {
    NormalStream stream = new NormalStream(SEED, d);
    int blocks = NormalStream.blocks(d);
    long[] keys =
        LongStream.range(0, (long) generations * blocks * runs)
            .map(n -> stream.key(n / runs / blocks, (int) (n / runs % blocks), (int) (n % runs)))
            .sorted()
            .toArray();
    assertThat(IntStream.range(1, keys.length).filter(i -> keys[i] == keys[i - 1])).isEmpty();
  }

  @Test
  void splitMixIsCommonsRngs() {
    SplitMix64 reference = new SplitMix64(42L);
    for (int index = 0; index < 100; index++) {
      assertThat(NormalStream.splitMix(42, index)).isEqualTo(reference.next());
    }
  }

  /** Returns a key, with a factor of 1, whose run begins with a word. */
  static long keyThatBeginsWith(int word) {
    return Integer.toUnsignedLong(unscramble(word) - COUNTERS[0]);
  }

  /** The ratio of two differences, which neither a factor nor an addend changes. */
  private static int ratio(int[] x) {
    return (x[2] - x[1]) * (int) inverse(x[1] - x[0]);
  }

  private static int unscramble(int word) {
    int y = (int) (unshift(Integer.toUnsignedLong(word), 15) * inverse(NormalStream.SCRAMBLER));
    return (int) unshift(Integer.toUnsignedLong(y), 16);
  }

  private static long unmix(long key) {
    long z = (unshift(key, 31) * inverse(0x94d049bb133111ebL)) & Long.MAX_VALUE;
    z = (unshift(z, 27) - NormalStream.splitMix(SEED, 1)) * inverse(0xbf58476d1ce4e5b9L);
    z = unshift(z & Long.MAX_VALUE, 30) - NormalStream.splitMix(SEED, 0);
    return (z * inverse(0x9e3779b97f4a7c15L)) & Long.MAX_VALUE;
  }

  /** Undoes {@code x ^ (x >>> shift)}, for a shift of at least a third of the bits. */
  private static long unshift(long y, int shift) {
    return y ^ (y >>> shift) ^ (y >>> (2 * shift));
  }

  private static long inverse(long odd) {
    return BigInteger.valueOf(odd).modInverse(BigInteger.ONE.shiftLeft(64)).longValue();
  }
}
