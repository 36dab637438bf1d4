package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.kernel.Kernel;
import io.snes.ranking.Best;
import io.snes.ranking.Spread;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The rules of thumb that suspect a descent to be over. They compare relatively, so that no scale
 * of x or f is special. docs/stopping.md describes them.
 */
final class StopDetector {
  /** Looking at every coordinate this seldom costs nothing that can be measured. */
  private static final int DIVERGENCE_PERIOD = 16;

  /** Under pure noise, a window is stalled by chance about one time in three. */
  private static final int STALLED_WINDOWS = 3;

  /** A relative spread this small is put down to rounding in the objective. */
  private static final double ROUNDING = 1e-12;

  /** Costs that have faded out need only this part of the patience, as a check follows. */
  private static final int FADED_PATIENCE_DIVISOR = 5;

  private static final int RESOLUTION_PATIENCE = 10;

  /** A descent whose spread is this small against its distance from the best will not catch up. */
  private static final double HOPELESS = 1e-4;

  /**
   * Once all sigmas are below this fraction of their extent, shrinking is no progress by itself.
   */
  static final double CLOSED_IN = 1e-6;

  /** A sigma below this fraction of its coordinate spans a few dozen doubles. */
  private static final double LAST_DIGITS = 0x1p-47;

  /** Generations since the rules began to watch. */
  private long age;

  /** Generations in a row without a finite cost. */
  private long unusable;

  /** The costs that lie within the relative tolerance. */
  private Band quiet = new Band();

  /** Whether the last costs that differed did so barely: they faded out, and hit no plateau. */
  private boolean faded;

  private boolean diverged;

  /** The lowest cost in the current window of the stagnation rule. */
  private double windowCost = Double.POSITIVE_INFINITY;

  // As they were at the end of the last window that showed progress.
  private double referenceCost = Double.POSITIVE_INFINITY;
  private double referenceLogSigma = Double.POSITIVE_INFINITY;
  private double referenceLeastVariance = 1;

  private long stalledWindows;

  // The least sum of ln sigma at the end of any window, and the windows since.
  private double leastLogSigma = Double.POSITIVE_INFINITY;
  private long hoveringWindows;

  /** A low estimate of the latest gaps between costs; NaN until two costs have differed. */
  private double resolution = Double.NaN;

  /** Generations since the best point last changed. */
  private long sinceGain;

  /** Those of them that equalled its cost. */
  private long retied;

  /** Generations in a row that were hopeless. */
  private long behind;

  /** Generations in a row whose costs differed by rounding alone, and brought no gain. */
  private long trembling;

  /** The costs that lie within the user's resolution; null until some have not. */
  private @Nullable Band unresolved;

  /** Returns rules that begin to watch a search whose costs have differed before. */
  static StopDetector afterVariation() {
    StopDetector detector = new StopDetector();
    detector.resolution = 0;
    return detector;
  }

  /** Takes note of a generation, after its update. */
  void observe(
      Spread spread, Best best, boolean gained, int size, Lengths lengths, StopSettings rules) {
    Distribution distribution = lengths.distribution();
    double lowest = spread.lowest();
    // Whole numbers keep a chance of moving, so the worst candidates never settle.
    double highest = lengths.space().hasIntegers() ? spread.median() : spread.highest();
    age++;
    sinceGain = gained ? 0 : sinceGain + 1;
    retied = gained ? 0 : retied + (lowest == best.cost() ? 1 : 0);
    unusable = lowest < Double.POSITIVE_INFINITY ? 0 : unusable + 1;
    // Rounding in the objective can keep a descent trembling for thousands of generations.
    boolean differ = best.isFeasible() && highest > lowest;
    trembling = differ && !gained && Band.holds(lowest, highest, ROUNDING, 0) ? trembling + 1 : 0;
    behind = differ && highest - lowest < HOPELESS * (lowest - best.cost()) ? behind + 1 : 0;
    watchSpread(lowest, highest, best.isFeasible(), rules);

    if (spread.gap() < Double.POSITIVE_INFINITY) {
      // It rises slowly, so that the jump at a penalty's wall does not count.
      resolution = resolution > 0 ? Math.min(spread.gap(), 2 * resolution) : spread.gap();
    }
    if (age % DIVERGENCE_PERIOD == 0) {
      diverged = isAtCeiling(distribution);
    }
    diverged |= lowest == Double.NEGATIVE_INFINITY && best.cost() == lowest && best.isFeasible();

    if (lowest < windowCost) {
      windowCost = lowest;
    }
    // Progress takes a number of generations that grows with d / lambda.
    long window =
        rules.stagnationWindow() != 0
            ? rules.stagnationWindow()
            : 100 + 10L * distribution.dimension() / size;
    if (age % window == 0) {
      closeWindow(lengths, rules, sinceGain < window && best.constraints() > 0);
    }
  }

