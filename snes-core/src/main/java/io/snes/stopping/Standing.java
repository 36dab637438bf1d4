package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.ranking.Best;
import io.snes.ranking.ConstrainedRanker;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Spread;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a search has to show. That is its best point, unless values are noisy: then the best value
 * is luck, and it is the mean with an {@link Estimate} of its value.
 */
public final class Standing {
  /** Writes a candidate as the objective saw it. */
  @FunctionalInterface
  public interface Points {
    void copyTo(int k, double[] into);
  }

  /** What is known of the objective, in the order of the numbers in a checkpoint. */
  private enum Values {
    TAKEN_AS_EXACT,
    TAKEN_AS_NOISY,
    FOUND_NOISY
  }

  /**
   * After an estimate has missed the target, the evaluations grow by this factor before the next.
   */
  private static final double BACK_OFF = 1.15;

  private final Distribution distribution;
  private final Best best;
  private final boolean expectsNoise;
  private Values values;
  private boolean seedRead;

  private TrialId bestPlace = TrialId.first(0);

  private Spread last = Spread.NONE;
  private Estimate estimate = new Estimate();
  private long nextEstimateAt;

  /** Under noise and constraints: the latest feasible winner, for when the mean is not feasible. */
  private Best recent;

  private boolean estimatesRecent;

  public Standing(Distribution distribution, Best best, boolean noisy) {
    this.distribution = distribution;
    this.best = best;
    this.expectsNoise = noisy;
    this.values = noisy ? Values.TAKEN_AS_NOISY : Values.TAKEN_AS_EXACT;
    this.recent = new Best(distribution.domain().start());
  }

  /** Takes evaluated points, and says whether one is the new best. */
  public boolean record(
      double[] costs,
      Scores scores,
      @Nullable ConstrainedRanker order,
      Points points,
      TrialId first) {
    seedRead |= scores.wasSeedRead();
    if (order != null
        && isNoisy()
        && IntStream.range(0, costs.length)
            .anyMatch(k -> scores.isFeasible(k) && !Double.isNaN(costs[k]))) {
      recent.forget();
      offer(recent, costs, scores, order, points);
    }
    int winner = offer(best, costs, scores, order, points);
    bestPlace = winner >= 0 ? first.plus(winner) : bestPlace;
    return winner >= 0;
  }

  /** Returns the candidate that has become the best, or -1. */
  private static int offer(
      Best to, double[] costs, Scores scores, @Nullable ConstrainedRanker order, Points points) {
    int k = order == null ? to.findBetter(costs) : to.findBetter(costs, scores.rows(), order);
    if (k >= 0) {
      points.copyTo(
          k, order == null ? to.replace(costs[k]) : to.replace(costs[k], scores.rows()[k]));
    }
    return k;
  }

  /** Takes note that the search has moved on, so that any estimate is of the past. */
  public void moveOn(Spread spread) {
    last = spread;
    if (estimate.isBegun() || estimatesRecent) {
      estimate = new Estimate();
      estimatesRecent = false;
    }
  }

  public Best best() {
    return best;
  }

  /** Returns the place of the best point's trial. */
  public TrialId bestPlace() {
    return bestPlace;
  }

  public Spread last() {
    return last;
  }

  /** Says whether the user said that values are noisy. */
  public boolean expectsNoise() {
    return expectsNoise;
  }

  public boolean isNoisy() {
    return values != Values.TAKEN_AS_EXACT;
  }

  public boolean wasFoundNoisy() {
    return values == Values.FOUND_NOISY;
  }

  public void foundNoise() {
    values = Values.FOUND_NOISY;
  }

  /** Takes note that repeats of one point agreed. */
  public void foundNoNoise() {
    values = values == Values.TAKEN_AS_NOISY ? Values.TAKEN_AS_EXACT : values;
  }

  public boolean wasSeedRead() {
    return seedRead;
  }

  public Estimate estimate() {
    return estimate;
  }

  /** Returns the evaluations to keep back for an estimate, after so many with this population. */
  public long reserve(int size, long evaluations) {
    if (!isNoisy() && !seedRead) {
      return 0;
    }
    int wanted = Estimate.size(evaluations);
    // One more for a mean that proves infeasible, and one for finding the noise.
    return keepsSize() ? (wanted + size - 1L) / size * size : wanted + 2;
  }

