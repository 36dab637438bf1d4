package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** Helpers for matrices that are stored row by row. */
public final class Rows {
  private Rows() {}

  /** Adds the blocks' shares of a matrix to the first, in an order that no thread can change. */
  public static double[][] sum(double[][][] shares) {
    double[][] sum = shares[0];
    for (int block = 1; block < shares.length; block++) {
      for (int i = 0; i < sum.length; i++) {
        for (int j = 0; j < sum[i].length; j++) {
          sum[i][j] += shares[block][i][j];
        }
      }
    }
    return sum;
  }

  public static void write(Output out, double[]... rows) throws IOException {
    for (double[] row : rows) {
      out.reals(row);
    }
  }

  /** Fills rows of a known size with finite values. */
  public static void read(Input in, String name, double[]... rows) throws IOException {
    for (double[] row : rows) {
      System.arraycopy(in.finiteReals(name, row.length), 0, row, 0, row.length);
    }
  }
}
