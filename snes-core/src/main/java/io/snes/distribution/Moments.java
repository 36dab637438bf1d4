package io.snes.distribution;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.space.Space;

/**
 * The mean and each coordinate's standard deviation, for samples before their map to points. A
 * {@link Distribution} lends them to its update rule, and nobody else may change them.
 */
@SuppressWarnings("ArrayRecordComponent") // Moments are never compared.
record Moments(double[] mean, double[] sigma, Space space) {
  /** Stands for the path of a rule that has none. */
  static final double[] NO_PATH = {};

  int dimension() {
    return mean.length;
  }

  /** Confines every block. */
  void confine() {
    for (int from = 0; from < mean.length; from += BLOCK) {
      space.confine(from, Math.min(BLOCK, mean.length - from), mean, sigma, NO_PATH);
    }
  }
}
