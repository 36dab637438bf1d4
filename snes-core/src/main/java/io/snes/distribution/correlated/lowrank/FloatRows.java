package io.snes.distribution.correlated.lowrank;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Algebra;
import io.snes.kernel.ScalarAlgebra;
import java.io.IOException;

/** Helpers for rows of floats, which the low rank works on for speed. */
final class FloatRows {
  private FloatRows() {}

  /** Adds a multiple of a row's squares to a sum. */
  static void addSquares(float weight, float[] row, float[] sum, int length) {
    for (int i = 0; i < length; i++) {
      sum[i] += weight * row[i] * row[i];
    }
  }

  static void multiply(float[] row, float[] factors) {
    for (int i = 0; i < row.length; i++) {
      row[i] *= factors[i];
    }
  }

  static float[] narrow(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  /** Writes the first {@code count} rows of a block, with the padding that doubles have. */
  static void write(Output out, int width, int count, float[]... rows) throws IOException {
    double[] values = new double[Algebra.padded(width)];
    for (int j = 0; j < count; j++) {
      ScalarAlgebra.INSTANCE.widen(rows[j], values.length, values, 0);
      out.reals(values);
    }
  }

  static void read(Input in, String name, int width, int count, float[]... rows)
      throws IOException {
    for (int j = 0; j < count; j++) {
      System.arraycopy(narrow(in.finiteReals(name, Algebra.padded(width))), 0, rows[j], 0, width);
    }
  }
}
