package io.snes.algebra;

import io.snes.kernel.Algebra;

/**
 * The eigenvalues and eigenvectors of a small symmetric matrix: Householder reflections make it
 * tridiagonal, and implicit QR steps with Wilkinson's shift make that diagonal.
 */
public final class SymmetricEigen {
  /** An eigenvalue takes two or three steps; this many means that the matrix holds a NaN. */
  private static final int MAX_STEPS_EACH = 60;

  /** In no particular order. */
  public final double[] values;

  /** Orthonormal padded rows, one for each value. */
  public final double[][] vectors;

  /** Element i couples i with i + 1. */
  private final double[] couplings;

  private final int n;

  /** Decomposes the first n rows and columns of a matrix, which it leaves unchanged. */
  public SymmetricEigen(double[][] matrix, int n) {
    this.n = n;
    this.values = new double[n];
    this.vectors = Algebra.matrix(n, n);
    this.couplings = new double[n];
    double largest = Double.MIN_NORMAL;
    for (int i = 0; i < n; i++) {
      vectors[i][i] = 1;
      for (int j = 0; j < n; j++) {
        largest = Math.max(largest, Math.abs(matrix[i][j]));
      }
    }
    // With elements near 1, no square overflows, and one that underflows is negligible.
    double unit = Math.scalb(1.0, Math.getExponent(largest));
    double[][] scaled = new double[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        scaled[i][j] = matrix[i][j] / unit;
      }
    }
    tridiagonalise(scaled);
    diagonalise();
    for (int i = 0; i < n; i++) {
      values[i] *= unit;
    }
  }

  private void tridiagonalise(double[][] a) {
    for (int k = 0; k < n; k++) {
      values[k] = a[k][k];
      double[] normal = a[k];
      double squares = 0;
      for (int i = k + 1; i < n; i++) {
        squares += normal[i] * normal[i];
      }
      if (squares > 1e-200) {
        couplings[k] = -Math.copySign(Math.sqrt(squares), normal[k + 1]);
        double weight = 1 / (squares - couplings[k] * normal[k + 1]);
        normal[k + 1] -= couplings[k];
        reflectBothSides(a, k + 1, normal, weight);
        subtractOuter(vectors, k + 1, 0, normal, weightedRows(vectors, k + 1, 0, normal, weight));
      }
    }
  }

  /** Replaces the corner of a that begins at {@code first} by H a H, for H = I - weight v v'. */
  private void reflectBothSides(double[][] a, int first, double[] v, double weight) {
    double[] p = weightedRows(a, first, first, v, weight);
    double overlap = 0;
    for (int i = first; i < n; i++) {
      overlap += p[i] * v[i];
    }
    for (int i = first; i < n; i++) {
      p[i] -= weight * overlap / 2 * v[i];
    }
    subtractOuter(a, first, first, v, p);
    subtractOuter(a, first, first, p, v);
  }

  private double[] weightedRows(double[][] a, int firstRow, int from, double[] v, double weight) {
    double[] sum = new double[n];
    for (int i = firstRow; i < n; i++) {
      addMultiple(sum, weight * v[i], a[i], from);
    }
    return sum;
  }

  private void subtractOuter(double[][] a, int firstRow, int from, double[] left, double[] right) {
    for (int i = firstRow; i < n; i++) {
      addMultiple(a[i], -left[i], right, from);
    }
  }

  private void addMultiple(double[] sum, double factor, double[] row, int from) {
    for (int j = from; j < n; j++) {
      sum[j] += factor * row[j];
    }
  }

  private void diagonalise() {
    int last = n - 1;
    for (int steps = 0; last > 0 && steps < MAX_STEPS_EACH * n; steps++) {
      int first = last;
      while (first > 0 && isCoupled(first - 1)) {
        first--;
      }
      if (first == last) {
        last--;
      } else {
        chaseBulge(first, last);
      }
    }
  }

  private boolean isCoupled(int i) {
    double neighbours = Math.abs(values[i]) + Math.abs(values[i + 1]);
    return Math.abs(couplings[i]) > 0x1p-53 * neighbours + 1e-30;
  }

  /** One QR step on an unbroken stretch of the tridiagonal matrix. */
  private void chaseBulge(int first, int last) {
    double gap = (values[last - 1] - values[last]) / 2;
    double square = couplings[last - 1] * couplings[last - 1];
    double shift =
        values[last] - square / (gap + Math.copySign(Math.sqrt(gap * gap + square), gap));
    double kept = values[first] - shift;
    double bulge = couplings[first];
    for (int k = first; k < last; k++) {
      double length = Math.sqrt(kept * kept + bulge * bulge);
      double cos = length > 1e-150 ? kept / length : 1;
      double sin = length > 1e-150 ? bulge / length : 0;
      if (k > first) {
        couplings[k - 1] = cos * kept + sin * bulge;
      }
      double mixed = sin * (values[k + 1] - values[k]) + 2 * cos * couplings[k];
      values[k] += sin * mixed;
      values[k + 1] -= sin * mixed;
      couplings[k] = cos * mixed - couplings[k];
      kept = couplings[k];
      if (k + 1 < last) {
        bulge = sin * couplings[k + 1];
        couplings[k + 1] *= cos;
      }
      rotate(vectors[k], vectors[k + 1], cos, sin);
    }
  }

  private static void rotate(double[] a, double[] b, double cos, double sin) {
    for (int j = 0; j < a.length; j++) {
      double first = a[j];
      a[j] = cos * first + sin * b[j];
      b[j] = cos * b[j] - sin * first;
    }
  }
}
