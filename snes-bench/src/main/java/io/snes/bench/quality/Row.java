package io.snes.bench.quality;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** A task with the outcomes of each optimiser, in the order of the seeds 1, 2, 3 and so on. */
record Row(Task task, Map<Optimiser, List<Outcome>> outcomes) {
  static Row measure(Task task, int seeds) {
    Map<Optimiser, List<Outcome>> outcomes = new EnumMap<>(Optimiser.class);
    for (Optimiser optimiser : task.optimisers()) {
      outcomes.put(
          optimiser,
          LongStream.rangeClosed(1, seeds)
              .mapToObj(seed -> optimiser.run(task.problem().apply(seed), task.budget(), seed))
              .toList());
    }
    return new Row(task, outcomes);
  }

  /** Returns no runs for an optimiser that sat this task out. */
  List<Outcome> runs(Optimiser optimiser) {
    return outcomes.getOrDefault(optimiser, List.of());
  }

  /** Returns the median of a measure, or NaN if there were no runs. */
  double median(Optimiser optimiser, ToDoubleFunction<Outcome> measure) {
    double[] sorted = runs(optimiser).stream().mapToDouble(measure).sorted().toArray();
    int n = sorted.length;
    // The interpolation of library medians turns infinities into NaN.
    return n == 0 ? Double.NaN : (sorted[(n - 1) / 2] + sorted[n / 2]) / 2;
  }

  /** Returns the median cost of the target. A failure costs infinity, so it cannot flatter. */
  double medianToTarget(Optimiser optimiser, ToDoubleFunction<Outcome> cost) {
    return median(
        optimiser, run -> run.success() ? cost.applyAsDouble(run) : Double.POSITIVE_INFINITY);
  }

  /** Returns how many times fewer evaluations one optimiser took than another; NaN on a failure. */
  double gain(Optimiser of, Optimiser over) {
    double fewer = medianToTarget(of, Outcome::evaluations);
    double more = medianToTarget(over, Outcome::evaluations);
    return Double.isFinite(more + fewer) ? more / fewer : Double.NaN;
  }

  /** Returns the least gain over any of the rivals that succeeded. */
  double gainOverBestRival(Optimiser of, List<Optimiser> rivals) {
    return rivals.stream()
        .mapToDouble(rival -> gain(of, rival))
        .filter(Double::isFinite)
        .min()
        .orElse(Double.NaN);
  }
}
