package io.snes.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import java.util.Random;
import org.apache.commons.rng.core.source32.XoShiRo128Plus;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.junit.jupiter.api.Test;

/** The generators against Commons RNG, whose own tests hold the authors' reference outputs. */
class BitGeneratorTest {
  @Test
  void everyLaneIsXoshiro128Plus() {
    int[] state = new Random(1).ints(Noise.STATE).toArray();
    int[] words = new int[Noise.BLOCK];

    Fixtures.kernel().bits(state, words, words.length);

    for (int lane = 0; lane < 16; lane++) {
      var reference =
          new XoShiRo128Plus(state[lane], state[16 + lane], state[32 + lane], state[48 + lane]);
      for (int i = lane; i < words.length; i += 16) {
        assertThat(words[i]).isEqualTo(reference.next());
      }
    }
  }

  @Test
  void lanesAreSeededBySplitMix64() {
    int[] state = new int[Noise.STATE];
    Noise.seed(42, 0, 0, 0, state);

    SplitMix64 keys = new SplitMix64(42L);
    for (int word = 0; word < 4; word += 2) {
      SplitMix64 reference = new SplitMix64(new SplitMix64(keys.next()).next());
      for (int lane = 0; lane < 16; lane++) {
        long expected = reference.next();
        assertThat(state[16 * word + lane]).isEqualTo((int) expected);
        assertThat(state[16 * word + 16 + lane]).isEqualTo((int) (expected >> 32));
      }
    }
  }
}
