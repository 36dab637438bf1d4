package io.snes.kernel;

import static io.snes.kernel.Elementary.FRACTION;
import static io.snes.kernel.Elementary.cos;
import static io.snes.kernel.Elementary.depth;
import static io.snes.kernel.Elementary.minusTwoLog;
import static io.snes.kernel.Elementary.sin;

/**
 * The steps of the scalar kernel's Box-Muller transform. A word gives a uniform number u and an
 * angle, and they give two normals: sqrt(-2 ln u) times the angle's cosine, and times its sine.
 *
 * <p>Each step is a loop of its own, which C2 vectorises unless it turns ints into floats. The
 * steps are constants of an enum so that C2 cannot inline them. It would compile them all again for
 * each caller, a tenth of a second each time, while the vector kernel waits for its turn.
 */
enum ScalarNormals {
  WORDS {
    @Override
    void run(long key, int pairs, Scratch scratch) {
      int factor = NormalStream.factor(key);
      int[] words = scratch.words;
      for (int j = 0; j < pairs; j++) {
        words[j] = NormalStream.word(COUNTERS[j], factor, (int) key);
      }
    }
  },

  /** A word's high 30 bits, with a one after them, make a u that is never zero. */
  UNIFORMS {
    @Override
    void run(long key, int pairs, Scratch scratch) {
      int[] words = scratch.words;
      int[] bits = scratch.octaves;
      for (int j = 0; j < pairs; j++) {
        bits[j] = Float.floatToRawIntBits((float) ((words[j] >>> 1) | 1));
      }
    }
  },

  /**
   * Cuts each u's depth into whole octaves, left in its place, and a fraction, as bits of floats.
   */
  SPLIT {
    @Override
    void run(long key, int pairs, Scratch scratch) {
      int[] bits = scratch.octaves;
      int[] fractions = scratch.fractions;
      for (int j = 0; j < pairs; j++) {
        int depth = depth(bits[j]);
        bits[j] = OCTAVE_BITS | (depth >>> 23);
        fractions[j] = OCTAVE_BITS | (depth & FRACTION);
      }
    }
  },

  /** Copying bits takes half the time of a conversion. */
  TO_FLOATS {
    @Override
    void run(long key, int pairs, Scratch scratch) {
      for (int j = 0; j < pairs; j++) {
        scratch.angles[j] = (float) (scratch.words[j] * NormalStream.GOLDEN);
        scratch.radii[j] = Float.intBitsToFloat(scratch.octaves[j]);
        scratch.row[j] = Float.intBitsToFloat(scratch.fractions[j]);
      }
    }
  },

  /** Leaves each radius in the place of its octaves. */
  RADII {
    @Override
    void run(long key, int pairs, Scratch scratch) {
      float[] octaves = scratch.radii;
      float[] fractions = scratch.row;
      for (int j = 0; j < pairs; j++) {
        float fraction = fractions[j] - OCTAVE;
        float depth = (octaves[j] - OCTAVE) * OCTAVE + fraction;
        octaves[j] = (float) Math.sqrt(minusTwoLog(depth, fraction));
      }
    }
  },

  /** Leaves the first half of the normals in the scratch's row. */
  COSINES {
    @Override
    void run(long key, int pairs, Scratch scratch) {
      float[] radii = scratch.radii;
      float[] angles = scratch.angles;
      float[] row = scratch.row;
      for (int j = 0; j < pairs; j++) {
        row[j] = cos(radii[j], angles[j] * NormalStream.TURNS_PER_UNIT);
      }
    }
  },

  /** Leaves the second half in the place of the radii. */
  SINES {
    @Override
    void run(long key, int pairs, Scratch scratch) {
      float[] radii = scratch.radii;
      float[] angles = scratch.angles;
      for (int j = 0; j < pairs; j++) {
        radii[j] = sin(radii[j], angles[j] * NormalStream.TURNS_PER_UNIT);
      }
    }
  };

  private static final ScalarNormals[] STEPS = values();
  private static final int[] COUNTERS = NormalStream.counters();

  /** The number of floats in an octave. A smaller int, set into its bits, is added to it. */
  private static final float OCTAVE = 0x1p23f;

  private static final int OCTAVE_BITS = Float.floatToRawIntBits(OCTAVE);

  abstract void run(long key, int pairs, Scratch scratch);

  static void draw(long key, int pairs, float[] s, int sAt, Scratch scratch) {
    for (ScalarNormals step : STEPS) {
      step.run(key, pairs, scratch);
    }
    System.arraycopy(scratch.row, 0, s, sAt, pairs);
    System.arraycopy(scratch.radii, 0, s, sAt + pairs, pairs);
  }
}
