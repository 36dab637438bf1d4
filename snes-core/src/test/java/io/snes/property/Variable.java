package io.snes.property;

/**
 * One variable of a random problem.
 *
 * @param unit the distance from the optimum that the objective counts as 1; a ratio's logarithm on
 *     a log scale
 */
record Variable(
    boolean integer,
    boolean logScale,
    boolean ignored,
    double optimum,
    double unit,
    double lower,
    double upper,
    double start,
    double sigma) {

  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private enum Bounds {
    NONE,
    BELOW,
    ABOVE,
    BOX,
    OPTIMUM_ON_LOWER,
    OPTIMUM_ON_UPPER,
    FIXED
  }

  /** The share of a problem's variables that have each trait. */
  record Mix(double integers, double logScales, double ignored, double bounded, double oddScales) {
    static Mix draw(Dice dice) {
      double ignored = dice.oneIn(6) ? 0.3 : 0;
      return new Mix(share(dice, 4), share(dice, 6), ignored, share(dice, 2), share(dice, 3));
    }

    private static double share(Dice dice, int oneIn) {
      return !dice.oneIn(oneIn) ? 0 : dice.oneIn(3) ? 1 : 0.4;
    }
  }

  static Variable draw(Dice dice, Mix mix, boolean mustMatter) {
    boolean integer = dice.between(0, 1) < mix.integers();
    boolean log = dice.between(0, 1) < mix.logScales();
    boolean ignored = dice.between(0, 1) < mix.ignored() && !mustMatter;
    boolean odd = dice.between(0, 1) < mix.oddScales();
    Bounds bounds = dice.between(0, 1) < mix.bounded() ? dice.anyOf(Bounds.values()) : Bounds.NONE;

    double size = odd ? dice.magnitude(1e-12, 1e12) : 1;
    double unit = log ? 1 : integer ? dice.from(1, 4) : size;
    double exact;
    if (integer) {
      exact = log ? dice.from(1, 50) : dice.from(-9, 9);
    } else if (log) {
      exact = size * dice.magnitude(0.1, 10);
    } else {
      exact = dice.oneIn(4) ? 0 : size * dice.normal() * (odd ? dice.magnitude(1, 1e4) : 1);
    }
    double optimum = (float) exact; // So that runFloats can reach it too.

    Variable free = new Variable(integer, log, ignored, optimum, unit, 0, 0, 0, 0);
    double below = free.at(-dice.magnitude(0.5, 8));
    double above = free.at(dice.magnitude(0.5, 8));
    double lower =
        switch (bounds) {
          case NONE, ABOVE -> -INFINITY;
          case BELOW, BOX, OPTIMUM_ON_UPPER -> below;
          case OPTIMUM_ON_LOWER, FIXED -> optimum;
        };
    double upper =
        switch (bounds) {
          case NONE, BELOW, OPTIMUM_ON_LOWER -> INFINITY;
          case ABOVE, BOX -> above;
          case OPTIMUM_ON_UPPER, FIXED -> optimum;
        };
    double start = Math.max(lower, Math.min(upper, free.at(2 * dice.normal())));
    double sigma = unit * dice.magnitude(0.3, 3);
    return new Variable(integer, log, ignored, optimum, unit, lower, upper, start, sigma);
  }

  /** Returns the allowed value that is about this many units from the optimum. */
  private double at(double units) {
    double x = logScale ? optimum * StrictMath.exp(units * unit) : optimum + units * unit;
    return !integer ? x : logScale ? Math.max(1, Math.rint(x)) : Math.rint(x);
  }

  /** Returns how many units a value is from the optimum, as the objective sees it. */
  double offset(double x) {
    return ignored ? 0 : (logScale ? StrictMath.log(x / optimum) : x - optimum) / unit;
  }

  /** Returns the slope at the optimum, which presses it against a bound that it lies on. */
  double slope() {
    return optimum == lower ? 1 : optimum == upper ? -1 : 0;
  }

  /** Says whether the search is told that the values have no order, as it is of short ranges. */
  boolean isChoice() {
    return integer && !logScale && upper - lower <= 6;
  }

  /** Returns an allowed value within a unit of the optimum. */
  double nearOptimum(Dice dice) {
    return Math.max(lower, Math.min(upper, at(dice.between(-1, 1))));
  }

  boolean allows(double x) {
    return Double.isFinite(x)
        && x >= lower
        && x <= upper
        && (!integer || x == Math.rint(x))
        && (!logScale || x > 0);
  }
}
