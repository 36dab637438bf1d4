package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.covariance.Rows;
import io.snes.input.Checks;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;

/** Candidates that are all formed already, each as a row of a sample. */
@SuppressWarnings("ArrayRecordComponent") // Candidates are never compared.
record Points(double[][] samples, int dimension, Space space) implements Candidates {
  static final int KIND = 2;

  @Override
  public int size() {
    return samples.length;
  }

  @Override
  public void copyTo(int k, double[] into) {
    for (int i = 0; i < dimension; i++) {
      into[i] = space.toPoint(i, samples[k][i]);
    }
  }

  @Override
  public void copyTo(int k, float[] into) {
    for (int i = 0; i < dimension; i++) {
      into[i] = rounded(k, i);
    }
  }

  @Override
  public void copyRoundedTo(int k, double[] into) {
    Arrays.setAll(into, i -> rounded(k, i));
  }

  private float rounded(int k, int i) {
    return space.toFloat(i, space.toPoint(i, samples[k][i]));
  }

  @Override
  public void write(Output out) throws IOException {
    out.integer(KIND);
    out.integer(dimension);
    out.integer(samples.length);
    Rows.write(out, samples);
    space.write(out);
  }

  static Points read(Input in) throws IOException {
    int d = in.length("sample");
    double[][] samples = new double[(int) Checks.atLeast(1, "size", in.length("samples"))][];
    for (int k = 0; k < samples.length; k++) {
      samples[k] = in.reals("sample", d);
    }
    return new Points(samples, d, Space.read(in, d));
  }
}