  private void watchSpread(double lowest, double highest, boolean feasible, StopSettings rules) {
    if (highest > lowest) {
      faded = Band.holds(lowest, highest, Math.max(rules.fitnessTolerance(), ROUNDING), 0x1p-1060);
    }
    // Until a point is feasible, it is not the costs that are being improved.
    double counted = feasible ? lowest : Double.NaN;
    quiet.observe(counted, highest, rules.fitnessTolerance(), 0);
    if (rules.fitnessResolution() == 0) {
      unresolved = null;
    } else if (unresolved != null) {
      unresolved.observe(counted, highest, 0, rules.fitnessResolution());
    } else if (highest - lowest > rules.fitnessResolution()) {
      unresolved = new Band();
    }
  }

  /**
   * A shrinking sigma counts as progress: at large d with too wide a sigma, the fitness gets worse
   * for thousands of generations before it gets better. Under constraints a better point does, as
   * its cost may be higher.
   */
  private void closeWindow(Lengths lengths, StopSettings rules, boolean gainedUnderConstraints) {
    Distribution distribution = lengths.distribution();
    double logSigma = 0;
    for (int i = 0; i < distribution.dimension(); i++) {
      logSigma += StrictMath.log(distribution.sigma(i));
    }
    hoveringWindows = logSigma < leastLogSigma ? 0 : hoveringWindows + 1;
    leastLogSigma = Math.min(leastLogSigma, logSigma);
    boolean gained = windowCost + Lengths.margin(windowCost, rules) < referenceCost;
    boolean closingIn = logSigma < referenceLogSigma;
    // While a steep wall is being learned, the costs wander and sigma stays.
    boolean learning = distribution.leastVariance() < 0.9 * referenceLeastVariance;
    if (gained
        || gainedUnderConstraints
        || ((closingIn || learning) && !lengths.isWithinExtent(CLOSED_IN))) {
      referenceLeastVariance = Math.min(referenceLeastVariance, distribution.leastVariance());
      stalledWindows = 0;
      referenceCost = Math.min(referenceCost, windowCost);
      referenceLogSigma = logSigma;
    } else {
      stalledWindows++;
    }
    windowCost = Double.POSITIVE_INFINITY;
  }

  private static boolean isAtCeiling(Distribution distribution) {
    for (int i = 0; i < distribution.dimension(); i++) {
      if (Math.abs(distribution.mean(i)) >= Kernel.MAX_MEAN) {
        return true;
      }
    }
    return false;
  }

  /** Returns what the first rule that fires suspects, if any does. */
  @Nullable Finding symptom(Lengths lengths, StopSettings rules, double zeroScale) {
    if (diverged && rules.applies(Finding.DIVERGED)) {
      return Finding.DIVERGED;
    }
    if (unusable >= rules.patience() && rules.applies(Finding.UNUSABLE)) {
      return Finding.UNUSABLE;
    }

    // Ties among the last digits can keep sigma from shrinking any further.
    boolean stuck = retied >= shortPatience(rules) || sinceGain >= rules.patience();
    double digits = stuck && rules.sigmaTolerance() > 0 ? LAST_DIGITS : 0;
    // Settled whole numbers still make their rare moves, which need time to pay.
    if (age > 0
        && rules.applies(Finding.CONVERGED)
        && lengths.isResolved(rules.sigmaTolerance(), digits, zeroScale)
        && (sinceGain >= rules.patience() || !lengths.isDiscrete())) {
      return Finding.CONVERGED;
    }
    Finding flat =
        quiet.generations() >= (faded ? shortPatience(rules) : rules.patience())
                || trembling >= rules.patience()
            ? unlessConverged(Finding.FLAT, lengths, rules)
            : null;
    return flat == null && stalledWindows >= STALLED_WINDOWS
        ? unlessConverged(Finding.STALLED, lengths, rules)
        : flat;
  }

