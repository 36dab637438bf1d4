package io.snes;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import java.util.Arrays;
import java.util.List;

/** Problems and loops that many tests share. */
public final class Fixtures {
  private Fixtures() {}

  /** The kernel that this run of the suite tests. */
  public static Kernel kernel() {
    return Kernels.auto().forSamples(1);
  }

  public static double[] filled(int d, double value) {
    double[] values = new double[d];
    Arrays.fill(values, value);
    return values;
  }

  /** Minimises from x = 1 with sigma 1 and a fixed seed. */
  public static Snes.Builder ones(int d) {
    return Snes.minimizing(filled(d, 1)).seed(1);
  }

  public static Snes.Builder ones(int d, boolean accelerated) {
    return accelerated ? ones(d).accelerated() : ones(d);
  }

  public static double sphere(double[] x) {
    double sum = 0;
    for (double v : x) {
      sum += v * v;
    }
    return sum;
  }

  public static Objective sphereAround(double centre) {
    return x -> Arrays.stream(x).map(v -> (v - centre) * (v - centre)).sum();
  }

  public static double rastrigin(double[] x) {
    double sum = 0;
    for (double v : x) {
      sum += v * v + 10 - 10 * StrictMath.cos(2 * Math.PI * v);
    }
    return sum;
  }

  public static Objective quadratic(String name, int d) {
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

  public static double[] evaluate(Population population, Objective f) {
    double[] x = new double[population.dimension()];
    double[] fitness = new double[population.size()];
    for (int k = 0; k < fitness.length; k++) {
      population.copyTo(k, x);
      fitness[k] = f.evaluate(x);
    }
    return fitness;
  }

  /** Returns a correlated search that only samples, since it takes its objective to be random. */
  public static Snes withoutDescents(Snes snes) {
    snes.ask().trial(0).seed();
    return snes;
  }

  public static Snes steps(Snes snes, int generations, Objective f) {
    for (int g = 0; g < generations; g++) {
      snes.tell(evaluate(snes.ask(), f));
    }
    return snes;
  }

  /** The ask/tell counterpart of {@code run}. */
  public static Result loop(Snes snes, Objective f) {
    while (snes.stopReason().isEmpty()) {
      steps(snes, 1, f);
    }
    return snes.result();
  }

  public static double evaluationsToTarget(Snes.Builder builder, String problem, int d) {
    Result result = builder.target(1e-10).build().run(quadratic(problem, d));
    assertThat(result.stopReason()).isEqualTo(StopReason.TARGET_REACHED);
    return (double) result.evaluations();
  }

  public static Snes.Builder withManySettings() {
    return ones(5, true)
        .sigma(new double[] {1, 2, 3, 2, 1})
        .bounds(filled(5, 0.25), filled(5, 6))
        .restarts(3)
        .fitnessTolerance(1e-2)
        .patience(10)
        .target(-1)
        .maxEvaluations(9000)
        .maxGenerations(5000)
        .ignore(StopReason.DIVERGED);
  }

  /** Everything that can be seen of a search, comparable bit for bit. */
  public static List<Object> stateOf(Snes snes) {
    Result result = snes.result();
    return List.of(
        Arrays.stream(snes.mean()).boxed().toList(),
        Arrays.stream(snes.sigma()).boxed().toList(),
        Arrays.stream(result.point()).boxed().toList(),
        result.toString());
  }
}
