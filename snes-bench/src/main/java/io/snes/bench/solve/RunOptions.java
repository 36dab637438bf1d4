package io.snes.bench.solve;

import io.snes.Backend;
import io.snes.Snes;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that may change on resume. A limit that is left out stays as it was. */
final class RunOptions {
  @Option(names = "--target", paramLabel = "F", description = "Stop at this fitness.")
  @Nullable Double target;

  @Option(names = "--max-evaluations", paramLabel = "N", description = "Budget of evaluations.")
  @Nullable Long maxEvaluations;

  @Option(names = "--max-generations", paramLabel = "N", description = "Budget of generations.")
  @Nullable Long maxGenerations;

  @Option(names = "--max-seconds", paramLabel = "N", description = "Budget of wall time.")
  @Nullable Long maxSeconds;

  @Option(
      names = "--restarts",
      paramLabel = "N",
      description = "Restart up to N times, to look for a better optimum.")
  @Nullable Integer restarts;

  @Option(names = "--backend", paramLabel = "NAME", description = "auto (default), scalar, vector.")
  Backend backend = Backend.AUTO;

  @Option(names = "--threads", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int threads = 1;

  @Option(
      names = "--save-every",
      paramLabel = "SECONDS",
      description = "How often the run's folder is brought up to date. Default: ${DEFAULT-VALUE}.")
  long saveSeconds = 60;

  /** Returns whether these options name a target or a budget that can be reached. */
  boolean hasEnd() {
    return (target != null && Double.isFinite(target))
        || maxEvaluations != null
        || maxGenerations != null
        || maxSeconds != null;
  }

  void applyTo(Snes.Builder search) {
    if (saveSeconds < 0) {
      throw new IllegalArgumentException(
          "--save-every is " + saveSeconds + ", but must be zero or more");
    }
    search.backend(backend).threads(threads);
    if (target != null) {
      search.target(target);
    }
    if (maxEvaluations != null) {
      search.maxEvaluations(maxEvaluations);
    }
    if (maxGenerations != null) {
      search.maxGenerations(maxGenerations);
    }
    if (maxSeconds != null) {
      search.maxTime(Duration.ofSeconds(maxSeconds));
    }
    if (restarts != null) {
      search.restarts(restarts);
    }
  }
}
