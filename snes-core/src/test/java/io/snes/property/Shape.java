package io.snes.property;

/** Functions whose least value is 0, at the origin. */
enum Shape {
  SPHERE,
  ELLIPSOID,
  /** Smooth, with each variable coupled to the next. */
  CHAIN,
  /** So flat at the bottom that its curvature vanishes. */
  QUARTIC,
  /** Levels off far from the optimum. */
  SATURATING,
  KINKED,
  /** Kinks that do not follow the axes. */
  KINKED_CHAIN,
  /** A smooth valley, 10,000 times as long as it is wide. */
  VALLEY,
  /** A sharp valley, along which no step in one variable gains. */
  RIDGE,
  PLATEAUS,
  /** Has many local minima. */
  RIPPLED;

  double at(double[] u) {
    double sum = 0;
    double previous = u[0];
    double weight = 1;
    double growth = this == ELLIPSOID ? StrictMath.pow(1e4, 1.0 / u.length) : 1;
    for (double v : u) {
      double link = v - previous;
      sum +=
          switch (this) {
            case SPHERE, ELLIPSOID, SATURATING, PLATEAUS -> weight * v * v;
            case CHAIN -> v * v + 30 * link * link;
            case QUARTIC -> v * v * v * v;
            case KINKED -> Math.abs(v);
            case KINKED_CHAIN -> Math.abs(v) + 3 * Math.abs(link);
            case VALLEY -> v * v + 1e8 * link * link;
            case RIDGE -> v * v + 100 * Math.abs(link);
            case RIPPLED -> v * v + 1 - StrictMath.cos(6 * v);
          };
      previous = v;
      weight *= growth;
    }
    return switch (this) {
      case SATURATING -> sum / (1 + sum / (10 * u.length));
      case PLATEAUS -> Math.floor(4 * sum);
      default -> sum;
    };
  }

  boolean isCoupled() {
    return this == CHAIN || this == KINKED_CHAIN || this == VALLEY || this == RIDGE;
  }

  boolean hasOneMinimum() {
    return this != PLATEAUS && this != RIPPLED;
  }
}
