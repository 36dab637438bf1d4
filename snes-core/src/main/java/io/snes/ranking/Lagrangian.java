package io.snes.ranking;

import static io.snes.kernel.Elementary.clamp;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.Arrays;

/**
 * An augmented Lagrangian that takes all its scales from the generation itself.
 *
 * <p>A candidate's merit is its cost plus, for each constraint, multiplier * e + penalty / 2 * e^2,
 * where e is how far it lies past the limit. Near a constrained optimum that is a smooth bowl,
 * where ranking feasible points first makes a sharp ridge. The penalty is set so that the
 * constraint curves the bowl about as much as any other direction does. The multiplier moves to
 * cancel the slope of the cost across the limit, which a regression over the candidates measures,
 * and to bring their average onto the limit. So the mean itself is never evaluated.
 */
final class Lagrangian {
  /** The penalty, in spreads of the merit per squared spread of the constraint, times d. */
  private static final double STIFFNESS = 6.25;

  /** The share of the measured slope that a multiplier cancels in one generation. */
  private static final double SLOPE_RATE = 0.5;

  /** The share of the classic step, penalty * e, that a multiplier takes in one generation. */
  private static final double OFFSET_RATE = 0.1;

  /** The share of the way to a generation's spread that the smoothed one goes. */
  private static final double SPREAD_RATE = 0.6;

  // Where the merit is concave across a limit, the penalty has to outweigh that as well. A bend is
  // averaged at this rate, and counts for what it has beyond chance.
  private static final double BEND_RATE = 0.05;
  private static final double MAX_BEND = 2;
  private static final double CHANCE_BEND = 0.18;
  private static final double BEND_STIFFNESS = 6;

  // With m limits active, a population that sits on them has 2^-m of its candidates feasible. So
  // while none is, the limits are drawn inwards, by up to this many spreads and at this rate.
  private static final double MAX_INSET = 3;
  private static final double INSET_RATE = 0.005;

  // The merit's spread, as a multiple of the cost's. Below the least, rounding would decide; the
  // greatest stops the multipliers of constraints that cannot be met from overflowing.
  private static final double MIN_SPREAD = 1e-6;
  private static final double MAX_SPREAD = 1e15;

  /** Products of values up to this size, and sums of those, do not overflow. */
  private static final double LARGEST = StrictMath.cbrt(Double.MAX_VALUE);

  private final int dimension;

  // By constraint.
  private double[] multipliers = {};

  /** How the merit without the penalty has lately curved across the limit, in its spreads. */
  private double[] bends = {};

  /** Of cost + multipliers * excesses, over recent generations; 0 before the first. */
  private double spread;

  private double inset;

  // By candidate.
  private double[] residuals = {};
  private double[] column = {};
  private double[] penalties = {};

  Lagrangian(int dimension) {
    this.dimension = dimension;
  }

  /** Says whether a value can enter statistics. NaN cannot, nor a stand-in for infinity. */
  static boolean canMeasure(double value) {
    return Math.abs(value) < LARGEST;
  }

  void restart() {
    Arrays.fill(multipliers, 0);
    Arrays.fill(bends, 0);
    spread = 0;
    inset = 0;
  }

  /**
   * Returns what to add to the cost of each of the first n rows, and adapts. They are the measured
   * candidates of a generation. The next call overwrites the array.
   */
  double[] penalties(Evaluation[] rows, int n, Generation generation) {
    int count = rows[0].count();
    if (multipliers.length < count) {
      multipliers = Arrays.copyOf(multipliers, count);
      bends = Arrays.copyOf(bends, count);
    }
    if (residuals.length < n) {
      residuals = new double[rows.length];
      column = new double[rows.length];
      penalties = new double[rows.length];
    }
    boolean anyFeasible = false;
    for (int k = 0; k < n; k++) {
      anyFeasible |= rows[k].isFeasible();
      residuals[k] = rows[k].cost();
      penalties[k] = 0;
    }
    inset += INSET_RATE * ((anyFeasible ? 0 : MAX_INSET) - inset);
    measureSpread(rows, n);
    // Many multipliers could cancel any pattern in a few candidates, and would learn chance.
    int active = 0;
    for (double multiplier : multipliers) {
      active += multiplier != 0 ? 1 : 0;
    }
    // Noise in a constraint would bias the measured slope towards 0.
    double slopeRate = generation.isNoisy() ? 0 : SLOPE_RATE * n / Math.max(n, active);
    for (int j = 0; j < count; j++) {
      apply(j, slopeRate, Math.max(inset, generation.margin()), rows, n);
    }
    return penalties;
  }

