package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** The cost of one point under noise, from fresh evaluations that had no part in choosing it. */
public final class Estimate {
  /** An estimate takes one evaluation in this many, within the limits below. */
  private static final int SHARE = 50;

  private static final int FEWEST = 4;
  private static final int MOST = 1000;

  /**
   * Past this ratio of the deviation to the quartiles' estimate of it, a few values rule a mean.
   */
  private static final double HEAVY_TAILS = 5;

  /** The distance between the quartiles of a standard normal. */
  private static final double QUARTILES = 1.349;

  private double[] costs = {};
  private int feasible;

  /** Zero until the first values come. */
  private int wanted;

  /** Returns how many evaluations an estimate takes, after so many of the search. */
  public static int size(long evaluations) {
    return (int) Math.max(FEWEST, Math.min(MOST, evaluations / SHARE));
  }

  public boolean isBegun() {
    return wanted > 0;
  }

  public boolean isComplete() {
    return isBegun() && costs.length >= wanted;
  }

  /** Returns how many more evaluations it needs, after so many of the search. */
  public int missing(long evaluations) {
    return (isBegun() ? wanted : size(evaluations)) - costs.length;
  }

  /** Takes more costs, of which so many met their constraints. */
  public void add(double[] more, int feasibleOnes, long evaluationsBefore) {
    wanted = isBegun() ? wanted : size(evaluationsBefore);
    costs = DoubleStream.concat(Arrays.stream(costs), Arrays.stream(more)).sorted().toArray();
    feasible += feasibleOnes;
  }

  /** Says whether most of the evaluations met their constraints. */
  public boolean isFeasible() {
    return 2 * feasible > costs.length;
  }

  /** Returns the mean of the costs; or their median, if they have heavy tails or are not finite. */
  public double cost() {
    return hasMean() ? mean() : quantile(0.5);
  }

  /** Returns a cost that the true one is unlikely to exceed, even after many such estimates. */
  public double upperBound() {
    // Few values know their own deviation badly; this follows Student's t at one in 500.
    double errors = 3 + 30.0 / costs.length;
    return cost() + errors * deviation() / Math.sqrt(costs.length);
  }

  /** Returns the standard error of {@link #cost}. */
  public double standardError() {
    return costs.length < 2 ? Double.NaN : deviation() / Math.sqrt(costs.length);
  }

  /** Says whether one more evaluation of the same objective could well have this cost. */
  public boolean couldGive(double cost) {
    return Evaluation.isSameValue(cost, cost()) || Math.abs(cost - cost()) <= 6 * deviation();
  }

  /** Returns the scatter of one evaluation. */
  private double deviation() {
    return hasMean() ? standardDeviation() : 1.25 * quartileDeviation();
  }

  private boolean hasMean() {
    double robust = quartileDeviation();
    return Double.isFinite(mean()) && (robust == 0 || standardDeviation() <= HEAVY_TAILS * robust);
  }

  /** Sums around the median, so that equal costs give that very cost. */
  private double mean() {
    double median = quantile(0.5);
    return median + sum(cost -> cost - median) / costs.length;
  }

  private double standardDeviation() {
    double mean = mean();
    double squares = sum(cost -> (cost - mean) * (cost - mean));
    return Math.sqrt(squares / Math.max(1, costs.length - 1));
  }

  /** Kahan's compensated sum, written out because a stream's arithmetic is not specified. */
  private double sum(DoubleUnaryOperator term) {
    double sum = 0;
    double excess = 0;
    for (double cost : costs) {
      double corrected = term.applyAsDouble(cost) - excess;
      double next = sum + corrected;
      excess = (next - sum) - corrected;
      sum = next;
    }
    return sum - excess;
  }

  private double quartileDeviation() {
    return (quantile(0.75) - quantile(0.25)) / QUARTILES;
  }

  private double quantile(double share) {
    return costs[(int) (share * (costs.length - 1) + 0.5)];
  }

  public void write(Output out) throws IOException {
    out.reals(costs);
    out.integer(feasible);
    out.integer(wanted);
  }

  public static Estimate read(Input in) throws IOException {
    Estimate estimate = new Estimate();
    estimate.costs = in.reals("fresh costs");
    estimate.feasible = in.smallCount("feasible ones");
    estimate.wanted = (int) in.upTo(estimate.costs.length == 0 ? 0 : MOST, "wanted");
    return estimate;
  }
}
