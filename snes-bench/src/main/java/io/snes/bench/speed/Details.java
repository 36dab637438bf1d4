package io.snes.bench.speed;

import io.snes.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.util.ListStatistics;

/** The tables that are not about whole generations. */
final class Details {
  /** A cold JVM gives one time only, so each fork that is asked for stands for several. */
  private static final int COLD_JVMS = 3;

  /** A search of so many generations takes long enough for one time to be reliable. */
  private static final int LONG_SEARCH = 20_000;

  private Details() {}

  static List<String> stages() throws RunnerException {
    List<String> table =
        new ArrayList<>(List.of("| stage | vector, ns per value | scalar |", "|---|--:|--:|"));
    for (String stage : List.of("normals", "sample", "objective", "accumulate", "update", "fold")) {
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
    for (int fork = 0; fork < forks; fork++) {
      saves.addValue(Jmh.nanos(overhead("save", 10_000_000)) / 1e6);
      writes.addValue(Jmh.nanos(overhead("writeBytes", 10_000_000)) / 1e6);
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
        row("| writing and syncing the same bytes | %.0f ms |", writes.getPercentile(50)));
  }

  static List<String> coldSearches(List<Integer> sizes, int forks) throws RunnerException {
    List<String> table = new ArrayList<>();
    table.add("| d | threads | generations | SCALAR, seconds | AUTO | AUTO / SCALAR |");
    table.add("|--:|--:|--:|--:|--:|--:|");
    int cores = Runtime.getRuntime().availableProcessors();
    for (int d : sizes) {
      for (int generations : List.of(300, 1_000, 3_000, LONG_SEARCH)) {
        table.add(coldRow(new ColdSearch(d, 1, generations), forks));
      }
      table.add(coldRow(new ColdSearch(d, cores, 3_000), forks));
      ListStatistics handOver = new ListStatistics();
      for (int fork = 0; fork < COLD_JVMS * forks; fork++) {
        handOver.addValue(new ColdSearch(d, 1, LONG_SEARCH).seconds("handOver", Backend.AUTO));
      }
      table.add(row("| %,d | 1 | until the hand-over | | %.2f | |", d, handOver.getPercentile(50)));
    }
    return table;
  }

  private static String coldRow(ColdSearch search, int forks) throws RunnerException {
    ListStatistics scalar = new ListStatistics();
    ListStatistics auto = new ListStatistics();
    int jvms = search.generations() < LONG_SEARCH ? COLD_JVMS * forks : forks;
    for (int jvm = 0; jvm < jvms; jvm++) {
      scalar.addValue(search.seconds("search", Backend.SCALAR));
      auto.addValue(search.seconds("search", Backend.AUTO));
    }
    double slow = scalar.getPercentile(50);
    double quick = auto.getPercentile(50);
    return row(
        "| %,d | %d | %,d | %.2f | %.2f | %.2f |",
        search.d(), search.threads(), search.generations(), slow, quick, quick / slow);
  }

  private record ColdSearch(int d, int threads, int generations) {
    /** Times a method of {@link ColdBenchmark} once, in a new JVM. */
    double seconds(String method, Backend backend) throws RunnerException {
      ChainedOptionsBuilder once =
          Jmh.options(ColdBenchmark.class, method, "")
              .param("d", String.valueOf(d))
              .param("threads", String.valueOf(threads))
              .param("generations", String.valueOf(generations))
              .param("backend", backend.name())
              .warmupIterations(0)
              .measurementIterations(1);
      return Jmh.nanos(once) / 1e9;
    }
  }

  private static ChainedOptionsBuilder overhead(String method, int d) {
    return Jmh.options(OverheadBenchmark.class, method, "").param("d", String.valueOf(d));
  }

  static String row(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
