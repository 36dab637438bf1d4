package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.distribution.Probes;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.ranking.Best;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The result of a search whose values are noisy. The best value is luck there, so the result is the
 * mean of the distribution, with an {@link Estimate} from fresh calls.
 *
 * <p>The mean may lie where the cost is NaN, or where an exact constraint does not hold. A recent
 * candidate then stands in for it. It also does so while no call has yet tested a mean that may lie
 * there.
 */
public final class NoisyResult {
  private static final int FEWEST_CALLS = 4;
  private static final int MOST_CALLS = 1000;

  /** Up to this many calls, an estimate takes a tenth of the evaluations; then a fiftieth. */
  private static final int SMALL_ESTIMATE = 100;

  // A target is checked with a tenth of the budget, within these limits. The first catches a loss
  // that comes in one call of five, and the second one that comes in one of fifty.
  private static final int FEWEST_FOR_TARGET = 30;
  private static final int ENOUGH_FOR_TARGET = 300;

  /** A doubtful mean is first tried with at most this many calls. */
  private static final int TRIAL_CALLS = 8;

  /** After a target was missed, the evaluations grow by this factor before the next estimate. */
  private static final double BACK_OFF = 1.15;

  private final Distribution distribution;
  private final Best best;

  private Estimate estimate = new Estimate();

  /** The calls that the estimate is to have; zero until it has begun. */
  private int planned;

  private long nextEstimateAt;

  /** Whether calls have shown that the mean cannot be the result. */
  private boolean meanFailed;

  /** The best candidate of the latest generation that had a feasible one. */
  private Best recent;

  /** What the last generation gave, for a search that stops without an estimate. */
  private Estimate generation = new Estimate();

  /** Whether a call of the last generation gave NaN or infinity. */
  private boolean callFailed;

  private boolean noisyConstraints;

  /** Whether the objective takes its points as floats. */
  private boolean floats;

  public NoisyResult(Distribution distribution, Best best) {
    this.distribution = distribution;
    this.best = best;
    this.recent = new Best(distribution.domain().start());
  }

  // What the search has seen.

  /**
   * Takes evaluated candidates, one of which may become the stand-in.
   *
   * @param scales the unit of each constraint's violations
   */
  public void offer(Batch batch, double[] scales) {
    Scores scores = batch.scores();
    boolean anyUsable =
        IntStream.range(0, scores.size()).anyMatch(k -> hasCost(scores, k) && scores.isFeasible(k));
    if (anyUsable && scores.countFinished() == scores.size() && !meanFailed) {
      recent.forget();
      if (scores.constraints() > 0 || callFailed || anyFailed(scores)) {
        batch.offerTo(recent, scales);
      }
    }
  }

  /** Takes a whole generation. */
  public void observe(Scores scores) {
    generation = estimateOf(scores, new Estimate(), noisyConstraints);
    callFailed = anyFailed(scores);
  }

  private static boolean anyFailed(Scores scores) {
    return !IntStream.range(0, scores.size()).allMatch(k -> hasCost(scores, k));
  }

  private static boolean hasCost(Scores scores, int k) {
    return scores.costs()[k] < Double.POSITIVE_INFINITY;
  }

  /** Takes note of whether the objective takes its points as floats. */
  public void setFloats(boolean readAsFloats) {
    floats = readAsFloats;
  }

  /** Takes calls of one point, and says whether those that were not lost differ. */
  public boolean observeRepeats(Evaluation... repeats) {
    List<Evaluation> answered =
        Arrays.stream(repeats).filter(call -> !Double.isNaN(call.cost())).toList();
    noisyConstraints |= !answered.stream().allMatch(call -> call.beginsLike(answered.get(0)));
    return !answered.stream().allMatch(call -> call.agreesWith(answered.get(0)));
  }

  /** Takes fresh calls of {@link #point}, made after so many evaluations. */
  public void addToEstimate(Scores scores, long evaluations) {
    if (scores.constraints() > 0) {
      observeRepeats(scores.evaluations());
    }
    planned = planned > 0 ? planned : callsAfter(evaluations);
    estimateOf(scores, estimate, true);
    nextEstimateAt = (long) (BACK_OFF * evaluations);

    boolean usable = estimate.cost() < Double.POSITIVE_INFINITY;
    boolean forbidden = !noisyConstraints && !estimate.isFeasible();
    if ((!usable || forbidden) && !meanFailed && hasStandIn()) {
      dropEstimate();
      meanFailed = true;
    }
  }

  private static Estimate estimateOf(Scores scores, Estimate into, boolean withConstraints) {
    into.add(scores.costs());
    if (withConstraints && scores.constraints() > 0) {
      into.addConstraints(scores.evaluations(), scores.constraints());
    }
    return into;
  }

  /** Takes note that the mean has moved. */
  public void dropEstimate() {
    if (planned > 0) {
      estimate = new Estimate();
      planned = 0;
    }
    meanFailed = false;
  }

  /** Takes note that the objective has changed. */
  public void forgetValues() {
    dropEstimate();
    recent.forget();
    generation = new Estimate();
  }

  // The calls that it needs.

  /** Returns how many calls an estimate takes, after so many evaluations. */
  public static int callsAfter(long evaluations) {
    long calls = Math.max(evaluations / 50, Math.min(evaluations / 10, SMALL_ESTIMATE));
    return (int) Math.max(FEWEST_CALLS, Math.min(MOST_CALLS, calls));
  }

