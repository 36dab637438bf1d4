package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.ranking.Best;
import io.snes.stopping.Verdict.GoOn;
import io.snes.stopping.Verdict.Stop;
import io.snes.stopping.criteria.GenerationCosts;
import io.snes.stopping.criteria.History;
import io.snes.stopping.criteria.Snapshot;
import io.snes.stopping.criteria.StopDetector;
import io.snes.stopping.probes.Anchor;
import io.snes.stopping.probes.LocalCheck;
import io.snes.stopping.probes.LocalCheck.Purpose;
import io.snes.stopping.probes.Neighbour;
import io.snes.stopping.probes.ProbeResult;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the search is over, from one restart to the next. The {@link StopDetector} only
 * raises a suspicion. Repeats, a {@link LocalCheck}, a {@link NeighbourSearch} and a {@link
 * ReturnTest} then test it in turn, and if one finds a way down the search goes on. It reads the
 * distribution and the best point, and changes neither.
 */
public final class TerminationCheck {
  /** Up to this many variables, a search that its own mode has failed takes on correlated(). */
  public static final int MAX_CORRELATED = 1000;

  private static final Section SECTION = new Section("check", 2);

  /** After so many false endings, the search gives up. */
  private static final int MAX_FALSE_ENDINGS = 12;

  /** A false ending that it took a whole search to expose counts as this many. */
  private static final int COSTLY = 3;

  /** The axes are probed in one group per this many evaluations spent, which bounds the cost. */
  private static final int EVALUATIONS_PER_GROUP = 50;

  private final Lengths lengths;
  private final Best best;

  private StopDetector detector = new StopDetector();

  /** The calls spent on samples, and those of them that went to neighbours of the best point. */
  private long evaluations;

  private long neighbourEvaluations;

  /** Whether a sample since the last restart has become the best point. */
  private boolean gained;

  private int falseEndings;
  private boolean mayBeZero = true;

  /** What the rule that fired last suspects; null for a crawl, which is no ending. */
  private @Nullable Finding suspected;

  private int[] ranOff = {};

  /** Begins to watch a distribution. The best point may be from before a restart. */
  public TerminationCheck(Distribution distribution, Best best) {
    this.lengths = new Lengths(distribution);
    this.best = best;
  }

  public Lengths lengths() {
    return lengths;
  }

  private Snapshot now(StopSettings settings) {
    return new Snapshot(lengths, settings, detector.history(), mayBeZero);
  }

  // While the search samples.

