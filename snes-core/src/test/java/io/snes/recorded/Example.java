package io.snes.recorded;

import io.snes.Objective;
import io.snes.Snes;
import io.snes.Trial;
import io.snes.Utilities;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * One small search for each feature. Files of old releases hold these searches, so add new ones but
 * never change one.
 */
enum Example {
  CLASSIC,
  ACCELERATED,
  CORRELATED,
  LOW_RANK,
  MAXIMISING,
  OWN_UTILITIES,
  BOUNDS,
  FIXED,
  FIXED_CORRELATED,
  CONSTRAINTS,
  CONSTRAINTS_CORRELATED,
  INFEASIBLE,
  INTEGERS,
  INTEGERS_CORRELATED,
  LOG_SCALE,
  NOISY,
  NOISY_CORRELATED,
  UNDECLARED_NOISE,
  RESTARTS,
  RESTARTS_CORRELATED,
  RIDGE,
  ZEROS,
  FLAT,
  UNUSABLE,
  UNBOUNDED;

  private static final double INFINITY = Double.POSITIVE_INFINITY;

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @SuppressWarnings("EnumOrdinal") // New examples go at the end, so each keeps its seed.
  Snes.Builder builder() {
    double[] start = new double[this == LOW_RANK ? 12 : 4];
    Arrays.fill(start, 3);
    Snes.Builder search = this == MAXIMISING ? Snes.maximizing(start) : Snes.minimizing(start);
    search.seed(100 + ordinal()).maxEvaluations(30_000);
    if (name().endsWith("CORRELATED")) {
      search.correlated();
    }
    return switch (this) {
      case ACCELERATED -> search.accelerated();
      case LOW_RANK -> search.correlated(4);
      case MAXIMISING -> search.utilities(Utilities.CENTRED).populationSize(11).target(-1e-9);
      case OWN_UTILITIES ->
          search
              .utilities(0.5, 0.25, 0, -0.25, -0.25, -0.25)
              .meanLearningRate(0.9)
              .sigmaLearningRate(0.3)
              .sigma(new double[] {1, 2, 0.5, 1})
              .sigmaLimits(1e-30, 10)
              .sigmaTolerance(1e-12)
              .fitnessTolerance(1e-14)
              .patience(30)
              .stagnationWindow(80);
      case BOUNDS ->
          search.bounds(new double[] {2, 0, -INFINITY, -5}, new double[] {4, INFINITY, 8, 5});
      case FIXED, FIXED_CORRELATED ->
          search.bounds(new double[] {-9, 3, -9, -9}, new double[] {9, 3, 9, 9});
      case INTEGERS, INTEGERS_CORRELATED -> search.integers(0, 2);
      case LOG_SCALE ->
          search.accelerated().logScale(1, 2).integers(2).bounds(filled(0.01), filled(1000));
      case NOISY, NOISY_CORRELATED -> search.noisy().maxEvaluations(4000);
      case RESTARTS, RESTARTS_CORRELATED -> search.restarts(2);
      case INFEASIBLE -> search.maxEvaluations(3000);
      case UNBOUNDED -> search.sigma(1e280);
      default -> search;
    };
  }

  Objective.WithTrial objective() {
    return switch (this) {
      case CORRELATED, LOW_RANK -> (x, trial) -> valley(x);
      case MAXIMISING -> (x, trial) -> -bowl(x);
      case CONSTRAINTS, CONSTRAINTS_CORRELATED ->
          (x, trial) -> {
            trial.requireAtLeast(x[0], 2);
            trial.requireAtMost(x[1] + x[2], 50);
            trial.requireNear(x[3], 1, 0.5);
            return bowl(x);
          };
      case INFEASIBLE ->
          (x, trial) -> {
            trial.requireAtMost(1 + bowl(x), 0);
            return bowl(x);
          };
      case NOISY, NOISY_CORRELATED, UNDECLARED_NOISE -> (x, trial) -> bowl(x) + 0.01 * noise(trial);
      case RIDGE -> (x, trial) -> bowl(x) + 30 * Math.abs(x[0] - 2 * x[1] + x[2]);
      case ZEROS -> (x, trial) -> x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3];
      case FLAT -> (x, trial) -> 7;
      case UNUSABLE -> (x, trial) -> Double.NaN;
      case UNBOUNDED -> (x, trial) -> x[0] + x[1] + x[2] + x[3];
      default -> (x, trial) -> bowl(x);
    };
  }

  /** Returns the best value that can be had, or NaN for a problem without a solution. */
  double optimum() {
    return switch (this) {
      case BOUNDS, CONSTRAINTS, CONSTRAINTS_CORRELATED -> 1;
      case FIXED, FIXED_CORRELATED -> 8;
      case FLAT -> 7;
      case INFEASIBLE, UNUSABLE, UNBOUNDED -> Double.NaN;
      default -> 0;
    };
  }

  /** Returns how near to the optimum a finished search must be. */
  double tolerance() {
    return name().contains("NOIS") ? 0.05 : 1e-6;
  }

  private static double[] filled(double value) {
    return new double[] {value, value, value, value};
  }

  private static double bowl(double[] x) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += (i + 1) * (x[i] - 1) * (x[i] - 1);
    }
    return sum;
  }

  private static double valley(double[] x) {
    double across = 0;
    for (double v : x) {
      across += v - 1;
    }
    return bowl(x) + 100 * across * across + Math.abs(across * across * across);
  }

  /** Differs from call to call, yet is the same in a resumed search. */
  private static double noise(Trial trial) {
    long call = trial.generation() * 1_000_003 + trial.index();
    return new Random(new SplittableRandom(call).nextLong()).nextGaussian();
  }
}
