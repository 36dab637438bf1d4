package io.snes.bench.quality;

import io.snes.bench.problems.Catalogue;
import io.snes.bench.problems.Creases;
import io.snes.bench.problems.Fits;
import io.snes.bench.problems.Landscape;
import io.snes.bench.problems.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** The tasks of {@link Suite#COUPLED} and {@link Suite#LANDSCAPES}. */
final class Couplings {
  /** Too many variables for the correlated mode to learn every correlation. */
  private static final int LARGE = 256;

  private static final double LANDSCAPE_TARGET = 1e-8;

  private Couplings() {}

  static List<Task> fitsAndCreases() {
    return List.of(
        coupled("epidemic", Fits::epidemic),
        coupled("rosenbrock", seed -> Catalogue.ROSENBROCK.create(10)),
        coupled("line through years", seed -> Fits.lineThroughYears()),
        coupled("one valley", seed -> Creases.valleys(LARGE, 1, seed)),
        coupled("four valleys", seed -> Creases.valleys(LARGE, 4, seed)),
        coupled("one wall", seed -> Creases.walls(LARGE, 1, seed)),
        coupled("four walls", seed -> Creases.walls(LARGE, 4, seed)),
        coupled("ellipsoid", seed -> Catalogue.ELLIPSOID.create(LARGE)));
  }

  private static Task coupled(String name, LongFunction<Problem> problem) {
    int d = problem.apply(1).dimension();
    List<Optimiser> optimisers =
        List.of(Optimiser.ACCELERATED, Optimiser.CORRELATED, Optimiser.FULL_CMA);
    return new Task(name, d, problem, d < LARGE ? 15 : 5, 200_000, optimisers);
  }

  static List<Task> landscapes() {
    List<Task> tasks = new ArrayList<>();
    for (Landscape landscape : Landscape.values()) {
      for (int d : List.of(10, 40)) {
        tasks.add(
            new Task(
                landscape.toString(),
                d,
                seed ->
                    landscape
                        .create(d, seed)
                        .with(search -> search.restarts(20))
                        .withTarget(LANDSCAPE_TARGET),
                d == 10 ? 5 : 3,
                5000L * d,
                List.of(Optimiser.CORRELATED, Optimiser.RESTARTED_CMA)));
      }
    }
    return tasks;
  }
}
