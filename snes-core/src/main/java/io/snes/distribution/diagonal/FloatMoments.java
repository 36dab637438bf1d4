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
  private final Moments moments;
  private float[] mean = {};
  private float[] sigma = {};

  /** By block: whether {@link Kernel#floatsSuffice} for it. */
  private boolean[] suffices = {};

  private volatile boolean current;

  FloatMoments(Moments moments) {
    this.moments = moments;
  }

  /** Takes note that the mean or sigma may have changed. */
  void expire() {
    current = false;
  }

  /**
   * Forms a block of a candidate from its normals. Once a sigma of the block nears the floats'
   * resolution, it rounds the double candidate instead, so that a search still finds the last
   * digit.
   */
  void sample(Kernel kernel, int from, int width, float[] s, int sAt, float[] z, int zAt) {
    if (!current) {
      refresh(kernel);
    }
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
    for (int from = 0; from < d; from += BLOCK) {
      int width = Math.min(BLOCK, d - from);
      kernel.narrow(moments.mean(), from, width, mean, from);
      kernel.narrow(moments.sigma(), from, width, sigma, from);
      suffices[from / BLOCK] = kernel.floatsSuffice(mean, sigma, from, width);
    }
    current = true;
  }
}
