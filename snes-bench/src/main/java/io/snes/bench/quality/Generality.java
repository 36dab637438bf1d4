package io.snes.bench.quality;

import static io.snes.bench.problems.Catalogue.ELLIPSOID;
import static io.snes.bench.problems.Catalogue.RASTRIGIN;
import static io.snes.bench.problems.Catalogue.SPHERE;

import io.snes.Objective;
import io.snes.Snes;
import io.snes.bench.problems.Functions;
import io.snes.bench.problems.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;

/** The tasks of {@link Suite#GENERALITY}. */
final class Generality {
  private static final List<Integer> SMALL = List.of(2, 10, 100);
  private static final List<Integer> ALL = List.of(2, 10, 100, 1000);
  private static final long BUDGET = 5_000_000;

  private final List<Task> tasks = new ArrayList<>();

  private Generality() {}

  static List<Task> tasks() {
    Generality suite = new Generality();
    suite.addUnimodal();
    suite.addNoisyAndMultimodal();
    return suite.tasks;
  }

  private void addUnimodal() {
    add("shifted ellipsoid", ALL, Generality::shiftedEllipsoid);
    add("far start", ALL, d -> Problem.from(1000, d, SPHERE.create(d).objective()));
    add("sigma too small", ALL, d -> ELLIPSOID.create(d).with(search -> search.sigma(1e-3)));
    add("sigma too large", ALL, d -> ELLIPSOID.create(d).with(search -> search.sigma(1e3)));
    add("sum of magnitudes", ALL, d -> Problem.from(1, d, Generality::sum).withTarget(1e-5));
    add("largest magnitude", SMALL, d -> Problem.from(1, d, Generality::max).withTarget(1e-5));
    add("coupled neighbours", ALL, d -> Problem.from(1, d, Generality::coupled));
    add("half the bounds active", ALL, Generality::bounded);
    add("population 200", SMALL, d -> ELLIPSOID.create(d).with(s -> s.populationSize(200)));
    add("population 2,000", SMALL, d -> ELLIPSOID.create(d).with(s -> s.populationSize(2000)));
    // A full descent would take Algorithm 1 several minutes at this size.
    add(
        "sphere, three digits",
        List.of(10_000),
        d -> SPHERE.create(d).with(s -> s.sigma(0.1)).withTarget(d / 1e3));
  }

  private void addNoisyAndMultimodal() {
    addNoisy("relative noise", Problem.TEST_TARGET, (f, noise) -> f * (1 + 0.3 * noise));
    addNoisy("additive noise", 0.03, (f, noise) -> f + 0.02 * noise);
    add(
        "ackley",
        SMALL,
        d -> Problem.from(10, d, Functions::ackley).with(s -> s.sigma(10)).withTarget(1e-5));
    add(
        "rastrigin, 8 restarts",
        List.of(2, 10, 30),
        d -> RASTRIGIN.create(d).with(s -> s.restarts(8)));
  }

  private void add(String name, List<Integer> dimensions, IntFunction<Problem> problem) {
    for (int d : dimensions) {
      int seeds = d < 1000 ? Suite.seeds(d) : 1;
      tasks.add(new Task(name, d, seed -> problem.apply(d), seeds, BUDGET, Suite.ALL_MODES));
    }
  }

  private void addNoisy(String name, double target, DoubleBinaryOperator noise) {
    for (int d : SMALL) {
      tasks.add(
          new Task(
              name,
              d,
              seed ->
                  noisySphere(d, noise, new Random(seed))
                      .with(Snes.Builder::noisy)
                      .withTarget(target),
              Suite.seeds(d),
              500_000,
              Suite.ALL_MODES));
    }
  }

  private static Problem noisySphere(int d, DoubleBinaryOperator noise, Random random) {
    Objective sphere = SPHERE.create(d).objective();
    return Problem.from(
        1, d, x -> noise.applyAsDouble(sphere.evaluate(x), Math.abs(random.nextGaussian())));
  }

  private static Problem shiftedEllipsoid(int d) {
    double[] optimum = new Random(0).doubles(d, -5, 5).toArray();
    Objective ellipsoid = ELLIPSOID.create(d).objective();
    return Problem.from(
        0,
        d,
        x -> {
          double[] offset = new double[d];
          for (int i = 0; i < d; i++) {
            offset[i] = x[i] - optimum[i];
          }
          return ellipsoid.evaluate(offset);
        });
  }

  /** The sphere with every other coordinate held at 1 or above. */
  private static Problem bounded(int d) {
    double[] lower = new double[d];
    Arrays.setAll(lower, i -> i % 2 == 0 ? -3 : 1);
    int minimum = d / 2;
    return Problem.from(2, d, SPHERE.create(d).objective())
        .with(search -> search.bounds(lower, Problem.filled(d, 3)))
        .withTarget(minimum + 1e-6);
  }

  private static double sum(double[] x) {
    double sum = 0;
    for (double xi : x) {
      sum += Math.abs(xi);
    }
    return sum;
  }

  private static double max(double[] x) {
    double max = 0;
    for (double xi : x) {
      max = Math.max(max, Math.abs(xi));
    }
    return max;
  }

  /** A quadratic whose condition number stays below 9, with axes that are not the coordinates. */
  private static double coupled(double[] x) {
    double sum = x[0] * x[0];
    for (int i = 1; i < x.length; i++) {
      double gap = x[i] - x[i - 1];
      sum += x[i] * x[i] + 2 * gap * gap;
    }
    return sum;
  }
}
