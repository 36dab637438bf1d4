package io.snes.bench.quality;

import static io.snes.bench.problems.Catalogue.CIGAR;
import static io.snes.bench.problems.Catalogue.DISCUS;
import static io.snes.bench.problems.Catalogue.ELLIPSOID;
import static io.snes.bench.problems.Catalogue.LENNARD_JONES;
import static io.snes.bench.problems.Catalogue.POLE_BALANCING;
import static io.snes.bench.problems.Catalogue.RASTRIGIN;
import static io.snes.bench.problems.Catalogue.ROSENBROCK;
import static io.snes.bench.problems.Catalogue.ROTATED_ELLIPSOID;
import static io.snes.bench.problems.Catalogue.SPHERE;

import io.snes.Objective;
import io.snes.bench.problems.Catalogue;
import io.snes.bench.problems.Problem;
import io.snes.bench.problems.Scalable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.DoubleAdder;

/** The sets of tasks. Their sizes and seeds are chosen to take minutes, not hours. */
enum Suite {
  /** The usual test functions, against CMA-ES. */
  STANDARD,
  /** Fits, valleys and walls, whose variables are tightly coupled. */
  COUPLED,
  /** Turned, rough and rugged functions, with restarts, against CMA-ES with restarts. */
  LANDSCAPES,
  /** Smooth and rough problems of 500 variables, against LM-MA-ES and L-BFGS. */
  LARGE,
  /** Whether the modes hold up away from the usual conditions. */
  GENERALITY,
  /** The paper's experiments. */
  EXAMPLES;

  static final List<Optimiser> BOTH_MODES = List.of(Optimiser.ALGORITHM_1, Optimiser.ACCELERATED);
  static final List<Optimiser> ALL_MODES =
      List.of(Optimiser.ALGORITHM_1, Optimiser.ACCELERATED, Optimiser.CORRELATED);

  private static final List<Optimiser> LARGE_RIVALS =
      List.of(Optimiser.LM_MA_ES, Optimiser.LBFGS, Optimiser.SCALED_LBFGS);

  private static final long MAX_SIMULATED_STEPS = 5_000_000;

  List<Task> tasks() {
    return switch (this) {
      case STANDARD -> standard();
      case COUPLED -> Couplings.fitsAndCreases();
      case LANDSCAPES -> Couplings.landscapes();
      case LARGE -> large();
      case GENERALITY -> Generality.tasks();
      case EXAMPLES -> examples();
    };
  }

  /** Returns the ratio of evaluations that this suite is about. */
  double gain(Row row) {
    return switch (this) {
      case COUPLED -> row.gain(Optimiser.CORRELATED, Optimiser.FULL_CMA);
      case LANDSCAPES -> row.gain(Optimiser.CORRELATED, Optimiser.RESTARTED_CMA);
      case LARGE -> row.gainOverBestRival(Optimiser.CORRELATED, LARGE_RIVALS);
      default -> row.gain(Optimiser.ACCELERATED, Optimiser.ALGORITHM_1);
    };
  }

  /** Returns the number of runs at a dimension. Large searches are slow, and vary little. */
  static int seeds(int d) {
    return d <= 10 ? 15 : d <= 100 ? 5 : d <= 1000 ? 3 : 1;
  }

  private static List<Task> standard() {
    List<Task> tasks = new ArrayList<>();
    for (Catalogue entry : List.of(SPHERE, ELLIPSOID, CIGAR, DISCUS)) {
      for (int d : List.of(10, 30, 100, 1000)) {
        tasks.add(againstCma(entry.toString(), entry.create(d), 2_000_000));
      }
    }
    for (Catalogue entry : List.of(ROSENBROCK, ROTATED_ELLIPSOID, RASTRIGIN)) {
      for (int d : List.of(3, 10, 30)) {
        tasks.add(againstCma(entry.toString(), entry.create(d), 500_000));
      }
    }
    for (int d : List.of(3, 10, 30)) {
      Problem crowded = RASTRIGIN.create(d).with(search -> search.populationSize(40 * d));
      tasks.add(againstCma("rastrigin, population 40 d", crowded, 500_000));
    }
    return tasks;
  }

  private static Task againstCma(String name, Problem problem, long budget) {
    int d = problem.dimension();
    List<Optimiser> all = List.copyOf(EnumSet.range(Optimiser.ALGORITHM_1, Optimiser.FULL_CMA));
    return new Task(name, d, seed -> problem, seeds(d), budget, all);
  }

  private static List<Task> large() {
    int d = 500;
    List<Optimiser> all = new ArrayList<>(List.of(Optimiser.ACCELERATED, Optimiser.CORRELATED));
    all.addAll(LARGE_RIVALS);
    List<Task> tasks = new ArrayList<>();
    for (Scalable problem : Scalable.values()) {
      String name = problem + (problem.isHeldOut() ? ", held out" : "");
      tasks.add(new Task(name, d, seed -> problem.create(d, seed), 1, 1000L * d, all));
    }
    return tasks;
  }

  private static List<Task> examples() {
    List<Task> tasks = new ArrayList<>();
    for (int units : List.of(1, 2, 4, 8)) {
      tasks.add(
          new Task(POLE_BALANCING.toString(), units, seed -> poles(units), 9, 100_000, BOTH_MODES));
    }
    for (int atoms : List.of(7, 13, 19)) {
      tasks.add(
          new Task(
              LENNARD_JONES.toString(),
              atoms,
              seed -> LENNARD_JONES.create(atoms),
              5,
              5_000_000,
              BOTH_MODES));
    }
    return tasks;
  }

  /** A search stuck on a controller that falls late would run for hours, so steps are capped. */
  private static Problem poles(int units) {
    Problem problem = POLE_BALANCING.create(units);
    DoubleAdder simulated = new DoubleAdder();
    Objective counted =
        x -> {
          double steps = problem.objective().evaluate(x);
          simulated.add(steps);
          return steps;
        };
    return new Problem(counted, problem.dimension(), problem.target(), problem.search())
        .with(search -> search.listener(progress -> simulated.sum() < MAX_SIMULATED_STEPS));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
