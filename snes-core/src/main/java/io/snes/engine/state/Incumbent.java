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
import io.snes.noise.NoisyResult;
import io.snes.ranking.Best;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Spread;
import java.io.IOException;
import java.util.Arrays;

/**
 * The result so far. That is the best point, unless values are noisy: then the best value is luck,
 * and a {@link NoisyResult} is reported in its place.
 */
public final class Incumbent {
  private static final Section BEST = new Section("best", 1);
  private static final Section REPORT = new Section("report", 1);
  private static final Section ESTIMATE = new Section("estimate", 1);

  /** What is known of the objective, in the order of the numbers in a checkpoint. */
  private enum Values {
    TAKEN_AS_EXACT,
    TAKEN_AS_NOISY,
    FOUND_NOISY
  }

  private final Distribution distribution;
  private final Best best;
  private final NoisyResult noisy;
  private final boolean expectsNoise;
  private Values values;

  /** Whether the objective has read a trial's seed, which suggests that it is random. */
  private boolean seedRead;

  private TrialId bestTrial = TrialId.first(0);

  private Spread last = Spread.NONE;

  Incumbent(Distribution distribution, Best best, boolean expectsNoise) {
    this.distribution = distribution;
    this.best = best;
    this.noisy = new NoisyResult(distribution, best);
    this.expectsNoise = expectsNoise;
    this.values = expectsNoise ? Values.TAKEN_AS_NOISY : Values.TAKEN_AS_EXACT;
  }

  /**
   * Takes evaluated points, and says whether one is the new best.
   *
   * @param scales the unit of each constraint's violations
   */
  boolean offer(Batch batch, double[] scales) {
    seedRead |= batch.scores().wasSeedRead();
    noisy.setFloats(batch.wasReadAsFloats());
    if (isNoisy()) {
      noisy.offer(batch, scales);
    }
    int winner = batch.offerTo(best, scales);
    bestTrial = winner >= 0 ? batch.trial(winner) : bestTrial;
    return winner >= 0;
  }

  /** Takes a generation that the search has finished. */
  public void observe(Scores scores, Spread spread) {
    moveOn(spread);
    if (isNoisy()) {
      noisy.observe(scores);
    }
  }

  /** Takes note that the search has moved on, so that any estimate is of the past. */
  public void moveOn(Spread spread) {
    last = spread;
    noisy.dropEstimate();
  }

  public Best best() {
    return best;
  }

  /** Returns the best point's trial. */
  public TrialId bestTrial() {
    return bestTrial;
  }

  /** Returns the range of the last generation's costs. */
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

  /** Takes calls of one point, and takes note of noise if those that were not lost differ. */
  public void observeRepeats(Evaluation... repeats) {
    if (noisy.observeRepeats(repeats)) {
      foundNoise();
    }
  }

  /** Takes note that repeats of one point agreed. */
  public void foundNoNoise() {
    values = values == Values.TAKEN_AS_NOISY ? Values.TAKEN_AS_EXACT : values;
  }

  public boolean wasSeedRead() {
    return seedRead;
  }

  /** Returns the result that stands in for the best point while {@link #isNoisy}. */
  public NoisyResult noisy() {
    return noisy;
  }

  /** Returns the evaluations to keep back for an estimate, after so many with this population. */
  public long reserve(int size, long evaluations) {
    if (!isNoisy() && !seedRead) {
      return 0;
    }
    int wanted = NoisyResult.callsAfter(evaluations);
    // Two more go into finding the noise, or into a mean that proves infeasible.
    return keepsSize() ? (wanted + size - 1L) / size * size : wanted + 2;
  }

  /**
   * Says whether an estimate must come in populations of the usual size. An ask/tell loop that uses
   * neither {@code noisy()} nor trials may have allocated its array of values only once.
   */
  public boolean keepsSize() {
    return !expectsNoise && best.constraints() == 0 && !seedRead;
  }

  /** Says whether the target is reached, and not by luck. */
  boolean meets(double target, Budget budget) {
    return isNoisy()
        ? noisy.reaches(target, budget.limits().maxEvaluations())
        : best.cost() <= target && best.isFeasible();
  }

  /** Returns the point to report, as an array that nobody will change. */
  public double[] point() {
    return isNoisy() ? noisy.point() : best.sharePoint();
  }

  /** Returns the cost to report. */
  public double cost() {
    return isNoisy()
        ? noisy.costOr(Double.isNaN(last.median()) ? best.cost() : last.median())
        : best.cost();
  }

  /** Returns the standard error of {@link #cost}; NaN under noise without an estimate. */
  public double standardError() {
    return isNoisy() ? noisy.standardError() : 0;
  }

  /** Says whether the point to report is known to be feasible. */
  public boolean isFeasible() {
    return isNoisy() ? noisy.isFeasible() : best.isFeasible();
  }

  /** Says whether there is a value that a new call could confirm or refute. */
  public boolean claimsValue() {
    return isNoisy() ? noisy.claimsValue() : !Double.isNaN(best.cost());
  }

  /** Forgets every value but this new one of a point. */
  void replace(double[] point, Evaluation evaluation, TrialId trial) {
    System.arraycopy(point, 0, best.replace(evaluation), 0, point.length);
    bestTrial = trial;
    noisy.forgetValues();
  }

  /** Says whether no candidate has ever beaten the start. */
  public boolean isAtStart() {
    return Arrays.equals(best.sharePoint(), distribution.domain().start());
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(BEST, best::write);
    sections.write(REPORT, this::writeReport);
    sections.write(ESTIMATE, noisy::write);
  }

  static Incumbent read(Sections sections, Distribution distribution, boolean expectsNoise)
      throws IOException {
    Best best = sections.read(BEST, in -> Best.read(in, distribution.dimension()));
    Incumbent incumbent = new Incumbent(distribution, best, expectsNoise);
    sections.fillIfKnown(REPORT, incumbent::readReport);
    sections.fillIfKnown(ESTIMATE, incumbent.noisy::read);
    return incumbent;
  }

  private void writeReport(Output out) throws IOException {
    out.choice(values);
    out.flag(seedRead);
    bestTrial.write(out);
    last.write(out);
  }

  private void readReport(Input in) throws IOException {
    values = in.choice(Values.values(), "what is known of noise");
    seedRead = in.flag("seedRead");
    bestTrial = TrialId.read(in);
    last = Spread.read(in);
  }
}