  /** Takes note of a generation, after its update. */
  public void observe(GenerationCosts generation, StopSettings settings) {
    evaluations += generation.size();
    gained |= generation.newBest();
    detector.observe(generation, now(settings));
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
  public Verdict review(StopSettings settings, boolean restartAhead, boolean noisy) {
    Snapshot now = now(settings);
    Finding suspicion = detector.suspicion(now);
    if (suspicion == Finding.DIVERGED) {
      return new Stop(Finding.DIVERGED);
    }
    if (detector.isBelowResolution(now)) {
      return new Stop(Finding.FLAT);
    }
    if (suspicion != null) {
      return suspect(suspicion, restartAhead);
    }
    if (noisy) {
      return Verdict.UNDECIDED; // The best cost is luck, and the rules below compare with it.
    }
    if (restartAhead && detector.isAtWorseOptimum(now)) {
      return suspect(Finding.CONVERGED, true);
    }
    if (detector.isCrawling(now) && canTakeOnCorrelations()) {
      suspected = null;
      return new Verdict.Check();
    }
    return restartAhead && lengths.dimension() <= MAX_CORRELATED && detector.isCrawlDyingAway(now)
        ? new Stop(Finding.UNCHECKED)
        : Verdict.UNDECIDED;
  }

  /** Says whether the search has diverged, which overrules any other finding. */
  public boolean hasDiverged(StopSettings settings) {
    return detector.suspicion(now(settings)) == Finding.DIVERGED;
  }

  /** Says whether the best point has clearly improved on a cost. */
  public boolean hasImprovedOn(double cost, StopSettings settings) {
    return best.cost() < cost - settings.margin(cost);
  }

  /** Says whether the search crawls in a mode that cannot learn its valley. */
  public boolean crawlsWithoutCorrelations(StopSettings settings) {
    return detector.isCrawling(now(settings)) && !lengths.distribution().mode().isCorrelated();
  }

  private Verdict suspect(Finding suspicion, boolean restartAhead) {
    suspected = suspicion;
    if (!(best.cost() < Double.POSITIVE_INFINITY) && suspicion == Finding.UNUSABLE) {
      return new Stop(Finding.UNUSABLE);
    }
    if (!best.isFeasible()) {
      return new Stop(Finding.INFEASIBLE);
    }
    if (restartAhead && (!gained || suspicion == Finding.FLAT)) {
      return new Stop(Finding.UNCHECKED);
    }
    if (!Double.isFinite(best.cost())) {
      return new Stop(best.cost() < 0 ? Finding.DIVERGED : Finding.UNUSABLE);
    }
    History history = detector.history();
    // Of many options the samples may have missed the one that differs, so those are probed.
    boolean allAlike =
        !history.haveCostsDiffered()
            && history.lowest() == best.cost()
            && !lengths.hasNarrowed()
            && !lengths.distribution().domain().hasChoices()
            && falseEndings == 0;
    return allAlike && suspicion != Finding.CONVERGED ? new Stop(suspicion) : new Verdict.Check();
  }

  // The first step of a check: repeats of the best point.

  /**
   * Says whether equal repeats rule noise out. Elsewhere a few discrete values may agree by chance.
   */
  public boolean trustsEqualRepeats() {
    return detector.isOutOfDigits(lengths);
  }

  /**
   * Judges repeats that differed.
   *
   * @param canBeOutranked whether the ranking can get past this noise, because a generation shares
   *     it or the population grows. The values then look stalled while the mean still improves.
   */
  public Verdict judgeNoise(boolean canBeOutranked) {
    if (suspected == null) {
      return Verdict.SAMPLE; // Noise explains the crawl.
    }
    if (canBeOutranked && !detector.isOutOfDigits(lengths) && !givesUpAfter(1)) {
      detector = new StopDetector();
      return Verdict.SAMPLE;
    }
    return new Stop(Finding.NOISE);
  }

  /** Judges repeats that agreed on a point's cost. Probes come in populations of this size. */
  public Verdict judgeRepeats(Anchor anchor, int size, boolean callsGetLost) {
    Distribution distribution = lengths.distribution();
    if (suspected == null) {
      return goOn(distribution.centre(), distribution.sigmas(), true, false);
    }
    if (distribution.domain().isFixed(0)) {
      return new Stop(Finding.CONVERGED); // A fixed variable is searched only if all are fixed.
    }
    Purpose purpose = mayBeZero ? Purpose.ENDING : Purpose.ENDING_AWAY_FROM_ZERO;
    long groups = Math.max(size / 2, evaluations / EVALUATIONS_PER_GROUP);
    return new Verdict.Probe(probes(anchor, purpose, groups, size, callsGetLost));
  }

  private LocalCheck probes(
      Anchor anchor, Purpose purpose, long groups, int size, boolean callsGetLost) {
    int possible = (int) Math.min(groups, lengths.dimension());
    return new LocalCheck(
        lengths, new LocalCheck.Plan(anchor, purpose, possible, size, callsGetLost));
  }

  // The second step: probes around it.

  /** Judges what the probes have found. */
  public Verdict judgeProbes(
      LocalCheck probes, ProbeResult result, StopSettings settings, boolean restartAhead) {
    if (result instanceof ProbeResult.WayDown down) {
      return givesUpAfter(1) ? new Stop(Finding.RIDGE) : goOnFromBest(down.steps());
    }
    if (result instanceof ProbeResult.RanOff far) {
      ranOff = far.variables().stream().mapToInt(i -> i).toArray();
      return new Stop(Finding.RAN_OFF);
    }
    return switch ((ProbeResult.Plain) result) {
      case NOT_ZERO -> {
        mayBeZero = false;
        yield Verdict.SAMPLE;
      }
      case BETTER_INTEGERS -> goOnWithBetterIntegers();
      case PLATEAU -> new Stop(Finding.FLAT);
      case PASSED ->
          hasSettledOnBest()
              ? beginSearches(probes, restartAhead)
              : lookCloser(settings, restartAhead);
    };
  }

  /** This is no false ending to count: a search can make only so many whole steps. */
  private Verdict goOnWithBetterIntegers() {
    double[] wide = lengths.toGoOn(best.sharePoint(), i -> 0);
    double[] sigma = lengths.each(i -> lengths.isInteger(i) ? lengths.looseSigma(i) : wide[i]);
    return goOn(best.sharePoint(), sigma, false, false);
  }

  /** Says whether sigma is fine enough at the best point for a return to it to mean anything. */
  private boolean hasSettledOnBest() {
    if (lengths.hasClosedIn() || lengths.isDiscrete()) {
      return true;
    }
    return !detector.history().isAboveBest()
        && (suspected == Finding.CONVERGED || lengths.hasClosedInAnywhere());
  }

  /** Goes on around the best point with a smaller sigma, unless it lies on a plateau. */
  private Verdict lookCloser(StopSettings settings, boolean restartAhead) {
    if (detector.history().keepsTying(settings) && !detector.history().isAboveBest()) {
      return new Stop(Finding.FLAT);
    }
    if (restartAhead) {
      return new Stop(Finding.UNCHECKED);
    }
    return givesUpAfter(COSTLY)
        ? new Stop(Finding.STALLED)
        : goOn(best.sharePoint(), lengths.narrowed(best.sharePoint()), true, true);
  }

  // The third step: short searches from the neighbours of its integers.

  private Verdict beginSearches(LocalCheck probes, boolean restartAhead) {
    ReturnTest test =
        new ReturnTest(
            lengths,
            probes.anchor(),
            detector.history().resolution(),
            lengths.distribution().sigmas(),
            probes.levelVariables());
    List<Neighbour> neighbours = lengths.isDiscrete() ? List.of() : probes.neighbours();
    return nextNeighbour(new NeighbourSearch(neighbours, test), restartAhead);
  }

  /** Neighbours may have as many evaluations as the search itself. */
  private Verdict nextNeighbour(NeighbourSearch search, boolean restartAhead) {
    if (search.hasNext() && 2 * neighbourEvaluations < evaluations) {
      detector = new StopDetector();
      return new Verdict.TryNeighbour(search.next(lengths, nextMode(falseEndings > 0)), search);
    }
    return restartAhead
        ? new Stop(Finding.UNCHECKED)
        : widen(search.afterwards(), falseEndings > 0);
  }

  /** Judges a neighbour's search after each of its generations. */
  public Verdict judgeNeighbour(
      NeighbourSearch search,
      GenerationCosts generation,
      StopSettings settings,
      boolean restartAhead) {
    neighbourEvaluations += generation.size();
    if (search.isWonBy(detector.history().lowest())) {
      return Verdict.SAMPLE;
    }
    Snapshot now = now(settings);
    return search.isLostAfter(generation, now) || detector.suspicion(now) != null
        ? nextNeighbour(search, restartAhead)
        : Verdict.UNDECIDED;
  }

  // The last step: a widened search, which must come back.

  private Verdict widen(ReturnTest test, boolean afterFailure) {
    double[] sigma = test.nextAttempt();
    return new Verdict.Widen(
        goOn(test.anchor().point(), sigma, afterFailure, test.isLastAttempt()), test);
  }

  /** Judges a widened search after each of its generations. */
  public Verdict judgeReturn(ReturnTest test, StopSettings settings) {
    Snapshot now = now(settings);
    Finding suspicion = detector.suspicion(now);
    if (suspicion == Finding.DIVERGED) {
      return new Stop(Finding.DIVERGED);
    }
    boolean ended = suspicion != null || detector.isCrawling(now);
    return switch (test.observe(detector.history(), best.sharePoint(), ended)) {
      case UNDECIDED -> Verdict.UNDECIDED;
      case RETURNED -> new Stop(Finding.CONVERGED);
      case SAW_BETTER -> givesUpAfter(1) ? new Stop(Finding.RIDGE) : goOnFromBest(i -> 0);
      case ENDED_HIGHER -> test.isLastAttempt() ? new Stop(Finding.RIDGE) : widen(test, true);
      case ENDED_LOWER -> {
        if (givesUpAfter(COSTLY)) {
          yield new Stop(Finding.RIDGE);
        }
        // Without a better mode to try, the new ending is checked like any other.
        yield canTakeOnCorrelations() ? goOnFromBest(i -> 0) : Verdict.SAMPLE;
      }
    };
  }

  // Going on.

  /**
   * Goes on from the best point after a false ending, with sigmas at least as long as these steps.
   */
  private Verdict goOnFromBest(IntToDoubleFunction steps) {
    return goOn(best.sharePoint(), lengths.toGoOn(best.sharePoint(), steps), true, false);
  }

  private GoOn goOn(double[] point, double[] sigma, boolean afterFailure, boolean holdIntegers) {
    detector = new StopDetector();
    return new GoOn(point, sigma, nextMode(afterFailure), holdIntegers);
  }

  private Mode nextMode(boolean afterFailure) {
    return afterFailure && canTakeOnCorrelations()
        ? Mode.correlated(lengths.dimension())
        : lengths.distribution().mode();
  }

  private boolean canTakeOnCorrelations() {
    return !lengths.distribution().mode().isCorrelated() && lengths.dimension() <= MAX_CORRELATED;
  }

  /** Counts false endings, and says whether there have been too many. */
  private boolean givesUpAfter(int count) {
    falseEndings += count;
    return falseEndings > MAX_FALSE_ENDINGS;
  }

  /** Returns the variables that went far out, in a search that has diverged. */
  public int[] divergedVariables() {
    return ranOff.length > 0 ? ranOff.clone() : lengths.farOut(best.sharePoint());
  }

  // After a change of the objective.

  /** Forgets what the values of the old objective showed. */
  public void forgetValues() {
    detector = new StopDetector();
    falseEndings = 0;
    mayBeZero = true;
    gained = true;
    ranOff = new int[0];
  }

  /** Returns probes that find how far the optimum has moved from the best point. */
  public LocalCheck probeChange(int size, StopSettings settings) {
    Anchor anchor = new Anchor(best.sharePoint(), best.cost(), settings.margin(best.cost()));
    return probes(anchor, Purpose.CHANGE, size / 2, size, false);
  }

  /** Returns sigmas for a search from the best point, when no probe can say how far to look. */
  public double[] sigmaForUnknownChange() {
    return lengths.toGoOn(best.sharePoint(), i -> 0);
  }

  public void write(SectionWriter sections) throws IOException {
    sections.write(
        SECTION,
        out -> {
          detector.write(out);
          out.integer(evaluations);
          out.integer(neighbourEvaluations);
          out.flag(gained);
          out.integer(falseEndings);
          out.flag(mayBeZero);
          out.integers(ranOff);
          out.flag(suspected != null);
          if (suspected != null) {
            out.choice(suspected);
          }
        });
  }

  /** Reads a check. One that starts afresh takes the best point to be the work of its samples. */
  public static TerminationCheck read(
      Sections sections, Distribution distribution, Best best, long evaluations)
      throws IOException {
    TerminationCheck check = new TerminationCheck(distribution, best);
    check.evaluations = evaluations;
    check.gained = !Arrays.equals(best.sharePoint(), distribution.domain().start());
    sections.fillIfKnown(SECTION, check::readFields);
    return check;
  }

  private void readFields(Input in) throws IOException {
    detector = StopDetector.read(in);
    evaluations = in.count("evaluations since the restart");
    neighbourEvaluations = in.count("evaluations of neighbours");
    gained = in.flag("gained");
    falseEndings = in.smallCount("false endings");
    mayBeZero = in.flag("mayBeZero");
    ranOff = in.integers("variables that ran off");
    suspected = in.flag("suspects") ? in.choice(Finding.values(), "suspected finding") : null;
  }
}
