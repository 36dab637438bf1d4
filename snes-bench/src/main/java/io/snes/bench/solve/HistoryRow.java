package io.snes.bench.solve;

import io.snes.Progress;
import java.time.Duration;

/** What is kept of a generation's {@link Progress}. */
record HistoryRow(
    long generation,
    long evaluations,
    int restarts,
    double best,
    double minSigma,
    double maxSigma,
    Duration elapsed) {
  static HistoryRow of(Progress progress) {
    return new HistoryRow(
        progress.generation(),
        progress.evaluations(),
        progress.restarts(),
        progress.best(),
        progress.minSigma(),
        progress.maxSigma(),
        progress.elapsed());
  }
}
