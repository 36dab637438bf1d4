package io.snes;

import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The per-coordinate state of a search. With bounds, it describes samples before their fold. */
final class Moments {
  final double[] mean;
  final double[] sigma;

  /** The evolution path of the accelerated mode; empty otherwise. */
  final double[] path;

  /** What random selection would make of the path's variance. It grows from 0 to 1. */
  double pathVariance;

  Moments(double[] mean, double[] sigma, double[] path) {
    this.mean = mean;
    this.sigma = sigma;
    this.path = path;
  }

  static Moments allocate(Setup setup) {
    int d = setup.dimension();
    return new Moments(new double[d], new double[d], new double[setup.accelerated ? d : 0]);
  }

  /** Returns to the start. */
  void reset(Setup setup, @Nullable Box box) {
    for (int i = 0; i < mean.length; i++) {
      mean[i] = box == null ? setup.start[i] : box.unfold(i, setup.start[i]);
      sigma[i] = setup.initialSigma(i);
      if (box != null) {
        confine(box, i);
      }
    }
    Arrays.fill(path, 0);
    pathVariance = 0;
  }

  /**
   * Keeps the mean between the vertices of the fold, and sigma within half the box. Samples then
   * seldom reach past the mirror image of the box, where the fold is flat.
   */
  void confine(Box box, int i) {
    double lowest = box.lower[i] - box.margin[i];
    double highest = box.upper[i] + box.margin[i];
    if (mean[i] < lowest || mean[i] > highest) {
      mean[i] = mean[i] < lowest ? lowest : highest;
      if (path.length > 0) {
        path[i] = 0; // A step that was not taken is no reason to take longer ones.
      }
    }
    double halfWidth = (box.upper[i] - box.lower[i]) / 2;
    if (sigma[i] > halfWidth) {
      sigma[i] = Math.max(halfWidth, Kernel.MIN_SIGMA);
    }
  }

  double minSigma() {
    double min = Double.POSITIVE_INFINITY;
    for (double s : sigma) {
      min = s < min ? s : min;
    }
    return min;
  }

  double maxSigma() {
    double max = 0;
    for (double s : sigma) {
      max = s > max ? s : max;
    }
    return max;
  }
}
