package io.snes.distribution.correlated.full;

import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Rows;
import io.snes.kernel.Algebra;
import java.io.IOException;
import java.util.Arrays;

/**
 * A correlation matrix U'U, kept as its upper triangular factor. It is only ever multiplied by
 * another factor, so it stays positive definite at conditions that no eigensolver could resolve.
 */
final class Factor {
  /** A thinner direction would be lost in the rounding of a step. */
  private static final double LEAST_PIVOT = 1e-14;

  private double[][] upper;
  private double[][] spare;

  /** Tracks the narrowest direction; its length is one over the variance along it. */
  private final double[] narrowest;

  Factor(int d) {
    this.upper = Algebra.matrix(d, d);
    this.spare = Algebra.matrix(d, d);
    this.narrowest = new double[d];
    for (int i = 0; i < d; i++) {
      upper[i][i] = 1;
      narrowest[i] = 1 / Math.sqrt(d);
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

  /**
   * Gives what was white the covariance R'R, and returns the factor that each sigma must take over.
   */
  double[] stretch(Algebra algebra, double[][] root) {
    int d = upper.length;
    double[][] product = spare;
    Triangular.multiply(algebra, root, d, upper, product);
    spare = upper;
    upper = product;
    double[] deviations = new double[d];
    double[] scales = new double[d];
    for (int i = 0; i < d; i++) {
      double[] row = upper[i];
      for (int j = i; j < d; j++) {
        scales[j] += row[j] * row[j];
      }
    }
    for (int j = 0; j < d; j++) {
      deviations[j] = Math.sqrt(scales[j]);
      scales[j] = 1 / deviations[j];
    }
    for (int i = 0; i < d; i++) {
      double[] row = upper[i];
      for (int j = i; j < d; j++) {
        row[j] *= scales[j];
      }
      row[i] = Math.max(row[i], LEAST_PIVOT);
    }
    trackNarrowest();
    return deviations;
  }

  /**
   * Takes on the correlations of more than 2 d samples. They are weakened a little, as the samples
   * may lie in a plane by chance or by design, and a search is slow to widen a thin direction.
   */
  void fitTo(Algebra algebra, double[][] samples) {
    int d = upper.length;
    int count = samples.length;
    double weakening = Math.max(1e-3, 0.25 * d * d / count / count);
    double[] weights = new double[count];
    Arrays.fill(weights, 1 - weakening);
    double[][] root = Algebra.matrix(d, d);
    Triangular.addOuterProducts(algebra, standardised(samples), count, weights, root);
    for (int i = 0; i < d; i++) {
      root[i][i] = 1; // Even if the samples all agree in this coordinate.
    }
    if (Triangular.factor(algebra, root, d, d, 0)) {
      upper = root;
      for (int round = 0; round < 10; round++) {
        trackNarrowest();
      }
    }
  }

  /** Returns samples in which each coordinate sums to 0, and its squares to 1 unless all agree. */
  private double[][] standardised(double[][] samples) {
    double[][] rows = Algebra.matrix(samples.length, upper.length);
    for (int i = 0; i < upper.length; i++) {
      double centre = 0;
      for (double[] sample : samples) {
        centre += (sample[i] - samples[0][i]) / samples.length;
      }
      double squares = Double.MIN_NORMAL;
      for (int k = 0; k < rows.length; k++) {
        rows[k][i] = samples[k][i] - samples[0][i] - centre;
        squares += rows[k][i] * rows[k][i];
      }
      for (double[] row : rows) {
        row[i] /= Math.sqrt(squares);
      }
    }
    return rows;
  }

  /** Takes one step of inverse iteration. The factor changes slowly, so that keeps up. */
  private void trackNarrowest() {
    int d = upper.length;
    Triangular.scale(narrowest, 0, d, leastVariance());
    for (int i = 0; i < d; i++) {
      double[] row = upper[i];
      double solved = narrowest[i] / row[i];
      for (int j = i + 1; j < d; j++) {
        narrowest[j] -= solved * row[j];
      }
      narrowest[i] = solved;
    }
    Triangular.solve(upper, d, narrowest);
    if (!(leastVariance() > 0)) { // It overflowed.
      Arrays.fill(narrowest, 1 / (LEAST_PIVOT * LEAST_PIVOT));
    }
  }

  /** Returns about the smallest eigenvalue of the correlation matrix. */
  double leastVariance() {
    return 1 / Math.sqrt(Triangular.dot(narrowest, narrowest, 0, narrowest.length));
  }

  void write(Output out) throws IOException {
    Rows.write(out, upper);
    out.reals(narrowest);
  }

  void read(Input in) throws IOException {
    Rows.read(in, "correlations", upper);
    Rows.read(in, "narrowest direction", narrowest);
  }
}
