package io.snes.bench.speed;

import io.snes.Snes;
import java.util.Arrays;

/** One timed search: the sphere from x = 1 and sigma = 1, for a fixed number of generations. */
record Workload(int d, int size, int generations) {
  /** Takes the default population for a size of zero. No search is long enough to converge. */
  static Workload of(int d, int size) {
    int lambda = size != 0 ? size : 4 + (int) (3 * Math.log(d));
    long generations = 100_000_000L / lambda / d;
    int fewest = (long) d * lambda > 100_000_000 ? 2 : 10;
    return new Workload(d, lambda, (int) Math.max(fewest, Math.min(generations, 500)));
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

  Snes.Builder builder() {
    return Snes.minimizing(start()).seed(1).populationSize(size).maxGenerations(generations);
  }
}
