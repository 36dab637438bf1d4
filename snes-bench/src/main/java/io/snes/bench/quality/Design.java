package io.snes.bench.quality;

import io.snes.Result;
import io.snes.StopReason;
import io.snes.examples.PressureVessel;
import io.snes.examples.SpiralNetwork;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The examples that need a trial. Each runs as it is written, with nothing to compare it to. */
enum Design {
  PRESSURE_VESSEL(4, 15),
  SPIRAL_NETWORK(SpiralNetwork.WEIGHTS, 5);

  static final List<String> HEADER = List.of("| Problem | Size | Medians |", "|---|--:|---|");

  final int size;
  private final int usualSeeds;

  Design(int size, int usualSeeds) {
    this.size = size;
    this.usualSeeds = usualSeeds;
  }

  /** Runs the example with the seeds 1, 2, 3 and so on, and returns its line of the table. */
  String measure(@Nullable Integer seeds) {
    int runs = seeds == null ? usualSeeds : seeds;
    String figures =
        switch (this) {
          case PRESSURE_VESSEL -> vessel(runs);
          case SPIRAL_NETWORK -> network(runs);
        };
    return "| " + this + " | " + size + " | " + figures + " |";
  }

  private static String vessel(int runs) {
    PressureVessel tank = new PressureVessel();
    List<Result> results = each(runs, seed -> tank.search().seed(seed).build().run(tank));
    return String.format(
        Locale.ROOT,
        "%,.0f evaluations (%d/%d)",
        median(results, Result::evaluations),
        results.stream().filter(run -> run.stopReason() == StopReason.TARGET_REACHED).count(),
        runs);
  }

  private static String network(int runs) {
    SpiralNetwork training = new SpiralNetwork(1);
    SpiralNetwork unseen = new SpiralNetwork(2);
    List<Result> results =
        each(runs, seed -> training.search().seed(seed).build().runFloats(training));
    return String.format(
        Locale.ROOT,
        "%.2f%% of unseen points wrong after %,.0f evaluations (%d runs)",
        100 * median(results, run -> unseen.errorRate(run.point())),
        median(results, Result::evaluations),
        runs);
  }

  private static List<Result> each(int runs, LongFunction<Result> search) {
    return LongStream.rangeClosed(1, runs).mapToObj(search).toList();
  }

  private static double median(List<Result> results, ToDoubleFunction<Result> figure) {
    return results.stream().mapToDouble(figure).sorted().toArray()[results.size() / 2];
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
