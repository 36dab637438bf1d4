package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.input.Checks;
import io.snes.ranking.Best;
import io.snes.ranking.Spread;
import io.snes.stopping.Verdict.GoOn;
import io.snes.stopping.Verdict.Stop;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Decides when the search is over, from one restart to the next. The {@link StopDetector} only
 * raises a suspicion. A {@link LocalProbe} and a {@link ReturnTest} then test it, and if either
 * finds a way down the search goes on. It reads the distribution and the best point, and changes
 * neither.
 */
public final class TerminationCheck {
  private static final Section SECTION = new Section("check", 1);

  /** After so many false endings, the search is taken to be crawling. */
  private static final int MAX_FALSE_ENDINGS = 12;

  /** A gain that only a widened search finds has cost a whole descent, and counts as this many. */
  private static final int FALSE_ENDINGS_PER_RIDGE = 3;

  /** A probe has a group of coordinates per this many evaluations spent, which bounds its cost. */
  private static final int EVALUATIONS_PER_GROUP = 50;

  /** Up to here a full covariance is cheap, so a search whose own mode failed takes one on. */
  private static final int MAX_CORRELATED = 100;

  private final Lengths lengths;
  private final Best best;

  private StopDetector detector = new StopDetector();
  private long evaluations;

  /** Whether a sample since the last restart has become the best point. */
  private boolean gained;

  private int falseEndings;

  /** Scales what counts as zero. It shrinks whenever the optimum turns out not to be at zero. */
  private double zeroScale = 1;

  /** The anchor of the last check that found a way down; empty while that is the start. */
  private double[] origin = {};

  /** What the rule that fired last suspects. */
  private Finding suspected = Finding.CONVERGED;

  /** Begins to watch a distribution. The best point may be from before a restart. */
  public TerminationCheck(Distribution distribution, Best best) {
    this.lengths = new Lengths(distribution);
    this.best = best;
  }

  // While the search samples.

  /** Takes note of a generation of so many candidates, after its update. */
  public void observe(Spread spread, int size, boolean newBest, StopSettings settings) {
    evaluations += size;
    gained |= newBest;
    detector.observe(spread, best, newBest, size, lengths, settings);
  }

  /** Takes note of a population of a descent, whose costs say nothing to the stop rules. */
  public void observeDescent(int size, boolean newBest) {
    evaluations += size;
    gained |= newBest;
  }

  /**
   * Asks the stop rules.
   *
   * @param restartAhead whether a restart would follow, so that little is spent on a check
   */
  public Verdict review(StopSettings settings, boolean restartAhead, boolean expectsNoise) {
    Finding symptom = detector.symptom(lengths, settings, zeroScale);
    if (symptom == Finding.DIVERGED) {
      return new Stop(Finding.DIVERGED);
    }
    if (detector.isBelowResolution(settings)) {
      return new Stop(Finding.FLAT);
    }
    if (symptom != null) {
      return suspect(symptom, restartAhead);
    }
    return restartAhead && !expectsNoise && detector.isHopeless(settings)
        ? suspect(Finding.CONVERGED, true)
        : Verdict.UNDECIDED;
  }

  /** Says whether the search has diverged, which overrules any other finding. */
  public boolean hasDiverged(StopSettings settings) {
    return detector.symptom(lengths, settings, zeroScale) == Finding.DIVERGED;
  }

  /** Says whether the best point has clearly improved on a cost. */
  public boolean hasImprovedOn(double cost, StopSettings settings) {
    return best.cost() < cost - Lengths.margin(cost, settings);
  }

  private Verdict suspect(Finding symptom, boolean restartAhead) {
    suspected = symptom;
    if (symptom == Finding.UNUSABLE && !(best.cost() < Double.POSITIVE_INFINITY && gained)) {
      return new Stop(Finding.UNUSABLE);
    }
    if (!best.isFeasible()) {
      return new Stop(Finding.INFEASIBLE);
    }
    if (restartAhead && (!gained || symptom == Finding.FLAT)) {
      return new Stop(Finding.UNCHECKED);
    }
    if (!Double.isFinite(best.cost())) {
      return new Stop(best.cost() < 0 ? Finding.DIVERGED : Finding.UNUSABLE);
    }
    return !detector.hasSeenVariation() && symptom != Finding.CONVERGED
        ? new Stop(symptom)
        : new Verdict.Check();
  }

