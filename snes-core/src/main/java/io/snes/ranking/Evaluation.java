package io.snes.ranking;

import java.util.Arrays;

/**
 * The constraints that one evaluation stated, in the order of its calls. Constraint j is met if its
 * excess lies between -width and 0; the width is infinite unless it is an equality.
 */
public final class Evaluation {
  private static final double[] NONE = {};

  /** The excess and the width of each constraint in turn. */
  private double[] pairs = NONE;

  private int count;

  /**
   * The largest violation. Near a limit its sign is a coin toss, so nothing here branches on it.
   */
  private double worst;

  /** States that value <= limit. */
  public void atMost(double value, double limit) {
    add(difference(value, limit), Double.POSITIVE_INFINITY);
  }

  /** States that value >= limit. */
  public void atLeast(double value, double limit) {
    atMost(limit, value);
  }

  /** States that |value - wanted| <= tolerance. */
  public void near(double value, double wanted, double tolerance) {
    if (!(tolerance >= 0 && tolerance < Double.MAX_VALUE / 2)) {
      throw new IllegalArgumentException(
          "the tolerance of constraint %s is %s, but must be finite and not negative"
              .formatted(count, tolerance));
    }
    double error = difference(value, wanted);
    double excess = error - tolerance;
    double width = 2 * tolerance;
    // Rounding must not carry a value that is just too low into the band.
    add(error < -tolerance ? Math.min(excess, Math.nextDown(-width)) : excess, width);
  }

  /** Equal infinities differ by 0, not by NaN. */
  private static double difference(double a, double b) {
    return a == b ? 0 : a - b;
  }

  private void add(double excess, double width) {
    if (2 * count == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * pairs.length + 8);
    }
    pairs[2 * count] = excess;
    pairs[2 * count++ + 1] = width;
    worst = Math.max(worst, violation(count - 1));
  }

  /** Forgets all that was stated. */
  public void clear() {
    count = 0;
    worst = 0;
  }

  /** Says whether nothing was stated. */
  public boolean isEmpty() {
    return count == 0;
  }

  /** Says whether all that was stated holds. A NaN does not. */
  public boolean isMet() {
    return worst == 0;
  }

  /** Returns what was stated, for {@link #set}. */
  public double[] toArray() {
    return Arrays.copyOf(pairs, 2 * count);
  }

  /** Replaces what was stated with what {@link #toArray} gave. */
  public void set(double[] stated) {
    clear();
    for (int at = 0; at + 1 < stated.length; at += 2) {
      add(stated[at], stated[at + 1]);
    }
  }

  /** Replaces what was stated with what another evaluation stated. */
  public void set(Evaluation other) {
    if (pairs.length < other.pairs.length) {
      pairs = new double[other.pairs.length];
    }
    System.arraycopy(other.pairs, 0, pairs, 0, 2 * other.count);
    count = other.count;
    worst = other.worst;
  }

  /** Returns 0 if all is met, NaN if a constraint is, and else infinity. */
  double barrier() {
    return worst * Double.MAX_VALUE * Double.MAX_VALUE * Double.MAX_VALUE;
  }

  /** Returns the largest violation: 0 if there is none, and NaN if one is. */
  double worst() {
    return worst;
  }

  int count() {
    return count;
  }

  boolean hasEquality() {
    boolean found = false;
    for (int j = 0; j < count; j++) {
      found |= width(j) < Double.POSITIVE_INFINITY;
    }
    return found;
  }

  double excess(int j) {
    return pairs[2 * j];
  }

  double width(int j) {
    return pairs[2 * j + 1];
  }

  /** Returns how far constraint j is from being met: 0 if it is, and NaN for a NaN. */
  double violation(int j) {
    double excess = excess(j);
    double above = Math.max(excess, 0);
    return width(j) == Double.POSITIVE_INFINITY ? above : Math.max(above, -width(j) - excess);
  }
}
