package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;

/** Candidates that are all formed already, each as a row of a sample. */
public final class Points extends BlockCandidates {
  private final double[][] samples;

  /** Keeps the rows, which must not change while the candidates are in use. */
  public Points(double[][] samples, int dimension, Space space) {
    super(Kind.POINTS, dimension, space);
    this.samples = samples;
  }

  /** Returns candidates at one or more points, to within rounding. */
  public static Points of(double[][] points, Space space) {
    double[][] samples = new double[points.length][points[0].length];
    for (int k = 0; k < points.length; k++) {
      double[] point = points[k];
      Arrays.setAll(samples[k], i -> space.toSample(i, point[i]));
    }
    return new Points(samples, points[0].length, space);
  }

  @Override
  public int size() {
    return samples.length;
  }

  @Override
  protected void formBlock(int k, int from, int width, double[] into, int at) {
    for (int i = 0; i < width; i++) {
      into[at + i] = space.toPoint(from + i, samples[k][from + i]);
    }
  }

  @Override
  protected void writeFields(Output out) throws IOException {
    out.integer(dimension());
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