  // The first step of a check: repeats of the best point.

  /**
   * Says whether equal repeats rule noise out. Elsewhere a few discrete values may agree by chance.
   */
  public boolean trustsEqualRepeats() {
    return detector.hasFaded() || lengths.isWithinExtent(StopDetector.CLOSED_IN);
  }

  /**
   * Judges repeats that differed.
   *
   * @param canBeOutranked whether the ranking can get past this noise, because a generation shares
   *     it or the population grows. The values then look stalled while the mean still improves.
   */
  public Verdict judgeNoise(boolean canBeOutranked, StopSettings settings) {
    if (canBeOutranked
        && !detector.hasFaded()
        && !lengths.isResolved(settings.sigmaTolerance(), 0, zeroScale)
        && !givesUpAfter(1)) {
      detector = new StopDetector();
      return Verdict.SAMPLE;
    }
    return new Stop(Finding.NOISE);
  }

  // The second step: probes around it.

  /** Returns the probes of a point whose cost is confirmed, for populations of this size. */
  public LocalProbe probe(double[] anchor, double cost, int size) {
    long groups = Math.max(size / 2, evaluations / EVALUATIONS_PER_GROUP);
    return LocalProbe.ofEnding(lengths, anchor, cost, origin(), zeroScale, groups);
  }

  public LocalProbe readProbe(Input in) throws IOException {
    return LocalProbe.read(in, lengths, origin(), zeroScale);
  }

  private double[] origin() {
    return origin.length == 0 ? lengths.distribution().domain().start() : origin;
  }

  /** Judges what a probe has found. */
  public Verdict judgeProbe(LocalProbe probe, LocalProbe.Outcome outcome, boolean restartAhead) {
    return switch (outcome) {
      case UNDECIDED -> Verdict.UNDECIDED;
      case NOT_ZERO -> {
        zeroScale *= Zeros.CLOSED;
        yield Verdict.SAMPLE;
      }
      case WAY_DOWN -> {
        origin = probe.anchor();
        yield givesUpAfter(1) ? new Stop(Finding.RIDGE) : goOnFromBest(probe.stepsDown());
      }
      case PLATEAU -> new Stop(lengths.isAllFixed() ? Finding.CONVERGED : Finding.FLAT);
      case MINIMUM -> beginReturnTest(probe, restartAhead);
    };
  }

  // The third step: a widened search, which must come back.

  private Verdict beginReturnTest(LocalProbe probe, boolean restartAhead) {
    if (restartAhead) {
      return new Stop(Finding.UNCHECKED);
    }
    if (suspected != Finding.CONVERGED && !lengths.hasNarrowed()) {
      return new Stop(suspected);
    }
    ReturnTest test =
        new ReturnTest(lengths, probe.anchor(), probe.anchorCost(), detector.resolution());
    return widen(test, nextMode(falseEndings > 0));
  }

  private Verdict widen(ReturnTest test, Mode mode) {
    detector = new StopDetector();
    return new Verdict.Widen(new GoOn(test.anchor(), test.nextAttempt(), mode), test);
  }

  public ReturnTest readReturnTest(Input in) throws IOException {
    return ReturnTest.read(in, lengths);
  }

  /** Judges a widened search that has closed in on its anchor again. */
  public Verdict judgeReturn(ReturnTest test, StopSettings settings) {
    if (test.isNearAnchor(best.sharePoint()) || test.compareValue(settings) >= 0) {
      return new Stop(suspected);
    }
    // On its way it saw a better place, which is yet to be searched.
    return givesUpAfter(1) ? new Stop(Finding.RIDGE) : goOnFromBest(i -> 0);
  }

