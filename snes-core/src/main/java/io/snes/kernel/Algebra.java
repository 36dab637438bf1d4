package io.snes.kernel;

/**
 * The inner loops of the correlated mode. {@link ScalarAlgebra} defines the results, and any other
 * gives the same bits. Rows are {@linkplain #padded padded} with zeros, and every range of columns
 * begins and ends at a multiple of {@link #LANES}, so no loop has a tail.
 */
public interface Algebra {
  /** The doubles in the widest vector. */
  int LANES = 8;

  /** The floats in the widest vector. */
  int FLOAT_LANES = 16;

  /** Rounds a length up to whole vectors. */
  static int padded(int length) {
    return (length + LANES - 1) & -LANES;
  }

  /** Returns a matrix of zeros, with padded rows. */
  static double[][] matrix(int rows, int columns) {
    return new double[rows][padded(columns)];
  }

  /**
   * Adds {@code weights[j] * rows[j][i]} to {@code sum[i]}, for one j after another.
   *
   * @param first the first row, where {@code end} is one past the last
   * @param from the first column, where {@code to} is one past the last
   */
  void combine(
      double[][] rows, int first, int end, double[] weights, int from, int to, double[] sum);

  /**
   * Adds {@code weights[s][j] * rows[j][i]} to {@code sums[s][i]}, for one j after another, and for
   * as many sums as there are rows of weights.
   *
   * @param length a multiple of {@link #FLOAT_LANES}
   */
  void combineEach(float[][] rows, int count, float[][] weights, int length, float[][] sums);

  /**
   * Writes the product of {@code xs[s]} and {@code rows[j]} to {@code products[s][j]}, for as many
   * s as there are rows of products. Each is summed in {@link #FLOAT_LANES} interleaved floats,
   * which {@link #addFloatLanes} then adds up.
   */
  void projectEach(float[][] rows, int count, float[][] xs, int length, double[][] products);

  /**
   * Writes the products of the first {@code count} rows with x. Each is summed in {@link #LANES}
   * interleaved parts, which {@link #addLanes} then adds up.
   *
   * @param products with room for {@link #LANES} values a row, as working space
   */
  void project(double[][] rows, int count, double[] x, int length, double[] products);

  /** Copies {@code count} floats into doubles. */
  void widen(float[] floats, int count, double[] into, int at);

  /** Returns room for the {@linkplain #project products} of so many rows. */
  static double[] products(int count) {
    return new double[count * LANES];
  }

  /** Replaces the parts of each product by their sum, which goes to the row's own index. */
  static void addLanes(double[] p, int count) {
    for (int j = 0, at = 0; j < count; j++, at += LANES) {
      double low = (p[at] + p[at + 1]) + (p[at + 2] + p[at + 3]);
      p[j] = low + ((p[at + 4] + p[at + 5]) + (p[at + 6] + p[at + 7]));
    }
  }

  /** Returns the sum of the parts of a product of floats, which begin at an index. */
  static double addFloatLanes(float[] p, int at) {
    double sum = 0;
    for (int i = at; i < at + FLOAT_LANES; i += 4) {
      sum += (p[i] + p[i + 1]) + (p[i + 2] + p[i + 3]);
    }
    return sum;
  }
}
