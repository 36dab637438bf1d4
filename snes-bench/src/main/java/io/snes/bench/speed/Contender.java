package io.snes.bench.speed;

import io.snes.Backend;
import io.snes.Objective;
import io.snes.Population;
import io.snes.Snes;
import io.snes.hipparchus.SnesOptimizer;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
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
  /** Hipparchus's CMA-ES in diagonal mode. */
  CMA_ES,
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
  /** {@code run} late in a search: sigma is small, and one coordinate in twenty is on a bound. */
  SOME_BOUNDS,
  /** {@code run} with the start and the optimum on a bound in every coordinate. */
  ACTIVE_BOUNDS,
  /** {@code runBatch}. */
  BATCH,
  /** {@code runFloats}. */
  FLOATS,
  /** The Hipparchus adapter. */
  ADAPTER,
  /** {@code run} with {@code threads(2)}. */
  TWO_THREADS,
  /** Plain Java, with an objective that is a plain loop. */
  PLAIN_F_BASELINE,
  /** {@code run}, with an objective that is a plain loop. */
  PLAIN_F_RUN;

  /** Shortens a workload for CMA-ES, which is slow, and whose stop rules cannot be turned off. */
  Workload share(Workload work) {
    return this == CMA_ES
        ? new Workload(work.d(), work.size(), Math.min(work.generations(), work.d() > 100 ? 5 : 50))
        : work;
  }

  /** Sets a search up, and returns the part to be timed, which gives a fitness that it reached. */
  DoubleSupplier prepare(Workload work) {
    return switch (this) {
      case BASELINE -> baseline(work, Sphere::of);
      case PLAIN_F_BASELINE -> baseline(work, Sphere::plain);
      case RUN -> run(work.builder(), Sphere::of);
      case PLAIN_F_RUN -> run(work.builder(), Sphere::plain);
      case SCALAR -> run(work.builder().backend(Backend.SCALAR), Sphere::of);
      case ACCELERATED -> run(work.builder().accelerated(), Sphere::of);
      case TWO_THREADS -> run(work.builder().threads(2), Sphere::of);
      case LOOSE_BOUNDS ->
          run(work.builder().bounds(work.filled(-10), work.filled(10)), Sphere::of);
      case NEAR_BOUNDS -> run(work.builder().bounds(work.filled(-1), work.filled(3)), Sphere::of);
      case ACTIVE_BOUNDS -> run(work.builder().bounds(work.filled(1), work.filled(10)), Sphere::of);
      case SOME_BOUNDS -> {
        double[] lower = new double[work.d()];
        Arrays.setAll(lower, i -> i % 20 == 0 ? 1 : -10);
        yield run(work.builder().sigma(0.01).bounds(lower, work.filled(10)), Sphere::of);
      }
      case ASK_TELL -> askTell(work);
      case NEW_ARRAYS -> newArrays(work);
      case BATCH -> batch(work);
      case FLOATS -> {
        Snes snes = work.builder().build();
        yield () -> snes.runFloats(Sphere::ofFloats).value();
      }
      case ADAPTER -> hipparchus(work, new SnesOptimizer(1));
      case CMA_ES ->
          hipparchus(
              work,
              new CMAESOptimizer(
                  work.generations(), 0, true, 1, 0, new Well19937c(1), false, null));
    };
  }

  private static DoubleSupplier baseline(Workload work, Objective objective) {
    BaselineSnes snes = new BaselineSnes(work.start(), work.size());
    return () -> snes.run(objective, work.generations());
  }

  private static DoubleSupplier run(Snes.Builder builder, Objective objective) {
    Snes snes = builder.build();
    return () -> snes.run(objective).value();
  }

  private static DoubleSupplier askTell(Workload work) {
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

  private static DoubleSupplier newArrays(Workload work) {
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
    int evaluations = 1 + work.size() * work.generations();
    return () -> {
      double value =
          optimizer
              .optimize(
                  new ObjectiveFunction(Sphere::of),
                  GoalType.MINIMIZE,
                  new InitialGuess(work.start()),
                  SimpleBounds.unbounded(work.d()),
                  new MaxEval(evaluations),
                  MaxIter.unlimited(),
                  new CMAESOptimizer.Sigma(work.start()),
                  new CMAESOptimizer.PopulationSize(work.size()))
              .getValue();
      if (optimizer.getEvaluations() < evaluations - 1) {
        throw new IllegalStateException("stopped early, so the time per sample would be wrong");
      }
      return value;
    };
  }
}
