package io.snes.distribution.correlated.full;

import static io.snes.algebra.Triangular.dot;
import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;

import io.snes.algebra.Triangular;
import io.snes.distribution.Moments;
import io.snes.distribution.correlated.NormalRows;
import io.snes.kernel.Algebra;
import java.util.Arrays;

/**
 * One generation's steps under a full covariance, one for each pair of candidates. They are drawn
 * in frames of up to d orthogonal rows, each as long as its frame's first. Every row is still
 * normal, but ranks within a frame depend on the directions alone.
 */
final class MirroredSteps {
  final Algebra algebra;

  /** The rows before they are correlated. Together they have a mean square of 1. */
  final double[][] white;

  /** The same rows, correlated. */
  final double[][] shaped;

  /** The root mean square that the rows were drawn with. */
  final double length;

  private final int d;

  MirroredSteps(NormalRows normals, int pairs, Factor factor) {
    d = normals.dimension();
    algebra = normals.kernel().algebra();
    white = normals.toMatrix(pairs);
    shaped = Algebra.matrix(pairs, d);
    length = makeFrames(algebra, white, d);
    for (double[] row : white) {
      Triangular.scale(row, 0, d, 1 / length);
    }
    factor.shape(algebra, white, shaped);
  }

  /** Makes each frame orthogonal by Gram and Schmidt's method, and returns the root mean square. */
  static double makeFrames(Algebra algebra, double[][] white, int d) {
    double[] products = Algebra.products(Math.min(d, white.length));
    double meanSquare = 0;
    for (int first = 0; first < white.length; first += d) {
      double[][] frame = Arrays.copyOfRange(white, first, Math.min(first + d, white.length));
      double square = squaredLength(frame[0]);
      for (int j = 0; j < frame.length; j++) {
        double[] row = frame[j];
        algebra.project(frame, j, row, row.length, products);
        Triangular.scale(products, 0, j, -1 / square);
        algebra.combine(frame, 0, j, products, 0, row.length, row);
        Triangular.scale(row, 0, d, Math.sqrt(square / squaredLength(row)));
        meanSquare += square / d / white.length;
      }
    }
    return Math.sqrt(meanSquare);
  }

  /** Never zero, so that it can be divided by. */
  private static double squaredLength(double[] row) {
    return dot(row, row, 0, row.length) + 1e-100;
  }

  /** Writes the candidates: one for each step, and then one for the opposite of each. */
  void form(Moments moments, double[][] samples) {
    double[] mean = moments.mean();
    double[] sigma = moments.sigma();
    for (int k = 0; k < samples.length; k++) {
      double[] step = shaped[k < shaped.length ? k : k - shaped.length];
      double signed = k < shaped.length ? length : -length;
      double[] sample = samples[k];
      for (int i = 0; i < d; i++) {
        sample[i] = clamp(mean[i] + signed * step[i] * sigma[i], -MAX_MEAN, MAX_MEAN);
      }
    }
  }
}
