package io.snes.distribution;

import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Algebra;
import java.io.IOException;

/**
 * A correlation matrix U'U, kept as its upper triangular factor. It is only ever multiplied by
 * another factor, so it stays positive definite at conditions that no eigensolver could resolve.
 */
final class Factor {
  /** A thinner direction would be lost in the rounding of a step. */
  private static final double LEAST_PIVOT = 1e-14;

  private final double[] sigma;
  private double[][] upper;
  private double[][] spare;

  Factor(Moments moments) {
    int d = moments.dimension();
    this.sigma = moments.sigma();
    this.upper = Algebra.matrix(d, d);
    this.spare = Algebra.matrix(d, d);
    for (int i = 0; i < d; i++) {
      upper[i][i] = 1;
    }
  }

  /** Turns rows of white noise into correlated steps. */
  void shape(Algebra algebra, double[][] white, double[][] shaped) {
    Triangular.multiply(algebra, white, white.length, upper, shaped);
  }

  /** Turns correlated steps white again. Here each row holds one coordinate of all steps. */
  void whiten(Algebra algebra, double[][] coordinates) {
    Triangular.solveTransposed(algebra, upper, upper.length, coordinates);
  }

  /** Returns the determinant of the factor: 1 without correlations, and less with. */
  double volume() {
    double volume = 1;
    for (int i = 0; i < upper.length; i++) {
      volume *= upper[i][i];
    }
    return volume;
  }

  /** Gives what was white the covariance R'R, and moves each coordinate's scale into sigma. */
  void stretch(Algebra algebra, double[][] root) {
    int d = upper.length;
    double[][] product = spare;
    Triangular.multiply(algebra, root, d, upper, product);
    spare = upper;
    upper = product;
    double[] scales = new double[d];
    for (int i = 0; i < d; i++) {
      double[] row = upper[i];
      for (int j = i; j < d; j++) {
        scales[j] += row[j] * row[j];
      }
    }
    for (int j = 0; j < d; j++) {
      double deviation = Math.sqrt(scales[j]);
      sigma[j] = Math.min(sigma[j] * deviation, Double.MAX_VALUE);
      scales[j] = 1 / deviation;
    }
    for (int i = 0; i < d; i++) {
      double[] row = upper[i];
      for (int j = i; j < d; j++) {
        row[j] *= scales[j];
      }
      row[i] = Math.max(row[i], LEAST_PIVOT);
    }
  }

  void write(Output out) throws IOException {
    Rows.write(out, upper);
  }

  void read(Input in) throws IOException {
    Rows.read(in, "correlations", upper);
  }
}
