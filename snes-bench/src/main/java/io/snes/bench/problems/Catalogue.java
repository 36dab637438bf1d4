package io.snes.bench.problems;

import io.snes.examples.Classifier;
import io.snes.examples.LennardJones;
import io.snes.examples.PoleBalancing;
import java.util.Arrays;
import java.util.Locale;

/** The problems that have a name. To add one, add a constant and its case in {@link #create}. */
public enum Catalogue {
  SPHERE(1000, 1),
  ELLIPSOID(1000, 1),
  CIGAR(1000, 1),
  DISCUS(1000, 1),
  ROSENBROCK(10, 2),
  ROTATED_ELLIPSOID(10, 1),
  RASTRIGIN(10, 1),
  POLE_BALANCING(2, 1),
  LENNARD_JONES(13, 2),
  CLASSIFIER(100_000, 1);

  /** Ends the searches that would crawl along a valley for hours. */
  private static final long CRAWLING_BUDGET = 10_000_000;

  private final int defaultSize;
  private final int leastSize;

  Catalogue(int defaultSize, int leastSize) {
    this.defaultSize = defaultSize;
    this.leastSize = leastSize;
  }

  /** Returns the problem whose {@link #toString()} is this name, in either case. */
  public static Catalogue named(String name) {
    for (Catalogue entry : values()) {
      if (entry.toString().equalsIgnoreCase(name)) {
        return entry;
      }
    }
    throw new IllegalArgumentException(
        "problem is '" + name + "', but must be one of " + Arrays.toString(values()));
  }

  /** Returns the size to use if none is given. */
  public int defaultSize() {
    return defaultSize;
  }

  /** Returns the problem with this many variables; or network units, or atoms. */
  public Problem create(int size) {
    if (size < leastSize) {
      throw new IllegalArgumentException(
          "size is " + size + ", but must be at least " + leastSize + " for " + this);
    }
    return switch (this) {
      case SPHERE -> Problem.from(1, size, Functions::sphere);
      case ELLIPSOID -> Problem.from(1, size, Functions.ellipsoid(size));
      case CIGAR -> Problem.from(1, size, Functions.cigar(size));
      case DISCUS -> Problem.from(1, size, Functions.discus(size));
      case ROSENBROCK ->
          Problem.from(0, size, Functions::rosenbrock)
              .with(search -> search.sigma(0.5).maxEvaluations(CRAWLING_BUDGET));
      case ROTATED_ELLIPSOID ->
          Problem.from(1, size, Functions.rotatedEllipsoid(size))
              .with(search -> search.maxEvaluations(CRAWLING_BUDGET));
      case RASTRIGIN -> Problem.from(3, size, Functions::rastrigin).with(search -> search.sigma(2));
      case POLE_BALANCING -> {
        PoleBalancing task = new PoleBalancing(size);
        yield new Problem(task, task.dimension(), PoleBalancing.STEPS, task::search);
      }
      case LENNARD_JONES -> {
        LennardJones cluster = new LennardJones(size);
        yield new Problem(cluster, cluster.dimension(), cluster.target(), cluster::search);
      }
      case CLASSIFIER -> {
        Classifier training = new Classifier(size, 1);
        yield new Problem(training, size, Classifier.TARGET, training::search);
      }
    };
  }

  /** Returns the name on the command line, such as {@code lennard-jones}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
