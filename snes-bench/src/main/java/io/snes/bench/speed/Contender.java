package io.snes.bench.speed;

import io.snes.Backend;
import io.snes.Snes;
import io.snes.hipparchus.SnesOptimizer;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.MaxIter;
import org.hipparchus.optim.SimpleBounds;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.MultivariateOptimizer;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.hipparchus.random.Well19937c;

/** The ways to do a {@link Workload}: our public interfaces, and what they are compared with. */
public enum Contender {
  /** Plain Java. */
  BASELINE,
  /** {@code run} on the default backend. */
  RUN,
  /** {@code run} on the scalar kernel. */
  SCALAR,
  /** {@code ask}, {@code copyTo} and {@code tell}. */
  ASK_TELL,
  /** {@code ask}, {@code candidate} and {@code tell}. */
  NEW_ARRAYS,
  /** {@code run} with {@code accelerated()}. */
  ACCELERATED,
  /** {@code run} in a box that samples seldom come near. */
  LOOSE_BOUNDS,
  /** {@code run} with bounds that begin two sigma away, on both sides of every coordinate. */
  NEAR_BOUNDS,
  /** The same, with bounds that differ from coordinate to coordinate. */
  UNEVEN_BOUNDS,
  /** {@code run} late in a search: sigma is small, and one coordinate in twenty is on a bound. */
  SOME_BOUNDS,
  /** {@code run} with the start and the optimum on a bound in every coordinate. */
  ACTIVE_BOUNDS,
  /** {@code runBatch}. */
  BATCH,
  /** {@code runFloats}. */
  FLOATS,
  /** The Hipparchus adapter, in the classic mode. */
  ADAPTER,
  /** {@code run} with {@code threads(2)}. */
  TWO_THREADS,
  /** Hipparchus's CMA-ES with a full covariance matrix. */
  FULL_CMA_ES,
  /** {@code run} with {@code correlated()}, which only samples. */
  CORRELATED,
  /** The probes of a descent, through ask and tell. */
  PROBES,
  /** {@code askOne} and {@code tell}, with eight trials open. */
  ASK_ONE,
  /** {@code run} with every tenth variable fixed by its bounds. */
  FIXED,
  /** {@code run} with every tenth variable a choice of four options. */
  CHOICES,
  /** {@code run} with one constraint, which is active at the optimum. */
  CONSTRAINED,
  /** {@code run} with integers in the first half of the coordinates. */
  INTEGERS,
  /** {@code run} with every coordinate on a log scale. */
  LOG_SCALE,
  /** {@code run} with {@code noisy()}. */
  NOISY;

  /**
   * Shortens a workload for Hipparchus's optimisers, which end early, and of which CMA-ES is slow.
   */
  Workload share(Workload work) {
    return switch (this) {
      case FULL_CMA_ES -> work.cutTo(work.d() > 100 ? 5 : 50);
      case ADAPTER -> work.cutTo(work.d() > 100 ? work.generations() : 50);
      // The first gradient takes 2d probes.
      case PROBES -> work.cutTo(2 * work.d() / work.size());
      default -> work;
    };
  }

  /** Returns a workload that takes the same paths through the code, and little time. */
  Workload rehearsal(Workload work) {
    if (this == PROBES || this == FULL_CMA_ES) {
      return share(Workload.of(Math.min(work.d(), 101), 0));
    }
    return work.isLarge()
        ? new Workload(Math.min(work.d(), 300_007), Math.min(work.size(), 100), 2)
        : work.cutTo(work.d() > 500 ? 40 : work.generations());
  }

