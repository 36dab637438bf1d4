package io.snes.bench.speed;

import io.snes.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.ListStatistics;

/** The tables that are not about whole generations. */
final class Details {
  private Details() {}

  static List<String> stages() throws RunnerException {
    List<String> table =
        new ArrayList<>(List.of("| stage | vector, ns per value | scalar |", "|---|--:|--:|"));
    for (String stage :
        List.of("seed", "bits", "normals", "sample", "objective", "accumulate", "update", "fold")) {
      table.add(row("| %s | %.2f | %.2f |", stage, stage(stage, "VECTOR"), stage(stage, "SCALAR")));
    }
    return table;
  }

  private static double stage(String stage, String backend) throws RunnerException {
    return Jmh.nanos(Jmh.options(StageBenchmark.class, stage, "").param("backend", backend));
  }

  static List<String> overheads(int forks) throws RunnerException {
    ListStatistics saves = new ListStatistics();
    ListStatistics writes = new ListStatistics();
    ListStatistics warmUps = new ListStatistics();
    for (int fork = 0; fork < forks; fork++) {
      saves.addValue(Jmh.nanos(overhead("save", 10_000_000)) / 1e6);
      writes.addValue(Jmh.nanos(overhead("writeBytes", 10_000_000)) / 1e6);
      warmUps.addValue(secondsToFullSpeed());
    }
    RunResult allocation = Jmh.run(overhead("generation", 9_871).addProfiler(GCProfiler.class));
    double bytes =
        Objects.requireNonNull(allocation.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getScore();
    return List.of(
        "| what | cost |",
        "|---|--:|",
        row("| building a search, d = 10 | %.1f µs |", Jmh.nanos(overhead("build", 10)) / 1e3),
        row("| building a search, d = 300 | %.1f µs |", Jmh.nanos(overhead("build", 300)) / 1e3),
        row("| allocation per generation, d = 9,871 | %.0f bytes |", bytes),
        row("| saving a checkpoint, d = 10,000,000 | %.0f ms |", saves.getPercentile(50)),
        row("| writing and syncing the same bytes | %.0f ms |", writes.getPercentile(50)),
        row("| a cold JVM reaching full speed, d = 983 | %.1f s |", warmUps.getPercentile(50)));
  }

  static List<String> coldSearches(int forks) throws RunnerException {
    List<String> table = new ArrayList<>(List.of("| d | backend | seconds |", "|--:|---|--:|"));
    for (String d : List.of("100", "400", "2000")) {
      for (Backend backend : Backend.values()) {
        ChainedOptionsBuilder once =
            Jmh.options(ColdBenchmark.class, "solve", "")
                .param("d", d)
                .param("backend", backend.name())
                .warmupIterations(0)
                .measurementIterations(1)
                .forks(forks);
        table.add(row("| %s | %s | %.2f |", d, backend, Jmh.nanos(once) / 1e9));
      }
    }
    return table;
  }

  /** Returns the time until an iteration first comes within a fifth of the last one's speed. */
  private static double secondsToFullSpeed() throws RunnerException {
    RunResult run =
        Jmh.run(
            overhead("generation", 983)
                .warmupIterations(0)
                .measurementIterations(60)
                .measurementTime(TimeValue.milliseconds(100)));
    List<IterationResult> iterations = List.copyOf(run.getAggregatedResult().getIterationResults());
    double settled = iterations.get(iterations.size() - 1).getPrimaryResult().getScore();
    return iterations.stream()
            .takeWhile(iteration -> iteration.getPrimaryResult().getScore() > 1.2 * settled)
            .mapToDouble(
                iteration ->
                    iteration.getPrimaryResult().getScore()
                        * iteration.getMetadata().getMeasuredOps())
            .sum()
        / 1e9;
  }

  private static ChainedOptionsBuilder overhead(String method, int d) {
    return Jmh.options(OverheadBenchmark.class, method, "").param("d", String.valueOf(d));
  }

  static String row(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
