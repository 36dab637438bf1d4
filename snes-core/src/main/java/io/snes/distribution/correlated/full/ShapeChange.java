package io.snes.distribution.correlated.full;

import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Rows;
import io.snes.kernel.Algebra;
import java.io.IOException;
import java.util.Arrays;

/**
 * The change of a full covariance, gathered over a few generations because applying it takes d^3
 * operations. It is measured in white coordinates, where the covariance is the identity.
 */
final class ShapeChange {
  /** No change leaves less than this of a variance, given the coordinates before it. */
  private static final double LEAST_KEPT = 0.3;

  private final int d;

  /** An upper triangle. */
  private final double[][] covariance;

  /** The further change of each coordinate's log variance, which is learned at a higher rate. */
  private final double[] diagonal;

  private int generations;

  private final double[][] root;

  ShapeChange(int d) {
    this.d = d;
    this.covariance = Algebra.matrix(d, d);
    this.diagonal = new double[d];
    this.root = Algebra.matrix(d, d);
  }

  /** Adds rate * weight * (z z' - variance I) for each white row z. */
  void add(Algebra algebra, double[][] white, double[] weights, double rate, double variance) {
    double[] scaled = new double[weights.length];
    double total = 0;
    for (int k = 0; k < scaled.length; k++) {
      scaled[k] = rate * weights[k];
      total += scaled[k];
    }
    Triangular.addOuterProducts(algebra, white, white.length, scaled, covariance);
    for (int i = 0; i < d; i++) {
      covariance[i][i] -= total * variance;
    }
  }

  /** Adds rate * weight * (z^2 - variance) to the log variances, for each white row z. */
  void addToDiagonal(double[][] white, double[] weights, double rate, double variance) {
    for (int k = 0; k < white.length; k++) {
      double weight = rate * weights[k];
      double[] row = white[k];
      for (int i = 0; i < d; i++) {
        diagonal[i] += weight * (row[i] * row[i] - variance);
      }
    }
  }

  /** Counts a generation, and returns how many have been gathered. */
  int countGeneration() {
    return ++generations;
  }

  double logVariance(int i) {
    return diagonal[i];
  }

  /** Returns the triangular root of the identity plus as much of the change as leaves enough. */
  double[][] root(Algebra algebra) {
    double share = 1;
    while (!factorWith(algebra, share) && share > 0) {
      share = share > 1e-9 ? share / 2 : 0;
    }
    return root;
  }

  private boolean factorWith(Algebra algebra, double share) {
    for (int i = 0; i < d; i++) {
      System.arraycopy(covariance[i], 0, root[i], 0, d);
      Triangular.scale(root[i], i, d, share);
      root[i][i] += 1;
    }
    return Triangular.factor(algebra, root, d, d, LEAST_KEPT);
  }

  void clear() {
    for (double[] row : covariance) {
      Arrays.fill(row, 0);
    }
    Arrays.fill(diagonal, 0);
    generations = 0;
  }

  void write(Output out) throws IOException {
    Rows.write(out, covariance);
    out.reals(diagonal);
    out.integer(generations);
  }

  void read(Input in) throws IOException {
    Rows.read(in, "change", covariance);
    Rows.read(in, "diagonal", diagonal);
    generations = in.smallCount("generations gathered");
  }
}
