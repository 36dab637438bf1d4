package io.snes.bench.speed;

import io.snes.Result;
import io.snes.Snes;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One timed search: the sphere from x = 1 and sigma = 1, for a fixed number of generations. */
record Workload(int d, int size, int generations) {
  private static final long LARGE = 8_000_000;

  /** Takes the default population for a size of zero. No search is long enough to converge. */
  static Workload of(int d, int size) {
    int lambda = size != 0 ? size : 4 + (int) (3 * Math.log(d));
    long samples = (long) d * lambda;
    long fewest = samples > 100_000_000 ? 2 : samples > LARGE ? 10 : 30;
    return new Workload(d, lambda, (int) Math.max(fewest, Math.min(30_000_000 / samples, 500)));
  }

  /** Says whether a generation takes tens of milliseconds or more. */
  boolean isLarge() {
    return (long) d * size > LARGE;
  }

  Workload cutTo(int most) {
    return new Workload(d, size, Math.min(generations, most));
  }

  /** Counts the start too. */
  int evaluations() {
    return 1 + size * generations;
  }

  /** Returns the value that a search reached, if it did its work. */
  double valueOf(Result result) {
    checkDone(result.evaluations());
    return result.value();
  }

  void checkDone(long evaluations) {
    if (evaluations < 0.97 * (evaluations() - 1)) {
      throw new IllegalStateException("stopped early, so the time per sample would be wrong");
    }
  }

  long samples() {
    return (long) d * size * generations;
  }

  double[] start() {
    return filled(1);
  }

  double[] filled(double value) {
    double[] values = new double[d];
    Arrays.fill(values, value);
    return values;
  }

  int[] everyTenth() {
    return IntStream.iterate(0, i -> i < d, i -> i + 10).toArray();
  }

  Snes.Builder builder() {
    return Snes.minimizing(start()).seed(1).populationSize(size).maxGenerations(generations);
  }
}