  /** A search that stands still where it has closed in may have run out of digits. */
  private @Nullable Finding unlessConverged(
      Finding standstill, Lengths lengths, StopSettings rules) {
    boolean coarse = standstill == Finding.FLAT || isQuantised();
    boolean closedIn =
        faded
            || (hasSeenVariation()
                && (coarse ? lengths.hasNarrowed() : lengths.isWithinExtent(CLOSED_IN)));
    Finding symptom = closedIn ? Finding.CONVERGED : standstill;
    return rules.applies(symptom) ? symptom : null;
  }

  /** Says whether costs differ by small multiples of a power of two, as when a sum cancels. */
  private boolean isQuantised() {
    return Long.numberOfTrailingZeros(Double.doubleToLongBits(resolution)) >= 44 && resolution > 0;
  }

  private static int shortPatience(StopSettings rules) {
    return Math.max(1, rules.patience() / FADED_PATIENCE_DIVISOR);
  }

  /** Says whether the descent has as good as ended, or is settling above a value that is known. */
  boolean isHopeless(StopSettings rules) {
    return Math.max(behind, trembling) >= shortPatience(rules) && rules.applies(Finding.CONVERGED);
  }

  /** Says whether the costs have come to differ by less than the user cares about. */
  boolean isBelowResolution(StopSettings rules) {
    return unresolved != null
        && unresolved.generations() >= RESOLUTION_PATIENCE
        && rules.applies(Finding.FLAT);
  }

  /** Says whether sigma has long ceased to shrink, as when a search crawls along a ridge. */
  boolean isHovering() {
    return hoveringWindows >= 2 * STALLED_WINDOWS;
  }

  boolean hasSeenVariation() {
    return !Double.isNaN(resolution);
  }

  boolean hasFaded() {
    return faded;
  }

  double resolution() {
    return resolution;
  }

  void write(Output out) throws IOException {
    out.integer(age);
    out.integer(unusable);
    quiet.write(out);
    out.flag(faded);
    out.flag(diverged);
    out.real(windowCost);
    out.real(referenceCost);
    out.real(referenceLogSigma);
    out.integer(stalledWindows);
    out.real(resolution);
    out.integer(sinceGain);
    out.integer(retied);
    out.real(leastLogSigma);
    out.integer(hoveringWindows);
    out.integer(behind);
    out.integer(trembling);
    out.real(referenceLeastVariance);
    out.flag(unresolved != null);
    if (unresolved != null) {
      unresolved.write(out);
    }
  }

  static StopDetector read(Input in) throws IOException {
    StopDetector read = new StopDetector();
    read.age = in.count("age");
    read.unusable = in.count("unusable");
    read.quiet = Band.read(in);
    read.faded = in.flag("faded");
    read.diverged = in.flag("diverged");
    read.windowCost = in.real();
    read.referenceCost = in.real();
    read.referenceLogSigma = in.real();
    read.stalledWindows = in.count("stalledWindows");

    read.resolution = in.real();
    read.sinceGain = in.count("sinceGain");
    read.retied = in.count("retied");
    read.leastLogSigma = in.real();
    read.hoveringWindows = in.count("hoveringWindows");
    read.behind = in.count("behind");
    read.trembling = in.count("trembling");
    read.referenceLeastVariance = in.real();
    read.unresolved = in.flag("unresolved") ? Band.read(in) : null;
    return read;
  }
}
