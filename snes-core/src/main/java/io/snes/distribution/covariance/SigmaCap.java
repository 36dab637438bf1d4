package io.snes.distribution.covariance;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Keeps a coordinate that the objective ignores from running away. Among samples of one length,
 * those that spend it on such a coordinate rank best, so its sigma would grow while the others
 * shrink. Once any coordinate has closed in, no sigma may far exceed its first value, unless the
 * mean has travelled as far.
 */
public final class SigmaCap {
  /** The multiple of its first value that a sigma may always have. */
  private static final double SLACK = 10;

  /** A coordinate has closed in at this fraction of its first sigma. */
  private static final double CLOSED_IN = 1e-4;

  private final double[] mean;
  private final double[] sigma;
  private final double[] firstMean;
  private final double[] firstSigma;

  /** Borrows the mean and sigma, and ties the leash to their present values. */
  public SigmaCap(double[] mean, double[] sigma) {
    this.mean = mean;
    this.sigma = sigma;
    this.firstMean = mean.clone();
    this.firstSigma = sigma.clone();
  }

  /** Ties the leash to the present mean and sigma. */
  public void retie() {
    System.arraycopy(mean, 0, firstMean, 0, mean.length);
    System.arraycopy(sigma, 0, firstSigma, 0, sigma.length);
  }

  /** Says whether the leash applies. */
  public boolean isTaut() {
    for (int i = 0; i < sigma.length; i++) {
      if (sigma[i] < CLOSED_IN * firstSigma[i]) {
        return true;
      }
    }
    return false;
  }

  /** Holds back the sigmas of a range of coordinates. */
  public void pull(int from, int to) {
    for (int i = from; i < to; i++) {
      double most = SLACK * firstSigma[i] + Math.abs(mean[i] - firstMean[i]) / 2;
      sigma[i] = sigma[i] > most ? most : sigma[i];
    }
  }

  public void write(Output out) throws IOException {
    Rows.write(out, firstMean, firstSigma);
  }

  public void read(Input in) throws IOException {
    Rows.read(in, "the first mean and sigma", firstMean, firstSigma);
  }
}
