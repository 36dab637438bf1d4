package io.snes.bench.quality;

/** How one run ended. */
record Outcome(boolean success, long evaluations, double best, double seconds) {
  /** Returns the outcome of this run followed by another. */
  Outcome then(Outcome next) {
    return new Outcome(
        next.success,
        evaluations + next.evaluations,
        Math.min(best, next.best),
        seconds + next.seconds);
  }
}
