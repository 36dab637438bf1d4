package io.snes.descent;

/** A parabola through the origin, by its first and second derivatives there. */
record Parabola(double slope, double curvature) {
  /** Returns the one that also passes through (a, riseA) and (b, riseB). */
  static Parabola through(double a, double riseA, double b, double riseB) {
    return withCurvature(a, riseA, 2 * (riseA / a - riseB / b) / (a - b));
  }

  /** Returns the one of a known curvature that passes through (a, rise). */
  static Parabola withCurvature(double a, double rise, double curvature) {
    return new Parabola(rise / a - curvature * a / 2, curvature);
  }

  double riseAt(double step) {
    return (slope + curvature * step / 2) * step;
  }
}