  /** Returns the size of the estimate's next population. */
  public int estimateSize(int size, long evaluations) {
    if (keepsSize()) {
      return size;
    }
    boolean mayBeInfeasible = isConstrained() && !estimate.isBegun();
    return mayBeInfeasible ? 1 : Math.min(size, estimate.missing(evaluations));
  }

  /** A loop that uses neither noisy() nor trials may have sized its arrays once. */
  private boolean keepsSize() {
    return !expectsNoise && !isConstrained() && !seedRead;
  }

  private boolean isConstrained() {
    return !best.stated().isEmpty();
  }

  /** Takes fresh costs of {@link #point}, after so many evaluations. */
  public void addToEstimate(double[] costs, Scores scores, long evaluations) {
    int feasible = (int) IntStream.range(0, costs.length).filter(scores::isFeasible).count();
    estimate.add(costs, feasible, evaluations);
    nextEstimateAt = (long) (BACK_OFF * evaluations);
    // A mean that has closed in on a constraint is as often outside as inside.
    if (!estimate.isFeasible()
        && !estimatesRecent
        && !Double.isNaN(fallback().cost())
        && fallback().isFeasible()) {
      estimatesRecent = true;
      estimate = new Estimate();
    }
  }

  private Best fallback() {
    return Double.isNaN(recent.cost()) ? best : recent;
  }

  /** Says whether the target is reached, and not by luck. */
  public boolean meets(double target) {
    return isNoisy()
        ? estimate.isComplete() && estimate.isFeasible() && estimate.upperBound() <= target
        : best.cost() <= target && best.isFeasible();
  }

  public boolean needsEstimate() {
    return isNoisy() && !estimate.isComplete();
  }

  /** Says whether an estimate is under way, or might show that the target is reached. */
  public boolean callsForEstimate(double target, long evaluations) {
    return estimate.isBegun()
        || estimatesRecent
        || (last.lowest() <= target && evaluations >= nextEstimateAt);
  }

  /** Returns the point to report, as an array that nobody will change. */
  public double[] point() {
    return !isNoisy()
        ? best.sharePoint()
        : estimatesRecent ? fallback().sharePoint() : distribution.centre();
  }

  /**
   * Returns the cost to report. Under noise and without an estimate, it is a typical candidate's.
   */
  public double cost() {
    return !isNoisy() ? best.cost() : estimate.isBegun() ? estimate.cost() : last.median();
  }

  /** Says whether the point to report is known to be feasible. */
  public boolean isFeasible() {
    return !isNoisy()
        ? best.isFeasible()
        : estimate.isBegun() ? estimate.isFeasible() : !isConstrained();
  }

  /**
   * Says whether a new call for the point to report, the only one in its scores, tells the same.
   */
  public boolean isConfirmedBy(double cost, Scores scores) {
    if (isNoisy()) {
      return Referee.isSameValue(cost, estimate.cost())
          || Math.abs(cost - estimate.cost()) <= 6 * estimate.deviation();
    }
    return Referee.isSameValue(cost, best.cost()) && isSame(scores.rows()[0], best.stated());
  }

  /** Says whether two calls stated the same constraints. */
  public static boolean isSame(Evaluation a, Evaluation b) {
    double[] first = a.toArray();
    double[] second = b.toArray();
    return first.length == second.length
        && IntStream.range(0, first.length).allMatch(j -> Referee.isSameValue(first[j], second[j]));
  }

  /** Forgets every value, as the objective has changed. */
  public void forget() {
    best.forget();
    recent.forget();
    moveOn(Spread.NONE);
  }

  /** Says whether no candidate has ever beaten the start. */
  public boolean isAtStart() {
    return Arrays.equals(best.sharePoint(), distribution.domain().start());
  }

  public void write(Output out) throws IOException {
    out.choice(values);
    out.flag(seedRead);
    bestPlace.write(out);
    last.write(out);
    estimate.write(out);
    out.integer(nextEstimateAt);
    out.flag(estimatesRecent);
    out.flag(!Double.isNaN(recent.cost()));
    if (!Double.isNaN(recent.cost())) {
      recent.write(out);
    }
  }

  public void read(Input in) throws IOException {
    values = in.choice(Values.values(), "what is known of noise");
    seedRead = in.flag("seedRead");
    bestPlace = TrialId.read(in);
    last = Spread.read(in);
    estimate = Estimate.read(in);
    nextEstimateAt = in.count("nextEstimateAt");
    estimatesRecent = in.flag("estimatesRecent");
    if (in.flag("recent")) {
      recent = Best.read(in, distribution.dimension());
    }
  }
}
