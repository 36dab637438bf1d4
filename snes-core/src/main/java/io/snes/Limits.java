package io.snes;

import io.snes.kernel.Kernel;
import java.util.List;
import java.util.Set;

/** The settings that end or confine a search. They are saved, and may change on resume. */
final class Limits implements Cloneable {
  /** The rules that can be turned off, in the order of their bits in a checkpoint. */
  static final List<StopReason> HEURISTICS =
      List.of(
          StopReason.CONVERGED,
          StopReason.STAGNATED,
          StopReason.FLAT_FITNESS,
          StopReason.NO_USABLE_FITNESS,
          StopReason.DIVERGED);

  /** NaN for none. */
  double target = Double.NaN;

  long maxEvaluations = Long.MAX_VALUE;
  long maxGenerations = Long.MAX_VALUE;
  long maxNanos = Long.MAX_VALUE;
  int restarts;
  double minSigma = Kernel.MIN_SIGMA;
  double maxSigma = Kernel.MAX_SIGMA;

  // By default only rounding ends a search: half an ulp or so in x, and a few in f.
  double sigmaTolerance = 0x1p-54;
  double fitnessTolerance = 0x1p-51;
  int patience = 50;

  /** Zero for the default, which depends on the dimension and the population. */
  long stagnationWindow;

  /** Immutable, so that copies may share it. */
  Set<StopReason> ignored = Set.of();

  Limits copy() {
    try {
      return (Limits) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  boolean applies(StopReason heuristic) {
    return !ignored.contains(heuristic);
  }

  static void checkSigmaLimits(double min, double max) {
    Checks.require(min >= 0 && min <= Kernel.MAX_SIGMA, "min", min, "between 0 and 1e306");
    Checks.require(
        max >= Math.max(min, Kernel.MIN_SIGMA), "max", max, "positive and at least min, " + min);
  }

  static double checkTolerance(String name, double tolerance) {
    Checks.require(tolerance >= 0 && tolerance < 1, name, tolerance, "at least 0 and below 1");
    return tolerance;
  }
}
