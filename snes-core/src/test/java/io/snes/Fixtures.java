package io.snes;

import io.snes.kernel.Kernel;
import java.util.Arrays;
import java.util.List;

/** Problems and loops that many tests share. */
final class Fixtures {
  private Fixtures() {}

  /** The kernel that this run of the suite tests. */
  static Kernel kernel() {
    return Kernels.of(Backend.AUTO).forSamples().apply(1);
  }

  static double[] filled(int d, double value) {
    double[] values = new double[d];
    Arrays.fill(values, value);
    return values;
  }

  /** Minimises from x = 1 with sigma 1 and a fixed seed. */
  static Snes.Builder ones(int d) {
    return Snes.minimizing(filled(d, 1)).seed(1);
  }

  static Snes.Builder ones(int d, boolean accelerated) {
    return accelerated ? ones(d).accelerated() : ones(d);
  }

  static double sphere(double[] x) {
    double sum = 0;
    for (double v : x) {
      sum += v * v;
    }
    return sum;
  }

  static double rastrigin(double[] x) {
    double sum = 0;
    for (double v : x) {
      sum += v * v + 10 - 10 * StrictMath.cos(2 * Math.PI * v);
    }
    return sum;
  }

  static Objective quadratic(String name, int d) {
    double[] weights = new double[d];
    Arrays.setAll(
        weights,
        i ->
            switch (name) {
              case "sphere" -> 1;
              case "ellipsoid" -> StrictMath.pow(1e6, i / (d - 1.0));
              case "cigar" -> i == 0 ? 1 : 1e6;
              case "discus" -> i == 0 ? 1e6 : 1;
              default -> throw new IllegalArgumentException(name);
            });
    return x -> {
      double sum = 0;
      for (int i = 0; i < d; i++) {
        sum += weights[i] * x[i] * x[i];
      }
      return sum;
    };
  }

  static double[] evaluate(Population population, Objective f) {
    double[] x = new double[population.dimension()];
    double[] fitness = new double[population.size()];
    for (int k = 0; k < fitness.length; k++) {
      population.copyTo(k, x);
      fitness[k] = f.evaluate(x);
    }
    return fitness;
  }

  static Snes steps(Snes snes, int generations, Objective f) {
    for (int g = 0; g < generations; g++) {
      snes.tell(evaluate(snes.ask(), f));
    }
    return snes;
  }

  /** The ask/tell counterpart of {@code run}. */
  static Result loop(Snes snes, Objective f) {
    while (snes.stopReason().isEmpty()) {
      steps(snes, 1, f);
    }
    return snes.result();
  }

  /** Everything that can be seen of a search, comparable bit for bit. */
  static List<Object> stateOf(Snes snes) {
    Result result = snes.result();
    return List.of(
        Arrays.stream(snes.mean()).boxed().toList(),
        Arrays.stream(snes.sigma()).boxed().toList(),
        Arrays.stream(result.point()).boxed().toList(),
        result.toString());
  }
}
