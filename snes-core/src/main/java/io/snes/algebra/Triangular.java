package io.snes.algebra;

import static io.snes.kernel.Algebra.LANES;
import static io.snes.kernel.Algebra.padded;

import io.snes.kernel.Algebra;
import java.util.Arrays;

/** Upper triangular matrices of n padded rows, with zeros below the diagonal. */
public final class Triangular {
  /** Columns that are multiplied together. The zeros below them are skipped. */
  private static final int STRIP = 64;

  /** Rows that are factored together, so that each earlier row is fetched once for all. */
  private static final int PANEL = 32;

  private Triangular() {}

  /**
   * Replaces the upper triangle of a symmetric matrix by its Cholesky factor U, so that it was U'U.
   * A row whose pivot is not above {@code least} depends on those before it, and becomes zero.
   *
   * @param columns at least n; any further column b is replaced by the solution of U'x = b
   * @return whether all rows are independent
   */
  public static boolean factor(Algebra algebra, double[][] a, int n, int columns, double least) {
    double[] weights = new double[n];
    boolean independent = true;
    for (int i = 0; i < n; i++) {
      double[] row = a[i];
      int panel = i - i % PANEL;
      for (int first = 0; i == panel && first < panel; first += PANEL) {
        for (int later = i; later < Math.min(i + PANEL, n); later++) {
          eliminate(algebra, a, first, first + PANEL, later, columns, weights);
        }
      }
      eliminate(algebra, a, panel, i, i, columns, weights);
      if (row[i] > least) {
        scale(row, i, columns, 1 / Math.sqrt(row[i]));
        Arrays.fill(row, 0, i, 0);
      } else {
        Arrays.fill(row, 0);
        independent = false;
      }
    }
    return independent;
  }

  /** Subtracts from row i what the finished rows from {@code first} up to {@code end} explain. */
  private static void eliminate(
      Algebra algebra, double[][] a, int first, int end, int i, int columns, double[] weights) {
    for (int j = first; j < end; j++) {
      weights[j] = -a[j][i];
    }
    algebra.combine(a, first, end, weights, i & -LANES, padded(columns), a[i]);
  }

  /** Replaces b by the solution of U x = b. A row of zeros gives a zero. */
  public static void solve(double[][] u, int n, double[] b) {
    for (int i = n - 1; i >= 0; i--) {
      b[i] = u[i][i] == 0 ? 0 : (b[i] - dot(u[i], b, i + 1, n)) / u[i][i];
    }
  }

  /** Replaces the rows of B by those of the solution of U'X = B. A row of zeros gives zeros. */
  public static void solveTransposed(Algebra algebra, double[][] u, int n, double[][] b) {
    double[] weights = new double[n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < i; j++) {
        weights[j] = -u[j][i];
      }
      algebra.combine(b, 0, i, weights, 0, b[i].length, b[i]);
      scale(b[i], 0, b[i].length, u[i][i] == 0 ? 0 : 1 / u[i][i]);
    }
  }

  /** Writes the product of each of the first {@code count} rows with U, a strip of U at a time. */
  public static void multiply(
      Algebra algebra, double[][] rows, int count, double[][] u, double[][] products) {
    int n = u.length;
    for (int from = 0; from < n; from += STRIP) {
      int to = Math.min(from + STRIP, n);
      for (int k = 0; k < count; k++) {
        Arrays.fill(products[k], from, to, 0);
        int first = 0;
        while (first < to && rows[k][first] == 0) {
          first++;
        }
        algebra.combine(u, first, to, rows[k], from, padded(to), products[k]);
      }
    }
  }

  /** Adds the weighted outer products of the first {@code count} rows to an upper triangle. */
  public static void addOuterProducts(
      Algebra algebra, double[][] rows, int count, double[] weights, double[][] upper) {
    double[] column = new double[count];
    for (int i = 0; i < upper.length; i++) {
      for (int k = 0; k < count; k++) {
        column[k] = weights[k] * rows[k][i];
      }
      algebra.combine(rows, 0, count, column, i & -LANES, padded(upper.length), upper[i]);
    }
  }

  /** Returns the product of two rows over a range of columns, summed in order. */
  public static double dot(double[] a, double[] b, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  public static void scale(double[] row, int from, int to, double factor) {
    for (int i = from; i < to; i++) {
      row[i] *= factor;
    }
  }
}