  /** Asks the stop rules whether a widened search has ended somewhere else than at its anchor. */
  public Verdict reviewReturn(ReturnTest test, StopSettings settings) {
    Finding symptom = detector.symptom(lengths, settings, zeroScale);
    if (symptom == Finding.DIVERGED) {
      return new Stop(Finding.DIVERGED);
    }
    if (symptom == null && !detector.isHovering()) {
      return Verdict.UNDECIDED;
    }
    int comparison = test.compareValue(settings);
    if (comparison == 0) {
      return new Stop(suspected);
    }
    if (comparison > 0) {
      return test.isLast() ? new Stop(Finding.RIDGE) : widen(test, nextMode(true));
    }
    if (givesUpAfter(FALSE_ENDINGS_PER_RIDGE)) {
      return new Stop(Finding.RIDGE);
    }
    // It ended lower, and that ending is now to be checked like any other.
    origin = test.anchor();
    return nextMode(true).equals(lengths.distribution().mode())
        ? Verdict.SAMPLE
        : goOnFromBest(i -> 0);
  }

  // After a false ending.

  /** Goes on from the best point, with sigmas at least as long as these steps. */
  private Verdict goOnFromBest(IntToDoubleFunction steps) {
    detector = new StopDetector();
    double[] point = best.sharePoint();
    return new GoOn(point, lengths.toGoOn(point, steps), nextMode(true));
  }

  private Mode nextMode(boolean failed) {
    Mode mode = lengths.distribution().mode();
    boolean helps = failed && lengths.dimension() <= MAX_CORRELATED;
    return helps && !mode.isCorrelated() ? Mode.correlated(lengths.dimension()) : mode;
  }

  /** Counts false endings, and says whether there have been too many. */
  private boolean givesUpAfter(int count) {
    falseEndings += count;
    return falseEndings > MAX_FALSE_ENDINGS;
  }

  // After a change of the objective.

  /** Forgets what the values of the old objective showed. */
  public void forgetValues() {
    detector = new StopDetector();
    falseEndings = 0;
    zeroScale = 1;
    gained = true;
  }

  /** Returns probes that find how far the optimum has moved from the best point. */
  public LocalProbe probeChange(int size) {
    return LocalProbe.ofChange(lengths, best.sharePoint(), best.cost(), origin(), size / 2);
  }

  /** Returns sigmas for a search from the best point, when no probe can say how far to look. */
  public double[] sigmaForUnknownChange() {
    return lengths.widenedAround(best.sharePoint(), lengths.distribution()::sigma, ReturnTest.WIDE);
  }

  public void write(SectionWriter sections) throws IOException {
    sections.write(
        SECTION,
        out -> {
          detector.write(out);
          out.integer(evaluations);
          out.flag(gained);
          out.integer(falseEndings);
          out.real(zeroScale);
          out.reals(origin);
          out.choice(suspected);
        });
  }

  /** Reads a check. One that starts afresh takes the best point to be the work of its samples. */
  public static TerminationCheck read(
      Sections sections, Distribution distribution, Best best, long evaluations)
      throws IOException {
    TerminationCheck check = new TerminationCheck(distribution, best);
    check.evaluations = evaluations;
    check.gained = !Arrays.equals(best.sharePoint(), distribution.domain().start());
    check.detector = check.gained ? StopDetector.afterVariation() : new StopDetector();
    sections.fillIfKnown(SECTION, check::readFields);
    return check;
  }

  private void readFields(Input in) throws IOException {
    detector = StopDetector.read(in);
    evaluations = in.count("evaluations since the restart");
    gained = in.flag("gained");
    falseEndings = in.smallCount("false endings");
    zeroScale = in.real();
    origin = in.reals("origin");
    if (origin.length > 0) {
      Checks.length("origin", origin.length, lengths.dimension());
    }
    suspected = in.choice(Finding.values(), "suspected finding");
  }
}
