package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.input.Checks;
import io.snes.ranking.Best;
import io.snes.ranking.Spread;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one descent is over. The {@link StopDetector} only raise a suspicion. It is then
 * tested by {@link LocalProbe} and by {@link ReturnTest}, and if either finds a way down the
 * descent goes on.
 */
public final class Referee {
  /** After so many false endings, the method is taken to be crawling. */
  private static final int MAX_SETBACKS = 12;

  /** A gain that only a widened search finds has cost a descent, and counts as this many. */
  private static final int RIDGE_SETBACKS = 3;

  /** Probing has a group of coordinates per this many evaluations spent, which bounds its cost. */
  private static final int EVALUATIONS_PER_GROUP = 50;

  /** Up to here a full covariance is cheap, so a descent whose own mode failed takes one on. */
  private static final int MAX_CORRELATED = 100;

  /** Sums on several threads may differ by this fraction from call to call. */
  private static final double SAME_VALUE = 1e-9;

  private final Lengths lengths;
  private final Standing standing;
  private final Best best;

  private StopDetector rules = new StopDetector();
  private long evaluations;
  private boolean gained;
  private int setbacks;

  /** Shrinks each time that a search turns out not to be closing in on zero. */
  private double zoom = 1;

  /** The start, or the anchor of the last check that found a way down; empty for the start. */
  private double[] origin = {};

  private Heuristic symptom = Heuristic.CONVERGED;
  private @Nullable LocalProbe probing;

  /** Whether the probes are there to size up a changed objective, and not to test an ending. */
  private boolean warmingUp;

  private @Nullable ReturnTest homing;
  private @Nullable Finding finding;
  private double costAtFinding;

  /** Begins to watch a descent. The best point may be an earlier descent's. */
  public Referee(Distribution distribution, Standing standing) {
    this.lengths = new Lengths(distribution);
    this.standing = standing;
    this.best = standing.best();
  }

  /** Says whether two calls gave the same value, but for the order of a sum. */
  public static boolean isSameValue(double a, double b) {
    return Double.compare(a, b) == 0
        || Math.abs(a - b) <= SAME_VALUE * Math.min(Math.abs(a), Math.abs(b));
  }

  /** Returns how the descent ended, if it has, in a way that the user does not ignore. */
  public @Nullable Finding finding(StopSettings tuning) {
    return finding == null || finding == Finding.UNCHECKED || tuning.applies(finding.heuristic())
        ? finding
        : null;
  }

  /** Drops the finding, so that the rules are asked again. */
  public void reopen() {
    finding = null;
  }

  /**
   * Takes note of a generation, after its update.
   *
   * @param costs NaN for a candidate that broke a constraint
   */
  public void observe(Spread spread, double[] costs, boolean newBest, StopSettings tuning) {
    evaluations += costs.length;
    gained |= newBest;
    rules.observe(spread, best, newBest, costs.length, lengths, tuning);
    if (finding != null && best.cost() < costAtFinding - Lengths.margin(costAtFinding, tuning)) {
      reopen(); // An ask/tell loop went on regardless, and was right to.
    }
    if (homing != null) {
      homing.observe(costs);
      if (homing.isBack()) {
        welcomeBack(homing, tuning);
      }
    }
  }

  private void welcomeBack(ReturnTest back, StopSettings tuning) {
    if (back.isNearAnchor(best.sharePoint()) || back.compareValue(tuning) >= 0) {
      conclude(Finding.of(symptom));
    } else if (!isCrawling(1)) { // On its way it saw a better place, which is yet to be searched.
      homing = null;
      goOn(i -> 0);
    }
  }

  /** Asks the rules, and acts on a suspicion. Before a restart, little is spent on testing one. */
  public void review(StopSettings tuning, boolean restartAhead, int size) {
    if (finding == Finding.UNCHECKED && !restartAhead) {
      reopen();
    }
    if (probing != null || finding(tuning) != null) {
      return;
    }
    Heuristic suspected = rules.symptom(lengths, tuning, zoom);
    if (suspected == Heuristic.DIVERGED) {
      conclude(Finding.DIVERGED);
    } else if (finding != null) {
      return; // The user ignores it, and a new check would only find it again.
    } else if (homing != null) {
      if (suspected != null || rules.isHovering()) {
        judgeAttempt(homing, tuning);
        review(tuning, restartAhead, size);
      }
    } else if (rules.isBelowResolution(tuning)) {
      conclude(Finding.FLAT);
    } else if (suspected != null) {
      beginCheck(suspected, restartAhead, size);
    } else if (restartAhead && !standing.expectsNoise() && rules.isHopeless(tuning)) {
      beginCheck(Heuristic.CONVERGED, true, size);
    }
  }

