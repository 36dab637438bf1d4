package io.snes.distribution.diagonal;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.distribution.Moments;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.lang.ref.SoftReference;

/**
 * Float copies of the mean and sigma. Float candidates are formed from them with half the memory
 * traffic and twice the lanes. The copies are made when a generation is first read as floats, so a
 * search that reads doubles pays nothing for them.
 */
final class FloatMoments {
  /**
   * Up to this dimension, float candidates are always the double ones, rounded, as the copies would
   * save no time. Changing it changes the last bit of some candidates.
   */
  static final int MAX_ROUNDED = 48;

  private static final float[][] NONE = {};
  private static final SoftReference<float[][]> NO_SPARE = new SoftReference<>(null);

  private final Moments moments;

  /** The copies of the mean and of sigma, while a generation is read from them. */
  private float[][] copies = NONE;

  /**
   * Between generations the heap may have them back, as for the result of a search that fills it.
   */
  private SoftReference<float[][]> spare = NO_SPARE;

  /** By block: whether {@link Kernel#floatsSuffice} for it. */
  private boolean[] suffices = {};

  private boolean inRange;
  private volatile boolean current;

  FloatMoments(Moments moments) {
    this.moments = moments;
  }

  /** Takes note that the mean or sigma may have changed. */
  void expire() {
    if (current) { // A volatile write would take a hundredth of a small generation.
      current = false;
      copies = NONE;
    }
  }

  /** Brings the copies up to date, and says whether every sample lies within the floats' range. */
  boolean prepare(Kernel kernel) {
    if (!current) {
      refresh(kernel);
    }
    return inRange;
  }

  /**
   * Forms a block of a candidate from its normals, after {@link #prepare}. Once a sigma of the
   * block nears the floats' resolution, it rounds the double candidate instead, so that a search
   * still finds the last digit.
   */
  void sample(Kernel kernel, int from, int width, float[] s, int sAt, float[] z, int zAt) {
    if (suffices[from / BLOCK]) {
      kernel.sampleFloats(copies[0], copies[1], from, width, s, sAt, z, zAt);
    } else {
      kernel.sampleRounded(moments.mean(), moments.sigma(), from, width, s, sAt, z, zAt);
    }
  }

  private synchronized void refresh(Kernel kernel) {
    if (current) {
      return; // Another thread was quicker.
    }
    int d = moments.dimension();
    if (suffices.length == 0) {
      suffices = new boolean[NormalStream.blocks(d)];
    }
    if (d > MAX_ROUNDED) {
      copies = spareOrNewCopies();
    }
    inRange = true;
    for (int from = 0; from < d; from += BLOCK) {
      int width = Math.min(BLOCK, d - from);
      suffices[from / BLOCK] = d > MAX_ROUNDED && copy(kernel, from, width);
      inRange &= suffices[from / BLOCK] || isInRange(from, width);
    }
    current = true;
  }

  private float[][] spareOrNewCopies() {
    float[][] arrays = spare.get();
    if (arrays == null) {
      arrays = new float[2][moments.dimension()];
      spare = new SoftReference<>(arrays);
    }
    return arrays;
  }

  /** Copies a block, and says whether floats suffice for it. */
  private boolean copy(Kernel kernel, int from, int width) {
    float[] mean = copies[0];
    float[] sigma = copies[1];
    kernel.narrow(moments.mean(), from, width, mean, from);
    kernel.narrow(moments.sigma(), from, width, sigma, from);
    return kernel.floatsSuffice(mean, sigma, from, width);
  }

  private boolean isInRange(int from, int width) {
    for (int i = from; i < from + width; i++) {
      if (Math.abs(moments.mean()[i]) + NormalStream.LIMIT * moments.sigma()[i] > Float.MAX_VALUE) {
        return false;
      }
    }
    return true;
  }
}
