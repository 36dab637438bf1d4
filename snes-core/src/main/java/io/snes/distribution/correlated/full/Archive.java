package io.snes.distribution.correlated.full;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Algebra;
import java.io.IOException;
import java.util.Arrays;

/** The latest samples that had a finite value, oldest first. */
final class Archive {
  /** A row for each coordinate, and a last one for the values. */
  private final double[][] rows;

  private final int d;
  private int count;

  Archive(int d, int capacity) {
    this.d = d;
    this.rows = new double[d + 1][capacity];
  }

  int count() {
    return count;
  }

  /** Adds a generation, or as much of it as fits. */
  void add(double[][] samples, double[] values) {
    int capacity = rows[d].length;
    int first = Math.max(0, samples.length - capacity);
    int dropped = Math.max(0, count + samples.length - first - capacity);
    count -= dropped;
    for (double[] row : rows) {
      System.arraycopy(row, dropped, row, 0, count);
    }
    for (int k = first; k < samples.length; k++) {
      if (Double.isFinite(values[k])) {
        for (int i = 0; i < d; i++) {
          rows[i][count] = samples[k][i];
        }
        rows[d][count++] = values[k];
      }
    }
  }

  /** Returns the samples' steps from the mean in sigmas, as a padded row for each coordinate. */
  double[][] steps(double[] mean, double[] sigma) {
    double[][] steps = Algebra.matrix(d, count);
    for (int i = 0; i < d; i++) {
      double[] row = rows[i];
      double[] step = steps[i];
      double centre = mean[i];
      double perSigma = 1 / Math.max(sigma[i], Double.MIN_NORMAL);
      for (int k = 0; k < count; k++) {
        step[k] = (row[k] - centre) * perSigma;
      }
    }
    return steps;
  }

  /** Returns the values, as a new array. */
  double[] values() {
    return Arrays.copyOf(rows[d], count);
  }

  void clear() {
    count = 0;
  }

  void write(Output out) throws IOException {
    out.integer(count);
    for (double[] row : rows) {
      out.reals(Arrays.copyOf(row, count));
    }
  }

  void read(Input in) throws IOException {
    count = (int) in.upTo(rows[d].length, "archived points");
    for (double[] row : rows) {
      System.arraycopy(in.finiteReals("archive", count), 0, row, 0, count);
    }
  }
}
