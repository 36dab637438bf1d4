package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What one call of the objective said: a cost, and the constraints that it stated, in their order.
 * This is the one definition of feasible and of better.
 *
 * <p>Constraint j is met if its excess lies between -width and 0; the width is infinite unless it
 * is an equality. A constraint that the call left out, by returning early, was not checked and so
 * counts as violated. Evaluations are reused from one generation to the next, which spares
 * allocation.
 */
public final class Evaluation {
  /** The scales of a search that has seen no constraint vary. */
  @SuppressWarnings("MutablePublicArray") // It is empty.
  public static final double[] NO_SCALES = {};

  /** A sum on several threads may differ by this fraction from call to call. */
  private static final double SAME_VALUE = 1e-9;

  private static final double[] NONE = {};

  /** The excess and the width of each constraint in turn. */
  private double[] pairs = NONE;

  private int count;

  /** Lower is better. It is NaN until the call has finished. */
  private double cost = Double.NaN;

  /** How many of the search's constraints this call did not state. */
  private int leftOut;

  /** The limit of the first constraint, by which a retry is told from a further statement. */
  private double firstLimit;

  /** The largest violation: 0 if there is none, and NaN if one is NaN. */
  private double worst;

  /** States that value <= limit. */
  public void atMost(double value, double limit) {
    noteLimit(limit);
    add(difference(value, limit), Double.POSITIVE_INFINITY);
  }

  /** States that value >= limit. */
  public void atLeast(double value, double limit) {
    noteLimit(limit);
    add(difference(limit, value), Double.POSITIVE_INFINITY);
  }

  /** States that |value - wanted| <= tolerance. */
  public void near(double value, double wanted, double tolerance) {
    if (!(tolerance >= 0 && tolerance < Double.MAX_VALUE / 2)) {
      throw new IllegalArgumentException(
          "the tolerance of constraint %s is %s, but must be finite and not negative"
              .formatted(count, tolerance));
    }
    noteLimit(wanted);
    double error = difference(value, wanted);
    double excess = error - tolerance;
    double width = 2 * tolerance;
    // Rounding must not carry a value that is just too low into the band.
    add(error < -tolerance ? Math.min(excess, Math.nextDown(-width)) : excess, width);
  }

