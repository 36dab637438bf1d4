package io.snes.distribution.diagonal;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.distribution.Moments;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;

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

  private final Moments moments;
  private float[] mean = {};
  private float[] sigma = {};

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
      kernel.sampleFloats(mean, sigma, from, width, s, sAt, z, zAt);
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
      mean = new float[d];
      sigma = new float[d];
      suffices = new boolean[NormalStream.blocks(d)];
    }
    inRange = true;
    for (int from = 0; from < d; from += BLOCK) {
      int width = Math.min(BLOCK, d - from);
      suffices[from / BLOCK] = d > MAX_ROUNDED && copy(kernel, from, width);
      inRange &= suffices[from / BLOCK] || isInRange(from, width);
    }
    current = true;
  }

  /** Copies a block, and says whether floats suffice for it. */
  private boolean copy(Kernel kernel, int from, int width) {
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
