package io.snes.cli.tune;

import io.snes.cli.spec.Durations;
import io.snes.cli.spec.Limits;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that may change on resume. One that is left out stays as it was. */
final class LimitOptions {
  private static final long DEFAULT_BUDGET = 1000;

  @Option(names = "--workers", paramLabel = "N", description = "Calls at a time. At first 1.")
  @Nullable Integer workers;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "End a call after this long: 90 (seconds), 10m, 2h or 1d.")
  @Nullable Double timeout;

  @Option(
      names = "--max-evaluations",
      paramLabel = "N",
      description = "Budget of calls. With no budget and no target: " + DEFAULT_BUDGET + ".")
  @Nullable Long maxEvaluations;

  @Option(
      names = "--max-seconds",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Start no call after this long.")
  @Nullable Double maxSeconds;

  @Option(names = "--target", paramLabel = "VALUE", description = "Stop at a value this good.")
  @Nullable Double target;

  /** Returns the limits of a new search. */
  Limits first() {
    boolean endless = maxSeconds == null && target == null;
    return over(new Limits(1, null, endless ? DEFAULT_BUDGET : null, null, null));
  }

  Limits over(Limits earlier) {
    return new Limits(
        workers != null ? workers : earlier.workers(),
        timeout != null ? timeout : earlier.timeout(),
        maxEvaluations != null ? maxEvaluations : earlier.maxEvaluations(),
        maxSeconds != null ? maxSeconds : earlier.maxSeconds(),
        target != null ? target : earlier.target());
  }
}