  /** Says whether calls have been made that a move of the mean would make useless. */
  public boolean hasBegunEstimate() {
    return planned > 0 || meanFailed;
  }

  /** Returns the calls that the estimate lacks, if the search stops after so many evaluations. */
  public int callsToStop(long evaluations) {
    return Math.max(0, (planned > 0 ? planned : callsAfter(evaluations)) - estimate.calls());
  }

  /**
   * Returns the further calls that could show a target to be reached; 0 if it seems out of reach.
   *
   * @param lowest the lowest cost of the last generation
   */
  public int callsToReach(double target, double lowest, long evaluations, long budget) {
    if (planned == 0) {
      boolean due = meanFailed || (lowest <= target && evaluations >= nextEstimateAt);
      return due && !Double.isNaN(target) ? callsForTarget(callsAfter(evaluations), budget) : 0;
    }
    int needed = callsForTarget(planned, budget);
    return estimate.calls() < needed && promises(target, needed) ? needed - estimate.calls() : 0;
  }

  private static int callsForTarget(int usual, long budget) {
    long share = Math.max(FEWEST_FOR_TARGET, Math.min(ENOUGH_FOR_TARGET, budget / 10));
    return (int) Math.max(usual, share);
  }

  /** Limits the first calls at a doubtful mean, so that most are left for a stand-in. */
  public int mostCallsAtOnce(long evaluations) {
    return isMeanInDoubt() && !meanFailed && planned == 0
        ? Math.max(2, Math.min(TRIAL_CALLS, callsAfter(evaluations) / 4))
        : Integer.MAX_VALUE;
  }

  /** Says whether enough fresh calls have shown the point to be feasible and to reach a target. */
  public boolean reaches(double target, long budget) {
    int needed = callsForTarget(planned, budget);
    return estimate.calls() >= needed && promises(target, needed);
  }

  private boolean promises(double target, int calls) {
    return !Double.isNaN(target) && estimate.isFeasible() && estimate.upperBound(calls) <= target;
  }

  // What it reports.

  private boolean isMeanInDoubt() {
    return callFailed || (best.constraints() > 0 && !noisyConstraints);
  }

  private Best standIn() {
    return Double.isNaN(recent.cost()) || recent.constraints() < best.constraints() ? best : recent;
  }

  private boolean hasStandIn() {
    return standIn().cost() < Double.POSITIVE_INFINITY && standIn().isFeasible();
  }

  private boolean reportsStandIn() {
    return meanFailed || (planned == 0 && isMeanInDoubt() && hasStandIn());
  }

  /** Returns the point that fresh calls are to evaluate, as an array that nobody will change. */
  public double[] pointToEstimate() {
    return meanFailed ? standIn().sharePoint() : distribution.centre();
  }

  /** Returns the point to report, as an array that nobody will change. */
  public double[] point() {
    if (reportsStandIn()) {
      return standIn().sharePoint();
    }
    double[] mean = distribution.centre();
    if (floats) {
      Probes.repeats(distribution.space(), mean.clone(), 1).copyRoundedTo(0, mean);
    }
    return mean;
  }

  /** Returns the estimate's cost, or else the last generation's, or else the one that is given. */
  public double costOr(double otherwise) {
    if (estimate.hasCost()) {
      return estimate.cost();
    }
    return generation.hasCost() ? generation.cost() : otherwise;
  }

  /** Returns the standard error of the cost; NaN without an estimate. */
  public double standardError() {
    return estimate.standardError();
  }

  /** Says whether the cost is a median, because the noise has no average that would settle. */
  public boolean usesMedian() {
    return (estimate.hasCost() ? estimate : generation).usesMedian();
  }

  /** Says whether the point is known to meet its constraints; on average, if they are noisy. */
  public boolean isFeasible() {
    if (estimate.hasCost()) {
      return estimate.isFeasible();
    }
    if (noisyConstraints) {
      return generation.hasConstraints() && generation.isFeasible();
    }
    return best.constraints() == 0 || reportsStandIn();
  }

  /** Says whether there is an estimate that a new call could confirm or refute. */
  public boolean claimsValue() {
    return estimate.calls() >= planned && estimate.hasCost();
  }

  /** Says whether one more call of the same objective at the point could well give this cost. */
  public boolean couldGive(double cost) {
    return estimate.couldGive(cost);
  }

  public void write(Output out) throws IOException {
    estimate.write(out);
    out.integer(planned);
    out.integer(nextEstimateAt);
    out.flag(meanFailed);
    out.flag(!Double.isNaN(recent.cost()));
    if (!Double.isNaN(recent.cost())) {
      recent.write(out);
    }
    generation.write(out);
    out.flag(callFailed);
    out.flag(noisyConstraints);
    out.flag(floats);
  }

  public void read(Input in) throws IOException {
    estimate = Estimate.read(in);
    planned = (int) in.upTo(MOST_CALLS, "the planned calls of an estimate");
    nextEstimateAt = in.count("nextEstimateAt");
    meanFailed = in.flag("meanFailed");
    if (in.flag("recent")) {
      recent = Best.read(in, distribution.dimension());
    }
    generation = Estimate.read(in);
    callFailed = in.flag("callFailed");
    noisyConstraints = in.flag("noisyConstraints");
    floats = in.flag("floats");
  }
}