  private void measureSpread(Evaluation[] rows, int n) {
    centre(residuals, n);
    double ofCosts = rootMeanSquare(residuals, n);
    for (int j = 0; j < rows[0].count(); j++) {
      for (int k = 0; multipliers[j] != 0 && k < n; k++) {
        residuals[k] += multipliers[j] * (excess(rows[k], j) - excess(rows[0], j));
      }
    }
    centre(residuals, n);
    // Where the cost is flat any spread gives the same ranking, so the last one stays.
    if (ofCosts > 0) {
      double now = clamp(rootMeanSquare(residuals, n), MIN_SPREAD * ofCosts, MAX_SPREAD * ofCosts);
      spread = spread == 0 ? now : spread + SPREAD_RATE * (now - spread);
    }
  }

  /** Adds the term of constraint j to the merits, and then moves its multiplier. */
  private void apply(int j, double slopeRate, double margin, Evaluation[] rows, int n) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < n; k++) {
      column[k] = excess(rows[k], j);
      least = Math.min(least, column[k]);
      greatest = Math.max(greatest, column[k]);
    }
    double mean = centre(column, n);
    double unit = rootMeanSquare(column, n);
    if (unit == 0) {
      return;
    }
    // From here on, excesses are measured from their mean and in their spread.
    double width = rows[0].width(j);
    double perUnit = 1 / unit;
    double inwards = Math.min(margin * unit, width / 2);
    if (multipliers[j] == 0 && greatest <= -inwards && least >= inwards - width) {
      return;
    }
    double high = (-inwards - mean) * perUnit;
    double low = (inwards - width - mean) * perUnit;
    double multiplier = multipliers[j] * unit;
    double scale = spread == 0 ? 1 : spread;
    double concavity = Math.max(0, -bends[j] - CHANCE_BEND);
    double penalty = (STIFFNESS / dimension + BEND_STIFFNESS * concavity) * scale;
    double reach = multiplier / penalty;
    double slope = 0;
    double bend = 0;
    for (int k = 0; k < n; k++) {
      double z = column[k] * perUnit;
      double limit = Math.max(low, Math.min(high, z + reach));
      double e = z - limit;
      penalties[k] += e * (multiplier + penalty / 2 * e);
      slope += residuals[k] * z;
      bend += residuals[k] * z * z;
    }

    bends[j] += BEND_RATE * (clamp(bend / (n * scale), -MAX_BEND, MAX_BEND) - bends[j]);
    double step = OFFSET_RATE * penalty;
    double free = multiplier - slopeRate * slope / n;
    double next = free - clamp(free, step * low, step * high);
    multipliers[j] = next * perUnit;
    // Later constraints cancel only the slope that this one leaves.
    for (int k = 0; k < n; k++) {
      residuals[k] += (next - multiplier) * perUnit * column[k];
    }
  }

  void write(Output out) throws IOException {
    out.reals(multipliers);
    out.reals(bends);
    out.real(spread);
    out.real(inset);
  }

  void read(Input in) throws IOException {
    multipliers = in.reals("multipliers");
    bends = in.reals("bends", multipliers.length);
    spread = in.real();
    inset = in.real();
  }

  private static double excess(Evaluation row, int j) {
    return Math.max(row.excess(j), -LARGEST);
  }

  /**
   * Subtracts their mean from the first n values, and returns it. Equal values become 0 exactly.
   */
  private static double centre(double[] values, int n) {
    double first = values[0];
    double sum = 0;
    for (int k = 0; k < n; k++) {
      sum += values[k] - first;
    }
    double mean = first + sum / n;
    for (int k = 0; k < n; k++) {
      values[k] -= mean;
    }
    return mean;
  }

  private static double rootMeanSquare(double[] values, int n) {
    double sum = 0;
    for (int k = 0; k < n; k++) {
      sum += values[k] * values[k];
    }
    return Math.sqrt(sum / n);
  }
}
