package io.snes;

import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Takes one problem through each mode, and each way to evaluate it. */
public final class Routes {
  /** The update rules. */
  public enum Mode {
    CLASSIC,
    ACCELERATED,
    CORRELATED;

    public Snes.Builder of(Snes.Builder builder) {
      return switch (this) {
        case CLASSIC -> builder.classic();
        case ACCELERATED -> builder.accelerated();
        case CORRELATED -> builder.correlated();
      };
    }
  }

  private Routes() {}

  public static int[] firstCoordinates(int count) {
    return IntStream.range(0, count).toArray();
  }

  public static double[] widen(float[] x) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i]).toArray();
  }

  /** Checks that threads, an executor, populations, bytes and checkpoints change no bit. */
  public static void assertAllAgree(
      Supplier<Snes.Builder> search, Objective.WithTrial f, Path folder) throws IOException {
    Snes plain = search.get().build();
    plain.run(f);
    List<Object> expected = stateOf(plain);

    Snes threaded = search.get().threads(3).build();
    threaded.run(f);
    assertThat(stateOf(threaded)).as("threads").isEqualTo(expected);

    ExecutorService pool = Executors.newFixedThreadPool(2);
    try {
      Snes pooled = search.get().executor(pool).build();
      pooled.run(f);
      assertThat(stateOf(pooled)).as("executor").isEqualTo(expected);
    } finally {
      pool.shutdown();
    }

    Snes remote = search.get().build();
    remote.runPopulations(population -> evaluateElsewhere(population, f));
    assertThat(stateOf(remote)).as("bytes").isEqualTo(expected);

    Path file = folder.resolve("search.snes");
    Snes broken = search.get().listener(progress -> progress.generation() % 37 != 0).build();
    while (broken.run(f).stopReason() == StopReason.CANCELLED) {
      broken.save(file);
      broken = Snes.resuming(file).listener(progress -> progress.generation() % 37 != 0).build();
    }
    assertThat(stateOf(broken)).as("checkpoints").isEqualTo(expected);
  }

  /** The ask/tell counterpart of {@code run}. */
  public static Result loop(Snes snes, Objective.WithTrial f) {
    while (snes.stopReason().isEmpty()) {
      Population population = snes.ask();
      double[] values = new double[population.size()];
      Arrays.setAll(values, k -> f.evaluate(population.candidate(k), population.trial(k)));
      snes.tell(values);
    }
    return snes.result();
  }

  private static double[] evaluateElsewhere(Population population, Objective.WithTrial f) {
    Population copy = Population.fromBytes(population.toBytes());
    double[] values = new double[copy.size()];
    for (int k = 0; k < values.length; k++) {
      Trial trial = copy.trial(k);
      values[k] = f.evaluate(copy.candidate(k), trial);
      population.trial(k).merge(trial.toBytes());
    }
    return values;
  }
}
