package io.snes.kernel;

import static io.snes.kernel.Elementary.clamp;

import java.util.Arrays;

/**
 * Bounds, and the smooth fold that maps the search's unbounded coordinates into them.
 *
 * <p>The fold is the identity farther than a margin from either bound. Nearer, it bends into a
 * parabola whose vertex lies one margin outside the bound and maps onto it, so an optimum on the
 * bound becomes an ordinary smooth minimum. Past the vertex it is mirrored.
 */
public final class Box {
  /** This share of a rounded width, measured from one bound, is sure not to pass the other. */
  public static final double NEARLY_ALL = 1 - 0x1p-52;

  public final double[] lower;
  public final double[] upper;
  public final double[] margin;

  private final boolean cube;

  /** Wraps the arrays, which nobody changes afterwards. */
  public Box(double[] lower, double[] upper, double[] margin) {
    this(lower, upper, margin, isConstant(lower) && isConstant(upper) && isConstant(margin));
  }

  private Box(double[] lower, double[] upper, double[] margin, boolean cube) {
    this.lower = lower;
    this.upper = upper;
    this.margin = margin;
    this.cube = cube;
  }

  /** Returns a box whose arrays its owner fills and changes. */
  public static Box ofLength(int length) {
    return new Box(new double[length], new double[length], new double[length], false);
  }

  private static boolean isConstant(double[] values) {
    int n = values.length;
    return n > 0 && Arrays.equals(values, 0, n - 1, values, 1, n);
  }

  /** Says whether all coordinates have the same bounds and margin. */
  public boolean isCube() {
    return cube;
  }

  /**
   * Returns the margin for one coordinate. It follows the user's scales and has none of its own.
   */
  public static double margin(double lower, double upper, double initialSigma) {
    return clamp((upper - lower) / 8, Kernel.MIN_SIGMA, initialSigma);
  }

  /** Maps coordinate i of a sample into the box. */
  public double fold(int i, double y) {
    double aboveLower = y - lower[i];
    double belowUpper = upper[i] - y;
    double a = margin[i];
    if (aboveLower >= a && belowUpper >= a) {
      return y;
    }
    double t = Math.abs(Math.min(aboveLower, belowUpper) + a); // from the vertex
    double bent = Math.min(t, a + a);
    double inward = bent * (0.25 / a) * bent + (t - bent);
    inward = Math.min(inward, (upper[i] - lower[i]) * NEARLY_ALL);
    return belowUpper < a ? upper[i] - inward : lower[i] + inward;
  }

  /** Says whether no sample of coordinate i needs folding, or leaves the box as a float. */
  public boolean isOutOfReach(int i, double mean, double sigma) {
    double least = mean - sigma * NormalStream.LIMIT;
    double greatest = mean + sigma * NormalStream.LIMIT;
    return least - lower[i] >= margin[i]
        && upper[i] - greatest >= margin[i]
        && (float) least >= lower[i]
        && (float) greatest <= upper[i];
  }

  /** Returns the value between the two vertices that folds onto x. */
  public double unfold(int i, double x) {
    double a = margin[i];
    if (x - lower[i] < a) {
      return lower[i] - a + 2 * a * Math.sqrt((x - lower[i]) / a);
    }
    if (upper[i] - x < a) {
      return upper[i] + a - 2 * a * Math.sqrt((upper[i] - x) / a);
    }
    return x;
  }

  /** Says whether every bound is a float, so that rounding to floats takes nothing outside. */
  public boolean hasFloatBounds() {
    for (int i = 0; i < lower.length; i++) {
      if ((double) (float) lower[i] != lower[i] || (double) (float) upper[i] != upper[i]) {
        return false;
      }
    }
    return true;
  }

  /** Steps a rounded coordinate back inside, if rounding took it out. */
  public float keepInside(int i, float rounded) {
    if (rounded >= lower[i] && rounded <= upper[i]) {
      return rounded;
    }
    float stepped = rounded < lower[i] ? Math.nextUp(rounded) : Math.nextDown(rounded);
    if (Float.isInfinite(stepped) || stepped < lower[i] || stepped > upper[i]) {
      throw new IllegalArgumentException(
          "no float lies between lower[%s] = %s and upper[%s] = %s"
              .formatted(i, lower[i], i, upper[i]));
    }
    return stepped;
  }
}
