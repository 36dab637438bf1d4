package io.snes.bench.solve;

import io.snes.cli.output.Status;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The way to the target or the nearest budget, in percent; without either, in generations. */
record SolveStatus(HistoryRow row, double firstBest, RunOptions limits) implements Status {
  private static final int FULL = 100;

  @Override
  public Duration elapsed() {
    return row.elapsed();
  }

  @Override
  public long done() {
    if (!limits.hasEnd()) {
      return row.generation();
    }
    double share =
        DoubleStream.of(
                shareOfTarget(),
                share(row.evaluations(), limits.maxEvaluations),
                share(row.generation(), limits.maxGenerations),
                share(row.elapsed().toSeconds(), limits.maxSeconds))
            .filter(Double::isFinite)
            .reduce(0, Math::max);
    return (long) (FULL * Math.min(share, 1));
  }

  @Override
  public long total() {
    return limits.hasEnd() ? FULL : UNKNOWN;
  }

  @Override
  public String brief() {
    return String.format(Locale.ROOT, "best %.6g, %,d evals", row.best(), row.evaluations());
  }

  @Override
  public String line() {
    return String.format(
        Locale.ROOT,
        "generation %-7d evaluations %-9d best %-13.7g sigma %.1e to %.1e%s",
        row.generation(),
        row.evaluations(),
        row.best(),
        row.minSigma(),
        row.maxSigma(),
        row.restarts() == 0 ? "" : "  restarts " + row.restarts());
  }

  private static double share(long used, @Nullable Long budget) {
    return budget == null ? 0 : (double) used / budget;
  }

  /** Searches gain digits at a steady rate, so the way to a positive target is logarithmic. */
  private double shareOfTarget() {
    Double target = limits.target;
    if (target == null) {
      return 0;
    }
    double best = row.best();
    return target > 0 ? Math.log(best / firstBest) / Math.log(target / firstBest) : best / target;
  }
}
