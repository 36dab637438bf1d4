package io.snes.engine.state;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Distribution;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.noise.Estimate;
import io.snes.ranking.Best;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Spread;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What a search has to show. That is its best point, unless values are noisy: then the best value
 * is luck, and it is the mean with an {@link Estimate} of its value.
 */
public final class Incumbent {
  private static final Section BEST = new Section("best", 1);
  private static final Section REPORT = new Section("report", 1);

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

  private TrialId bestTrial = TrialId.first(0);

  private Spread last = Spread.NONE;
  private Estimate estimate = new Estimate();
  private long nextEstimateAt;

  /** Under noise and constraints: the latest feasible winner, for when the mean is not feasible. */
  private Best recent;

  private boolean estimatesRecent;

  Incumbent(Distribution distribution, Best best, boolean noisy) {
    this.distribution = distribution;
    this.best = best;
    this.expectsNoise = noisy;
    this.values = noisy ? Values.TAKEN_AS_NOISY : Values.TAKEN_AS_EXACT;
    this.recent = new Best(distribution.domain().start());
  }

  /**
   * Takes evaluated points, and says whether one is the new best.
   *
   * @param scales the unit of each constraint's violations
   */
  boolean offer(Batch batch, double[] scales) {
    Scores scores = batch.scores();
    seedRead |= scores.wasSeedRead();
    if (scores.constraints() > 0 && isNoisy() && hasFeasibleValue(scores)) {
      recent.forget();
      offerTo(recent, batch, scales);
    }
    int winner = offerTo(best, batch, scales);
    bestTrial = winner >= 0 ? batch.trial(winner) : bestTrial;
    return winner >= 0;
  }

  private static boolean hasFeasibleValue(Scores scores) {
    return IntStream.range(0, scores.size())
        .anyMatch(k -> scores.isFeasible(k) && !Double.isNaN(scores.costs()[k]));
  }

  /** Returns the candidate that has become the best, or -1. */
  private static int offerTo(Best to, Batch batch, double[] scales) {
    Scores scores = batch.scores();
    boolean plain = scores.constraints() == 0;
    int k = plain ? to.findBetter(scores.costs()) : to.findBetter(scores.evaluations(), scales);
    if (k >= 0) {
      batch.copyEvaluatedTo(
          k, plain ? to.replace(scores.costs()[k]) : to.replace(scores.evaluations()[k]));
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

  /** Returns the best point's trial. */
  public TrialId bestTrial() {
    return bestTrial;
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
    return best.constraints() > 0;
  }

  /** Takes fresh costs of {@link #point}, after so many evaluations. */
  public void addToEstimate(Scores scores, long evaluations) {
    double[] costs = scores.costs();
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
    return Double.isNaN(recent.cost()) || recent.constraints() < best.constraints() ? best : recent;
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

  /** Returns the standard error of {@link #cost}; NaN under noise without an estimate. */
  public double standardError() {
    return !isNoisy() ? 0 : estimate.isBegun() ? estimate.standardError() : Double.NaN;
  }

  /** Says whether the point to report is known to be feasible. */
  public boolean isFeasible() {
    return !isNoisy()
        ? best.isFeasible()
        : estimate.isBegun() ? estimate.isFeasible() : !isConstrained();
  }

  /** Says whether there is a value that a new call could confirm or refute. */
  public boolean claimsValue() {
    return isNoisy() ? estimate.isComplete() : !Double.isNaN(best.cost());
  }

  /** Forgets every value but this new one of a point. */
  void replace(double[] point, Evaluation evaluation, TrialId trial) {
    System.arraycopy(point, 0, best.replace(evaluation), 0, point.length);
    bestTrial = trial;
    recent.forget();
    moveOn(last);
  }

  /** Says whether no candidate has ever beaten the start. */
  public boolean isAtStart() {
    return Arrays.equals(best.sharePoint(), distribution.domain().start());
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(BEST, best::write);
    sections.write(REPORT, this::writeReport);
  }

  static Incumbent read(Sections sections, Distribution distribution, boolean noisy)
      throws IOException {
    Best best = sections.read(BEST, in -> Best.read(in, distribution.dimension()));
    Incumbent incumbent = new Incumbent(distribution, best, noisy);
    sections.fillIfKnown(REPORT, incumbent::readReport);
    return incumbent;
  }

  private void writeReport(Output out) throws IOException {
    out.choice(values);
    out.flag(seedRead);
    bestTrial.write(out);
    last.write(out);
    estimate.write(out);
    out.integer(nextEstimateAt);
    out.flag(estimatesRecent);
    out.flag(!Double.isNaN(recent.cost()));
    if (!Double.isNaN(recent.cost())) {
      recent.write(out);
    }
  }

  private void readReport(Input in) throws IOException {
    values = in.choice(Values.values(), "what is known of noise");
    seedRead = in.flag("seedRead");
    bestTrial = TrialId.read(in);
    last = Spread.read(in);
    estimate = Estimate.read(in);
    nextEstimateAt = in.count("nextEstimateAt");
    estimatesRecent = in.flag("estimatesRecent");
    if (in.flag("recent")) {
      recent = Best.read(in, distribution.dimension());
    }
  }
}
