package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.kernel.Kernel;
import io.snes.ranking.Ranking;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The heuristics that end one restart. They compare relatively, so that no scale of x or f is
 * special. docs/stopping.md describes them, and all fields are saved in checkpoints.
 */
public final class StopRules {
  /** Looking at every coordinate this seldom costs nothing that can be measured. */
  private static final int DIVERGENCE_PERIOD = 16;

  /** Under pure noise, a window is stalled by chance about one time in three. */
  private static final int STALLED_WINDOWS = 3;

  /** A relative spread this small is put down to rounding in the objective. */
  private static final double ROUNDING = 1e-12;

  /** Generations since the restart. */
  private long age;

  /** Generations in a row without a finite cost. */
  private long unusable;

  /** Generations in a row whose costs all lie in [bandLow, bandHigh], within the tolerance. */
  private long quiet;

  private double bandLow = Double.NaN;
  private double bandHigh = Double.NaN;

  /** Whether the last costs that differed did so barely: they faded out, and hit no plateau. */
  private boolean faded;

  private boolean diverged;

  /** The lowest cost in the current window of the stagnation rule. */
  private double windowCost = Double.POSITIVE_INFINITY;

  // As they were at the end of the last window that showed progress.
  private double referenceCost = Double.POSITIVE_INFINITY;
  private double referenceLogSigma = Double.POSITIVE_INFINITY;

  private long stalledWindows;

  /** Takes note of a generation, after its update. */
  public void observe(Ranking ranking, Distribution distribution, Rules rules) {
    double best = ranking.bestCost();
    double worst = ranking.worstCost();
    age++;
    unusable = best < Double.POSITIVE_INFINITY ? 0 : unusable + 1;
    watchSpread(best, worst, rules.fitnessTolerance());
    if (age % DIVERGENCE_PERIOD == 0) {
      diverged = isAtCeiling(distribution);
    }
    diverged |= best == Double.NEGATIVE_INFINITY;

    if (best < windowCost) {
      windowCost = best;
    }
    // Progress takes a number of generations that grows with d / lambda.
    long window =
        rules.stagnationWindow() != 0
            ? rules.stagnationWindow()
            : 100 + 10L * distribution.dimension() / ranking.size();
    if (age % window == 0) {
      closeWindow(distribution);
    }
  }

  /** Returns the rule that ends this restart, if any does. */
  public @Nullable Heuristic verdict(Distribution distribution, Rules rules) {
    if (diverged && rules.applies(Heuristic.DIVERGED)) {
      return Heuristic.DIVERGED;
    }
    if (unusable >= rules.patience() && rules.applies(Heuristic.NO_USABLE_FITNESS)) {
      return Heuristic.NO_USABLE_FITNESS;
    }
    if (age > 0 && rules.applies(Heuristic.CONVERGED) && allResolved(distribution, rules)) {
      return Heuristic.CONVERGED;
    }
    if (quiet >= rules.patience()) {
      Heuristic reason = unlessConverged(Heuristic.FLAT_FITNESS, distribution);
      if (rules.applies(reason)) {
        return reason;
      }
    }
    if (stalledWindows >= STALLED_WINDOWS) {
      Heuristic reason = unlessConverged(Heuristic.STAGNATED, distribution);
      if (rules.applies(reason)) {
        return reason;
      }
    }
    return null;
  }

  private void watchSpread(double best, double worst, double tolerance) {
    if (worst > best) {
      faded = isWithin(best, worst, Math.max(tolerance, ROUNDING)) || worst - best < 0x1p-1060;
    }
    double low = best < bandLow ? best : bandLow;
    double high = worst <= bandHigh ? bandHigh : worst;
    if (isWithin(low, high, tolerance)) {
      quiet++;
      bandLow = low;
      bandHigh = high;
    } else {
      quiet = isWithin(best, worst, tolerance) ? 1 : 0;
      bandLow = best;
      bandHigh = worst;
    }
  }

  private static boolean isWithin(double low, double high, double tolerance) {
    return Double.isFinite(low) && high - low <= tolerance * Math.abs(low);
  }

  /**
   * A shrinking sigma counts as progress: at large d with too wide a sigma, the fitness gets worse
   * for thousands of generations before it gets better.
   */
  private void closeWindow(Distribution distribution) {
    double logSigma = 0;
    for (int i = 0; i < distribution.dimension(); i++) {
      logSigma += StrictMath.log(distribution.sigma(i));
    }
    if (windowCost < referenceCost || logSigma < referenceLogSigma) {
      stalledWindows = 0;
      referenceCost = windowCost;
      referenceLogSigma = logSigma;
    } else {
      stalledWindows++;
    }
    windowCost = Double.POSITIVE_INFINITY;
  }

  /** A search that stands still because doubles have no more digits has converged. */
  private Heuristic unlessConverged(Heuristic reason, Distribution distribution) {
    boolean outOfDigits = faded;
    for (int i = 0; i < distribution.dimension() && !outOfDigits; i++) {
      // Coordinates that their bounds fix sit at the smallest sigma from the start.
      double sigma = distribution.sigma(i);
      outOfDigits = sigma > Kernel.MIN_SIGMA && sigma < 16 * Math.ulp(distribution.mean(i));
    }
    return outOfDigits ? Heuristic.CONVERGED : reason;
  }

  private static boolean allResolved(Distribution distribution, Rules rules) {
    for (int i = 0; i < distribution.dimension(); i++) {
      // Updates lift a sigma a little off its floor again.
      double floor = 1e3 * Kernel.MIN_SIGMA;
      if (distribution.sigma(i)
          > Math.max(rules.sigmaTolerance() * Math.abs(distribution.mean(i)), floor)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAtCeiling(Distribution distribution) {
    for (int i = 0; i < distribution.dimension(); i++) {
      if (Math.abs(distribution.mean(i)) >= Kernel.MAX_MEAN) {
        return true;
      }
    }
    return false;
  }

  public void write(Output out) throws IOException {
    out.integer(age);
    out.integer(unusable);
    out.integer(quiet);
    out.real(bandLow);
    out.real(bandHigh);
    out.flag(faded);
    out.flag(diverged);
    out.real(windowCost);
    out.real(referenceCost);
    out.real(referenceLogSigma);
    out.integer(stalledWindows);
  }

  public static StopRules read(Input in) throws IOException {
    StopRules read = new StopRules();
    read.age = in.count("age");
    read.unusable = in.count("unusable");
    read.quiet = in.count("quiet");
    read.bandLow = in.real();
    read.bandHigh = in.real();
    read.faded = in.flag("faded");
    read.diverged = in.flag("diverged");
    read.windowCost = in.real();
    read.referenceCost = in.real();
    read.referenceLogSigma = in.real();
    read.stalledWindows = in.count("stalledWindows");
    return read;
  }
}