  private void beginCheck(Heuristic suspected, boolean restartAhead, int size) {
    symptom = suspected;
    if (suspected == Heuristic.NO_USABLE_FITNESS
        && !(best.cost() < Double.POSITIVE_INFINITY && gained)) {
      conclude(Finding.UNUSABLE);
    } else if (!best.isFeasible()) {
      conclude(Finding.INFEASIBLE);
    } else if (restartAhead && (!gained || suspected == Heuristic.FLAT_FITNESS)) {
      conclude(Finding.UNCHECKED);
    } else if (!Double.isFinite(best.cost())) {
      conclude(best.cost() < 0 ? Finding.DIVERGED : Finding.UNUSABLE);
    } else if (!rules.hasSeenVariation() && suspected != Heuristic.CONVERGED) {
      conclude(Finding.of(suspected));
    } else {
      beginProbing(size, false);
    }
  }

  private void beginProbing(int size, boolean fresh) {
    long groups =
        Math.min(
            lengths.dimension(),
            Math.max(size / 2, fresh ? 0 : evaluations / EVALUATIONS_PER_GROUP));
    probing =
        new LocalProbe(
            lengths, best.sharePoint(), best.cost(), origin(), zoom, (int) groups, fresh);
    warmingUp = fresh;
  }

  private double[] origin() {
    return origin.length == 0 ? lengths.distribution().domain().start() : origin;
  }

  /** Says whether the next population is to be {@link #probes}, and no sample. */
  public boolean wantsProbes() {
    return probing != null;
  }

  public Candidates probes(int size) {
    return Objects.requireNonNull(probing).probes(size);
  }

  /** Takes the costs of the last probes; NaN for one that broke a constraint. */
  public void observeProbes(double[] costs, StopSettings tuning, boolean restartAhead) {
    LocalProbe done = Objects.requireNonNull(probing);
    LocalProbe.Outcome outcome = done.observe(costs, tuning);
    if (outcome == LocalProbe.Outcome.UNDECIDED) {
      return;
    }
    probing = null;
    if (warmingUp) {
      double[] sigma = done.sigmaForChange();
      lengths.distribution().moveTo(best.sharePoint(), i -> sigma[i]);
      return;
    }
    if (outcome == LocalProbe.Outcome.NOISE || outcome == LocalProbe.Outcome.COMMON_NOISE) {
      standing.foundNoise();
    } else if (rules.hasFaded() || lengths.isWithinExtent(StopDetector.CLOSED_IN)) {
      standing.foundNoNoise(); // Elsewhere a few discrete values may agree by chance.
    }
    switch (outcome) {
      case NOISE, COMMON_NOISE -> {
        // Such noise masks progress from the rules, though not from the ranking.
        boolean masked = standing.expectsNoise() || outcome == LocalProbe.Outcome.COMMON_NOISE;
        if (masked
            && !rules.hasFaded()
            && !lengths.isResolved(tuning.sigmaTolerance(), 0, zoom)
            && ++setbacks <= MAX_SETBACKS) {
          rules = new StopDetector();
        } else {
          conclude(Finding.NOISE);
        }
      }
      case CHANGED -> {
        System.arraycopy(done.anchor(), 0, best.replace(done.anchorCost()), 0, lengths.dimension());
        beginWarmStart(costs.length);
      }
      case NOT_ZERO -> zoom *= Zeros.CLOSED;
      case WAY_DOWN -> followWayDown(done);
      case PLAIN -> conclude(lengths.isAllFixed() ? Finding.CONVERGED : Finding.FLAT);
      default -> beginHoming(done, restartAhead);
    }
  }

  private void followWayDown(LocalProbe done) {
    if (!isCrawling(1)) {
      goOn(done.stepsDown());
      origin = done.anchor();
    }
  }

  /** Begins a descent from the best point, at least as wide as these steps. */
  private void goOn(IntToDoubleFunction steps) {
    double[] point = best.sharePoint();
    double[] sigma = lengths.toGoOn(point, steps);
    lengths.distribution().use(nextMode(true));
    lengths.distribution().moveTo(point, i -> sigma[i]);
    rules = new StopDetector();
  }

