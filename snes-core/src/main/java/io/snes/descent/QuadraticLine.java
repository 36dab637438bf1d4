package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * A random line along which the objective is a parabola, so that it is likely to be a quadratic.
 */
@SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
record QuadraticLine(double[] direction, double curvature) {
  private static final double TOLERANCE = 1e-3;

  /** Says whether the curvatures along the axes add up to the line's, as if none were coupled. */
  boolean showsNoCoupling(Differences differences, double baseCost) {
    double sum = 0;
    for (int i = 0; i < direction.length; i++) {
      sum += differences.along(i, baseCost, 0).curvature() * direction[i] * direction[i];
    }
    return Math.abs(sum - curvature) < TOLERANCE * curvature;
  }

  void write(Output out) throws IOException {
    out.reals(direction);
    out.real(curvature);
  }

  static QuadraticLine read(Input in, int d) throws IOException {
    return new QuadraticLine(in.reals("direction", d), in.real());
  }
}
