package io.snes.bench.speed;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.ListStatistics;

/** Several contenders on one workload, each against the first. They take turns, in rounds. */
final class Comparison {
  static final List<String> HEADER =
      List.of(
          "| d | lambda | contender | ns per sample | speed-up | in the worst round |",
          "|--:|--:|---|--:|--:|--:|");

  /** A turn lasts this long, or for one search. */
  private static final TimeValue TURN = TimeValue.milliseconds(40);

  final Workload work;

  private final List<Contender> contenders;
  private final boolean withBuild;

  /** Empty for none. */
  private final String jvmOption;

  /** Nanoseconds per sample, turn by turn. */
  private final List<Double> turns = new ArrayList<>();

  Comparison(Workload work, boolean withBuild, String jvmOption, List<Contender> contenders) {
    this.work = work;
    this.withBuild = withBuild;
    this.jvmOption = jvmOption;
    this.contenders = contenders;
  }

  void measure(int forks) throws RunnerException {
    // A slow search takes seconds, and needs no more warming than its rehearsal.
    boolean slow = work.samples() > 300_000_000;
    int warmRounds = slow ? 0 : 1;
    int rounds = slow ? 3 : 7;
    ChainedOptionsBuilder options =
        Jmh.options(GenerationBenchmark.class, "search", jvmOption)
            .param("contenders", contenders.stream().map(Contender::name).collect(joining(" ")))
            .param("d", String.valueOf(work.d()))
            .param("size", String.valueOf(work.size()))
            .param("generations", String.valueOf(work.generations()))
            .param("withBuild", String.valueOf(withBuild))
            .warmupIterations(warmRounds * contenders.size())
            .warmupTime(TURN)
            .measurementIterations(rounds * contenders.size())
            .measurementTime(TURN);
    for (int fork = 0; fork < forks; fork++) {
      for (IterationResult turn : Jmh.run(options).getAggregatedResult().getIterationResults()) {
        add(turn.getPrimaryResult().getScore());
      }
    }
  }

  /** Takes the time of one search by the contender whose turn it is. */
  void add(double nanos) {
    Contender contender = contenders.get(turns.size() % contenders.size());
    turns.add(nanos / contender.share(work).samples());
  }

  double median(Contender contender) {
    ListStatistics times = new ListStatistics();
    for (int turn = contenders.indexOf(contender); turn < turns.size(); turn += contenders.size()) {
      times.addValue(turns.get(turn));
    }
    return times.getPercentile(50);
  }

  /** Returns one speed-up per round. */
  private ListStatistics speedUps(Contender contender) {
    ListStatistics ratios = new ListStatistics();
    for (int first = 0; first < turns.size(); first += contenders.size()) {
      ratios.addValue(turns.get(first) / turns.get(first + contenders.indexOf(contender)));
    }
    return ratios;
  }

  List<String> rows() {
    return contenders.stream()
        .map(
            contender ->
                Details.row(
                    "| %,d | %,d | %s | %.2f | %.2f | %.2f |",
                    work.d(),
                    work.size(),
                    (contender + " " + jvmOption).strip(),
                    median(contender),
                    speedUps(contender).getPercentile(50),
                    speedUps(contender).getMin()))
        .toList();
  }
}