  private void beginHoming(LocalProbe done, boolean restartAhead) {
    if (restartAhead) {
      conclude(Finding.UNCHECKED);
    } else if (symptom != Heuristic.CONVERGED && !lengths.hasNarrowed()) {
      conclude(Finding.of(symptom));
    } else {
      homing = new ReturnTest(lengths, done.anchor(), done.anchorCost(), rules.resolution());
      homing.setOut(nextMode(false));
      rules = new StopDetector();
    }
  }

  /** Acts on a widened search that has ended somewhere else than at its anchor. */
  private void judgeAttempt(ReturnTest attempt, StopSettings tuning) {
    int comparison = attempt.compareValue(tuning);
    if (comparison == 0) {
      conclude(Finding.of(symptom));
    } else if (comparison < 0) {
      if (!isCrawling(RIDGE_SETBACKS)) {
        origin = attempt.anchor();
        homing = null; // It was a descent like any other, whose ending is now to be tested.
        Mode mode = nextMode(true);
        if (!mode.equals(lengths.distribution().mode())) {
          goOn(i -> 0);
        }
      }
    } else if (attempt.isLast()) {
      conclude(Finding.RIDGE);
    } else {
      attempt.setOut(nextMode(true));
      rules = new StopDetector();
    }
  }

  private Mode nextMode(boolean failed) {
    Mode mode = lengths.distribution().mode();
    boolean helps = (failed || setbacks > 0) && lengths.dimension() <= MAX_CORRELATED;
    return helps && !mode.isCorrelated() ? Mode.correlated(lengths.dimension()) : mode;
  }

  /** Counts a false ending, and gives up after too many. */
  private boolean isCrawling(int count) {
    setbacks += count;
    if (setbacks > MAX_SETBACKS) {
      conclude(Finding.RIDGE);
    }
    return setbacks > MAX_SETBACKS;
  }

  private void conclude(Finding found) {
    if (homing != null) {
      homing.narrowAround(best.sharePoint());
      homing = null;
    }
    finding = found;
    costAtFinding = best.cost();
  }

  /** Begins anew from the best point, whose cost is that of an objective which has changed. */
  public void beginWarmStart(int size) {
    System.getLogger("io.snes")
        .log(
            Level.WARNING,
            "The objective has changed: the best point has another value now. The search forgets"
                + " the old values, and goes on from that point.");
    if (homing != null) {
      homing.narrowAround(best.sharePoint());
    }
    homing = null;
    probing = null;
    finding = null;
    rules = new StopDetector();
    setbacks = 0;
    zoom = 1;
    gained = true;
    double[] point = best.sharePoint();
    if (!standing.isNoisy() && best.isFeasible() && Double.isFinite(best.cost())) {
      beginProbing(size, true);
    } else {
      lengths.distribution().moveTo(point, i -> lengths.widened(i, point, ReturnTest.WIDE));
    }
  }

  public void write(Output out) throws IOException {
    rules.write(out);
    out.integer(evaluations);
    out.flag(gained);
    out.integer(setbacks);
    out.real(zoom);
    out.reals(origin);
    out.choice(symptom);
    out.flag(warmingUp);
    out.flag(probing != null);
    if (probing != null) {
      probing.write(out);
    }
    out.flag(homing != null);
    if (homing != null) {
      homing.write(out);
    }
    out.flag(finding != null);
    if (finding != null) {
      out.choice(finding);
      out.real(costAtFinding);
    }
  }

  /** Reads into a new referee. Format 1 has the rules alone, so its endings are checked anew. */
  public void read(Input in, long evaluationsSoFar) throws IOException {
    rules = StopDetector.read(in);
    if (in.isFormat1()) {
      evaluations = evaluationsSoFar;
      gained = true;
      return;
    }
    evaluations = in.count("evaluations of the descent");
    gained = in.flag("gained");
    setbacks = in.smallCount("setbacks");
    zoom = in.real();
    origin = in.reals("origin");
    if (origin.length > 0) {
      Checks.length("origin", origin.length, lengths.dimension());
    }
    symptom = in.choice(Heuristic.values(), "symptom");
    warmingUp = in.flag("warmingUp");
    probing = in.flag("probing") ? LocalProbe.read(in, lengths, origin(), zoom) : null;
    homing = in.flag("homing") ? ReturnTest.read(in, lengths) : null;
    if (in.flag("ended")) {
      finding = in.choice(Finding.values(), "finding");
      costAtFinding = in.real();
    }
  }
}
