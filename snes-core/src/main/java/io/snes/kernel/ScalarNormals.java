package io.snes.kernel;

import static io.snes.kernel.Elementary.FRACTION;
import static io.snes.kernel.Elementary.cos;
import static io.snes.kernel.Elementary.depth;
import static io.snes.kernel.Elementary.minusTwoLog;
import static io.snes.kernel.Elementary.sin;

/**
 * The scalar kernel's Box-Muller transform. A word gives a uniform number u and an angle, and they
 * give two normals: sqrt(-2 ln u) times the angle's cosine, and times its sine.
 *
 * <p>Each step is a loop of its own, which C2 vectorises unless it turns ints into floats.
 */
final class ScalarNormals {
  private static final int[] COUNTERS = NormalStream.counters();

  /** The number of floats in an octave. A smaller int, set into its bits, is added to it. */
  private static final float OCTAVE = 0x1p23f;

  private static final int OCTAVE_BITS = Float.floatToRawIntBits(OCTAVE);

  private ScalarNormals() {}

  static void draw(long key, int pairs, float[] s, int sAt, Scratch scratch) {
    words(NormalStream.factor(key), (int) key, scratch.words, pairs);
    uniforms(scratch.words, scratch.octaves, pairs);
    split(scratch.octaves, scratch.fractions, pairs);
    toFloats(scratch, pairs);
    radii(scratch.radii, scratch.row, pairs);
    cosines(scratch.radii, scratch.angles, scratch.row, pairs);
    System.arraycopy(scratch.row, 0, s, sAt, pairs);
    sines(scratch.radii, scratch.angles, scratch.row, pairs);
    System.arraycopy(scratch.row, 0, s, sAt + pairs, pairs);
  }

  private static void words(int factor, int addend, int[] words, int count) {
    for (int j = 0; j < count; j++) {
      words[j] = NormalStream.word(COUNTERS[j], factor, addend);
    }
  }

  /** A word's high 30 bits, with a one after them, make a u that is never zero. */
  private static void uniforms(int[] words, int[] bits, int count) {
    for (int j = 0; j < count; j++) {
      bits[j] = Float.floatToRawIntBits((float) ((words[j] >>> 1) | 1));
    }
  }

  /**
   * Cuts each u's depth into whole octaves, left in its place, and a fraction, as bits of floats.
   */
  private static void split(int[] bits, int[] fractions, int count) {
    for (int j = 0; j < count; j++) {
      int depth = depth(bits[j]);
      bits[j] = OCTAVE_BITS | (depth >>> 23);
      fractions[j] = OCTAVE_BITS | (depth & FRACTION);
    }
  }

  /** Copying bits takes half the time of a conversion. */
  private static void toFloats(Scratch scratch, int count) {
    for (int j = 0; j < count; j++) {
      scratch.angles[j] = (float) (scratch.words[j] * NormalStream.GOLDEN);
      scratch.radii[j] = Float.intBitsToFloat(scratch.octaves[j]);
      scratch.row[j] = Float.intBitsToFloat(scratch.fractions[j]);
    }
  }

  /** Leaves each radius in the place of its octaves. */
  private static void radii(float[] octaves, float[] fractions, int count) {
    for (int j = 0; j < count; j++) {
      float fraction = fractions[j] - OCTAVE;
      float depth = (octaves[j] - OCTAVE) * OCTAVE + fraction;
      octaves[j] = (float) Math.sqrt(minusTwoLog(depth, fraction));
    }
  }

  private static void cosines(float[] radii, float[] angles, float[] s, int count) {
    for (int j = 0; j < count; j++) {
      s[j] = cos(radii[j], angles[j] * NormalStream.TURNS_PER_UNIT);
    }
  }

  private static void sines(float[] radii, float[] angles, float[] s, int count) {
    for (int j = 0; j < count; j++) {
      s[j] = sin(radii[j], angles[j] * NormalStream.TURNS_PER_UNIT);
    }
  }
}
