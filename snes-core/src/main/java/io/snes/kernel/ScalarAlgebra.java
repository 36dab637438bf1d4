package io.snes.kernel;

/** The reference for every {@link Algebra}, in plain loops. */
public final class ScalarAlgebra implements Algebra {
  public static final ScalarAlgebra INSTANCE = new ScalarAlgebra();

  private ScalarAlgebra() {}

  @Override
  public void combine(
      double[][] rows, int first, int end, double[] weights, int from, int to, double[] sum) {
    int j = first;
    // Two rows at a time halve the traffic on the sum.
    for (; j + 1 < end; j += 2) {
      addTwo(weights[j], rows[j], weights[j + 1], rows[j + 1], from, to, sum);
    }
    if (j < end) {
      addOne(weights[j], rows[j], from, to, sum);
    }
  }

  private static void addTwo(
      double a, double[] x, double b, double[] y, int from, int to, double[] sum) {
    for (int i = from; i < to; i++) {
      sum[i] = sum[i] + a * x[i] + b * y[i];
    }
  }

  private static void addOne(double a, double[] x, int from, int to, double[] sum) {
    for (int i = from; i < to; i++) {
      sum[i] += a * x[i];
    }
  }

  @Override
  public void project(double[][] rows, int count, double[] x, int length, double[] products) {
    for (int j = 0; j < count; j++) {
      for (int lane = 0; lane < LANES; lane += 4) {
        sumFourLanes(rows[j], x, lane, length, products, j * LANES + lane);
      }
    }
    Algebra.addLanes(products, count);
  }

  /** Four at a time, so that no addition waits for the one before. */
  private static void sumFourLanes(
      double[] row, double[] x, int lane, int length, double[] parts, int at) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    for (int i = lane; i < length; i += LANES) {
      sum0 += row[i] * x[i];
      sum1 += row[i + 1] * x[i + 1];
      sum2 += row[i + 2] * x[i + 2];
      sum3 += row[i + 3] * x[i + 3];
    }
    parts[at] = sum0;
    parts[at + 1] = sum1;
    parts[at + 2] = sum2;
    parts[at + 3] = sum3;
  }

  @Override
  public void combineEach(
      float[][] rows, int count, float[][] weights, int length, float[][] sums) {
    for (int s = 0; s < weights.length; s++) {
      float[] w = weights[s];
      int j = 0;
      for (; j + 1 < count; j += 2) {
        addTwo(w[j], rows[j], w[j + 1], rows[j + 1], length, sums[s]);
      }
      if (j < count) {
        addOne(w[j], rows[j], length, sums[s]);
      }
    }
  }

  private static void addTwo(float a, float[] x, float b, float[] y, int length, float[] sum) {
    for (int i = 0; i < length; i++) {
      sum[i] = sum[i] + a * x[i] + b * y[i];
    }
  }

  private static void addOne(float a, float[] x, int length, float[] sum) {
    for (int i = 0; i < length; i++) {
      sum[i] += a * x[i];
    }
  }

  @Override
  public void projectEach(
      float[][] rows, int count, float[][] xs, int length, double[][] products) {
    float[] parts = new float[FLOAT_LANES];
    for (int s = 0; s < products.length; s++) {
      for (int j = 0; j < count; j++) {
        for (int lane = 0; lane < FLOAT_LANES; lane += 4) {
          sumFourLanes(rows[j], xs[s], lane, length, parts);
        }
        products[s][j] = Algebra.addFloatLanes(parts, 0);
      }
    }
  }

  private static void sumFourLanes(float[] row, float[] x, int lane, int length, float[] parts) {
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    for (int i = lane; i < length; i += FLOAT_LANES) {
      sum0 += row[i] * x[i];
      sum1 += row[i + 1] * x[i + 1];
      sum2 += row[i + 2] * x[i + 2];
      sum3 += row[i + 3] * x[i + 3];
    }
    parts[lane] = sum0;
    parts[lane + 1] = sum1;
    parts[lane + 2] = sum2;
    parts[lane + 3] = sum3;
  }

  @Override
  public void widen(float[] floats, int count, double[] into, int at) {
    for (int i = 0; i < count; i++) {
      into[at + i] = floats[i];
    }
  }
}
