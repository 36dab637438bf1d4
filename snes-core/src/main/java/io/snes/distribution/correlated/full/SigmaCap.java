package io.snes.distribution.correlated.full;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Moments;
import io.snes.distribution.Rows;
import java.io.IOException;

/**
 * Keeps a coordinate that the objective ignores from running away. Among samples of one length,
 * those that spend it on such a coordinate rank best, so its sigma would grow while the others
 * shrink. Once any coordinate has closed in, no sigma may far exceed its first value, unless the
 * mean has travelled as far.
 */
final class SigmaCap {
  /** The multiple of its first value that a sigma may always have. */
  private static final double SLACK = 10;

  /** A coordinate has closed in at this fraction of its first sigma. */
  private static final double CLOSED_IN = 1e-4;

  private final double[] mean;
  private final double[] sigma;
  private final double[] firstMean;
  private final double[] firstSigma;

  /** Measures from the present mean and sigma, which it only reads. */
  SigmaCap(Moments moments) {
    this.mean = moments.mean();
    this.sigma = moments.sigma();
    this.firstMean = mean.clone();
    this.firstSigma = sigma.clone();
  }

  /** Measures from the present mean and sigma again. */
  void reset() {
    System.arraycopy(mean, 0, firstMean, 0, mean.length);
    System.arraycopy(sigma, 0, firstSigma, 0, sigma.length);
  }

  /** Says whether the geometric mean of sigma is above its first value. */
  boolean isWiderThanAtFirst() {
    double sum = 0;
    for (int i = 0; i < sigma.length; i++) {
      sum += StrictMath.log(sigma[i] / firstSigma[i]);
    }
    return sum > 0;
  }

  /** Says whether any coordinate has closed in. */
  boolean applies() {
    for (int i = 0; i < sigma.length; i++) {
      if (sigma[i] < CLOSED_IN * firstSigma[i]) {
        return true;
      }
    }
    return false;
  }

  /** Returns the largest sigma that a coordinate may have while the cap applies. */
  double most(int i) {
    return SLACK * firstSigma[i] + Math.abs(mean[i] - firstMean[i]) / 2;
  }

  void write(Output out) throws IOException {
    Rows.write(out, firstMean, firstSigma);
  }

  void read(Input in) throws IOException {
    Rows.read(in, "the first mean and sigma", firstMean, firstSigma);
  }
}