  private void noteLimit(double limit) {
    firstLimit = count == 0 ? limit : firstLimit;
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

  /** Takes the cost of the call, and the number of constraints that the search knows of. */
  public void complete(double itsCost, int constraints) {
    cost = itsCost;
    leftOut = constraints - count;
  }

  /** Forgets the cost and the constraints. */
  public void clear() {
    cost = Double.NaN;
    count = 0;
    leftOut = 0;
    worst = 0;
  }

  /** Becomes a copy of another evaluation. */
  public void set(Evaluation other) {
    if (pairs.length < 2 * other.count) {
      pairs = new double[other.pairs.length];
    }
    System.arraycopy(other.pairs, 0, pairs, 0, 2 * other.count);
    cost = other.cost;
    count = other.count;
    leftOut = other.leftOut;
    worst = other.worst;
    firstLimit = other.firstLimit;
  }

  public Evaluation copy() {
    Evaluation copy = new Evaluation();
    copy.set(this);
    return copy;
  }

  /** States all that another evaluation stated, after what this one has. */
  public void append(Evaluation other) {
    noteLimit(other.firstLimit);
    for (int j = 0; j < other.count; j++) {
      add(other.excess(j), other.width(j));
    }
  }

  /** Moves each constraint a share of the way to its value in another call, as an average does. */
  public void moveTowards(Evaluation other, double share) {
    worst = 0;
    for (int j = 0; j < count; j++) {
      if (j < other.count) {
        pairs[2 * j] += share * difference(other.excess(j), excess(j));
      }
      worst = Math.max(worst, violation(j));
    }
  }

  public double cost() {
    return cost;
  }

  /** Says whether every constraint of the search was stated and holds. A NaN does not hold. */
  public boolean isFeasible() {
    return worst == 0 && leftOut == 0;
  }

  /**
   * Compares two evaluations as results, the better first. The first of these that tells them apart
   * decides: more constraints stated, a cost that is not NaN, all constraints met, fewer of them
   * NaN or infinite, a smaller sum of the other violations, and the lower cost.
   *
   * @param scales by constraint: the unit of its violations, or 0 if it has none yet
   */
  public static int compare(Evaluation a, Evaluation b, double[] scales) {
    int order = Integer.compare(b.count, a.count);
    if (order == 0) {
      order = Boolean.compare(Double.isNaN(a.cost), Double.isNaN(b.cost));
    }
    if (order == 0) {
      order = Boolean.compare(b.worst == 0, a.worst == 0);
    }
    if (order == 0 && a.worst != 0) {
      order = Integer.compare(a.unmeasured(), b.unmeasured());
      order = order != 0 ? order : Double.compare(a.violation(scales), b.violation(scales));
    }
    return order != 0 ? order : Double.compare(a.cost, b.cost);
  }

  /** Says whether every constraint was stated, and no value is NaN or stands for infinity. */
  boolean isMeasured() {
    return leftOut == 0 && Lagrangian.canMeasure(cost) && Lagrangian.canMeasure(worst);
  }

  private int unmeasured() {
    int unmeasured = 0;
    for (int j = 0; j < count; j++) {
      unmeasured += Double.isFinite(violation(j)) ? 0 : 1;
    }
    return unmeasured;
  }

  /** Returns the sum of the finite violations, each in its own scale. */
  double violation(double[] scales) {
    double sum = 0;
    for (int j = 0; j < count; j++) {
      double violation = violation(j);
      if (Double.isFinite(violation)) {
        sum += j < scales.length && scales[j] > 0 ? violation / scales[j] : violation;
      }
    }
    return sum;
  }

  /** Says whether two calls gave the same value, but for the order of a sum. */
  public static boolean isSameValue(double a, double b) {
    return Double.compare(a, b) == 0
        || Math.abs(a - b) <= SAME_VALUE * Math.min(Math.abs(a), Math.abs(b));
  }

  /** Says whether another call gave the same cost and the same constraints. */
  public boolean agreesWith(Evaluation other) {
    return isSameValue(cost, other.cost) && count == other.count && beginsLike(other);
  }

  /** Says whether the constraints that both evaluations stated have the same values. */
  public boolean beginsLike(Evaluation other) {
    return IntStream.range(0, 2 * Math.min(count, other.count))
        .allMatch(at -> isSameValue(pairs[at], other.pairs[at]));
  }

  /** Writes the cost and the constraints. */
  public void write(Output out) throws IOException {
    out.real(cost);
    writeConstraints(out);
  }

  /** Reads an evaluation that left no constraint out. */
  public static Evaluation read(Input in) throws IOException {
    double cost = in.real();
    Evaluation evaluation = readConstraints(in);
    evaluation.cost = cost;
    return evaluation;
  }

  public void writeConstraints(Output out) throws IOException {
    out.reals(Arrays.copyOf(pairs, 2 * count));
  }

  public static Evaluation readConstraints(Input in) throws IOException {
    Evaluation evaluation = new Evaluation();
    double[] stated = in.reals("constraints");
    for (int at = 0; at + 1 < stated.length; at += 2) {
      evaluation.add(stated[at], stated[at + 1]);
    }
    return evaluation;
  }

  /** Returns the limit of the first constraint, which {@link #writeConstraints} leaves out. */
  public double firstLimit() {
    return firstLimit;
  }

  public void setFirstLimit(double limit) {
    firstLimit = limit;
  }

  /** Returns the number of constraints that were stated. */
  public int count() {
    return count;
  }

  /** Says whether every constraint that was stated holds, leaving equalities aside. */
  boolean meetsInequalities() {
    for (int j = 0; j < count; j++) {
      if (width(j) == Double.POSITIVE_INFINITY && violation(j) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns how far constraint j is above its upper limit; negative if it is below. */
  public double excess(int j) {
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
