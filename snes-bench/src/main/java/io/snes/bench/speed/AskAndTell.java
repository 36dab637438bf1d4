package io.snes.bench.speed;

import io.snes.Population;
import io.snes.Snes;
import io.snes.Trial;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** The contenders that ask and tell. Each sets a search up, and returns the part to be timed. */
final class AskAndTell {
  private static final int OPEN_TRIALS = 8;

  private AskAndTell() {}

  static DoubleSupplier copying(Workload work) {
    Snes snes = work.builder().build();
    double[] x = new double[work.d()];
    double[] fitness = new double[work.size()];
    return () -> {
      while (snes.stopReason().isEmpty()) {
        generation(snes, x, fitness);
      }
      return snes.result().value();
    };
  }

  static void generation(Snes snes, double[] x, double[] fitness) {
    Population population = snes.ask();
    for (int k = 0; k < fitness.length; k++) {
      population.copyTo(k, x);
      fitness[k] = Sphere.of(x);
    }
    snes.tell(fitness);
  }

  static DoubleSupplier newArrays(Workload work) {
    Snes snes = work.builder().build();
    double[] fitness = new double[work.size()];
    return () -> {
      while (snes.stopReason().isEmpty()) {
        Population population = snes.ask();
        Arrays.setAll(fitness, k -> Sphere.of(population.candidate(k)));
        snes.tell(fitness);
      }
      return snes.result().value();
    };
  }

  static DoubleSupplier singleTrials(Workload work) {
    Snes snes = work.builder().asynchronous(OPEN_TRIALS).build();
    Queue<Trial> open = new ArrayDeque<>();
    return () -> {
      while (snes.stopReason().isEmpty()) {
        open.add(snes.askOne());
        if (open.size() == OPEN_TRIALS) {
          Trial oldest = open.remove();
          snes.tell(oldest, Sphere.of(oldest.point()));
        }
      }
      return work.valueOf(snes.result());
    };
  }

  /** Samples until a descent has begun, and times only the probes that follow. */
  static DoubleSupplier probes(Workload work) {
    Snes snes = work.builder().correlated().maxGenerations(Long.MAX_VALUE).build();
    double[] x = new double[work.d()];
    while (!isProbing(snes.ask())) {
      if (snes.stopReason().isPresent()) {
        throw new IllegalStateException("the search ended without a descent");
      }
      generation(snes, x, new double[snes.ask().size()]);
    }
    double[] fitness = new double[snes.ask().size()];
    return () -> {
      long end = snes.evaluations() + work.evaluations() - 1;
      while (snes.evaluations() < end) {
        generation(snes, x, fitness);
      }
      return snes.result().value();
    };
  }

  /** Samples differ in every coordinate, and probes for a gradient in one or two. */
  private static boolean isProbing(Population population) {
    double[] first = population.candidate(0);
    double[] second = population.candidate(1);
    long differences = IntStream.range(0, first.length).filter(i -> first[i] != second[i]).count();
    return differences == 1 || differences == 2;
  }
}
