package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Arrays;

/**
 * The average cost and constraints of some calls. A lost call, whose cost is NaN, counts as made
 * but enters no average.
 */
final class Estimate {
  /** A cost this many standard deviations beyond all others is none of the same objective. */
  private static final double FAR = 6;

  /** A median's standard error is this many times an average's, for normal noise. */
  private static final double MEDIAN_ERROR = 1.25;

  private double[] costs = {};

  /** Whether a call that gave a cost left out a constraint, as by an early return. */
  private boolean leftOut;

  /** The average of each constraint, over so many calls. */
  private Evaluation constraints = new Evaluation();

  private int averaged;

  /** Takes more costs. */
  void add(double[] more) {
    int before = costs.length;
    costs = Arrays.copyOf(costs, before + more.length);
    System.arraycopy(more, 0, costs, before, more.length);
  }

  /** Takes the constraints of more calls, of which there should be so many in each. */
  void addConstraints(Evaluation[] calls, int expected) {
    for (Evaluation call : calls) {
      if (Double.isNaN(call.cost())) {
        continue;
      }
      if (call.count() < expected || (averaged > 0 && call.count() != constraints.count())) {
        leftOut = true;
      } else if (++averaged == 1) {
        constraints = call.copy();
      } else {
        constraints.moveTowards(call, 1.0 / averaged);
      }
    }
  }

  int calls() {
    return costs.length;
  }

  /** Says whether any call gave a cost. */
  boolean hasCost() {
    return Arrays.stream(costs).anyMatch(cost -> !Double.isNaN(cost));
  }

  boolean hasConstraints() {
    return averaged > 0;
  }

  /** Says whether every constraint was stated in each call, and holds on average. */
  boolean isFeasible() {
    return !leftOut && constraints.isFeasible();
  }

  /** Returns the average cost, or the median if {@link #usesMedian}. */
  double cost() {
    Sample sample = Sample.of(costs);
    return hasAverage(sample) ? sample.average() : sample.median();
  }

  /** Says whether the costs have no average that would settle. */
  boolean usesMedian() {
    Sample sample = Sample.of(costs);
    return Double.isFinite(sample.median()) && !hasAverage(sample);
  }

  private static boolean hasAverage(Sample sample) {
    return Double.isFinite(sample.average()) && !sample.hasHeavyTails();
  }

  /** Returns the standard error of {@link #cost}; NaN with fewer than two costs. */
  double standardError() {
    Sample sample = Sample.of(costs);
    return deviation(sample) / Math.sqrt(sample.size());
  }

  private static double deviation(Sample sample) {
    return hasAverage(sample)
        ? sample.deviation()
        : MEDIAN_ERROR * sample.quartileRange() / Sample.NORMAL_QUARTILE_RANGE;
  }

  /**
   * Returns a cost that the true one is unlikely to exceed. If fewer calls have been made than
   * given here, it is the bound that so many would give if the rest were like the first.
   */
  double upperBound(int plannedCalls) {
    double share = Math.min(1, (double) calls() / plannedCalls);
    // Few values know their own deviation badly; this follows Student's t at one in 500.
    double errors = 3 + 30 * share / Sample.of(costs).size();
    return cost() + errors * standardError() * Math.sqrt(share);
  }

  /** Says whether one more call of the same objective could well give this cost. */
  boolean couldGive(double cost) {
    Sample sample = Sample.of(costs);
    boolean isFar = Math.abs(cost - cost()) > FAR * deviation(sample);
    return !isFar || Evaluation.isSameValue(cost, cost());
  }

  void write(Output out) throws IOException {
    out.reals(costs);
    out.flag(leftOut);
    out.integer(averaged);
    constraints.writeConstraints(out);
  }

  static Estimate read(Input in) throws IOException {
    Estimate estimate = new Estimate();
    estimate.costs = in.reals("the costs of an estimate");
    estimate.leftOut = in.flag("leftOut");
    estimate.averaged = in.smallCount("calls with constraints");
    estimate.constraints = Evaluation.readConstraints(in);
    return estimate;
  }
}