  /** Sets a search up, and returns the part to be timed, which gives a fitness that it reached. */
  DoubleSupplier prepare(Workload work) {
    return switch (this) {
      case BASELINE -> baseline(work);
      case RUN -> run(work, work.builder());
      case SCALAR -> run(work, work.builder().backend(Backend.SCALAR));
      case ACCELERATED -> run(work, work.builder().accelerated());
      case TWO_THREADS -> run(work, work.builder().threads(2));
      case LOOSE_BOUNDS -> run(work, work.builder().bounds(work.filled(-10), work.filled(10)));
      case NEAR_BOUNDS -> run(work, work.builder().bounds(work.filled(-1), work.filled(3)));
      case UNEVEN_BOUNDS -> {
        double[] upper = new double[work.d()];
        Arrays.setAll(upper, i -> 3 + 0.01 * (i % 7));
        yield run(work, work.builder().bounds(work.filled(-1), upper));
      }
      case ACTIVE_BOUNDS -> run(work, work.builder().bounds(work.filled(1), work.filled(10)));
      case SOME_BOUNDS -> {
        double[] lower = new double[work.d()];
        Arrays.setAll(lower, i -> i % 20 == 0 ? 1 : -10);
        yield run(work, work.builder().sigma(0.01).bounds(lower, work.filled(10)));
      }
      case ASK_TELL -> AskAndTell.copying(work);
      case NEW_ARRAYS -> AskAndTell.newArrays(work);
      case BATCH -> batch(work);
      case FLOATS -> {
        Snes snes = work.builder().build();
        yield () -> work.valueOf(snes.runFloats(Sphere::ofFloats));
      }
      case ADAPTER -> hipparchus(work, new SnesOptimizer(1, null, Snes.Builder::classic));
      case FULL_CMA_ES -> cmaEs(work);
      case CORRELATED -> correlatedSampling(work);
      case PROBES -> AskAndTell.probes(work);
      case ASK_ONE -> AskAndTell.singleTrials(work);
      case FIXED -> run(work, boundingATenth(work, 1, 1));
      case CHOICES -> run(work, boundingATenth(work, 0, 3).choices(work.everyTenth()));
      case CONSTRAINED -> constrained(work);
      case INTEGERS ->
          run(work, work.builder().integers(IntStream.range(0, work.d() / 2).toArray()));
      case LOG_SCALE -> run(work, work.builder().logScale(IntStream.range(0, work.d()).toArray()));
      // Its population may grow, so the evaluations are what ends it.
      case NOISY -> run(work, work.builder().noisy().maxEvaluations(work.evaluations()));
    };
  }

  private static DoubleSupplier baseline(Workload work) {
    BaselineSnes snes = new BaselineSnes(work.start(), work.size());
    return () -> snes.run(Sphere::of, work.generations());
  }

  private static DoubleSupplier run(Workload work, Snes.Builder builder) {
    Snes snes = builder.build();
    return () -> work.valueOf(snes.run(x -> Sphere.of(x)));
  }

  private static DoubleSupplier constrained(Workload work) {
    Snes snes = work.builder().build();
    return () ->
        work.valueOf(
            snes.run(
                (x, trial) -> {
                  trial.requireAtLeast(x[0], 1);
                  return Sphere.of(x);
                }));
  }

  private static DoubleSupplier cmaEs(Workload work) {
    Well19937c random = new Well19937c(1);
    return hipparchus(
        work, new CMAESOptimizer(work.generations(), 0, true, 0, 0, random, false, null));
  }

  /** Reading the seed says that the objective may be random, which rules a descent out. */
  private static DoubleSupplier correlatedSampling(Workload work) {
    Snes snes = work.builder().correlated().build();
    return () ->
        work.valueOf(
            snes.run(
                (x, trial) -> {
                  var unused = trial.seed();
                  return Sphere.of(x);
                }));
  }

  /** Bounds every tenth coordinate, and no other. */
  private static Snes.Builder boundingATenth(Workload work, double least, double greatest) {
    double[] lower = work.filled(Double.NEGATIVE_INFINITY);
    double[] upper = work.filled(Double.POSITIVE_INFINITY);
    for (int i : work.everyTenth()) {
      lower[i] = least;
      upper[i] = greatest;
    }
    return work.builder().bounds(lower, upper);
  }

  private static DoubleSupplier batch(Workload work) {
    Snes snes = work.builder().build();
    int d = work.d();
    return () ->
        snes.runBatch(
                (candidates, fitness) -> {
                  for (int k = 0; k < fitness.length; k++) {
                    fitness[k] = Sphere.of(candidates, k * d, d);
                  }
                })
            .value();
  }

  private static DoubleSupplier hipparchus(Workload work, MultivariateOptimizer optimizer) {
    return () -> {
      double value =
          optimizer
              .optimize(
                  new ObjectiveFunction(Sphere::of),
                  GoalType.MINIMIZE,
                  new InitialGuess(work.start()),
                  SimpleBounds.unbounded(work.d()),
                  new MaxEval(work.evaluations()),
                  MaxIter.unlimited(),
                  new CMAESOptimizer.Sigma(work.start()),
                  new CMAESOptimizer.PopulationSize(work.size()))
              .getValue();
      work.checkDone(optimizer.getEvaluations());
      return value;
    };
  }
}
