package io.snes.spark;

import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Snes;
import io.snes.Trial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.Function0;

/**
 * Runs a search with its evaluations on Spark.
 *
 * <pre>{@code
 * Snes snes = Snes.minimizing(start).maxGenerations(1000).build();
 * Result result = SparkRunner.on(context).run(snes, x -> f(x));
 * }</pre>
 *
 * <p>Each generation is one Spark job. The driver broadcasts the distribution, the executors form
 * their own candidates from it, and only fitness values and constraints come back. For an objective
 * that depends on its arguments alone, the result is that of {@link Snes#run}, bit for bit.
 *
 * <p>A runner is immutable, and never stops its context.
 */
public final class SparkRunner {
  /** An objective that states constraints or wants a seed, in the form that Spark can send. */
  @FunctionalInterface
  public interface TrialFunction extends Serializable {
    /** As {@link Objective.WithTrial#evaluate}. */
    double call(double[] x, Trial trial) throws Exception;
  }

  private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

  private final JavaSparkContext context;
  private final int maxTasks;

  private SparkRunner(JavaSparkContext context, int maxTasks) {
    this.context = context;
    this.maxTasks = maxTasks;
  }

  /** Returns a runner that gives each candidate a task, so that uneven costs balance out. */
  public static SparkRunner on(JavaSparkContext context) {
    return new SparkRunner(Objects.requireNonNull(context, "context"), Integer.MAX_VALUE);
  }

  /**
   * Returns a runner that splits a generation into at most this many tasks. One per core of the
   * cluster has the least overhead.
   */
  public SparkRunner maxTasks(int tasks) {
    if (tasks < 1) {
      throw new IllegalArgumentException("maxTasks is " + tasks + ", but must be at least 1");
    }
    return new SparkRunner(context, tasks);
  }

  /**
   * Searches until there is a reason to stop, as {@link Snes#run} does. After an exception, the
   * search stands at its last whole generation and can be run again.
   *
   * @param objective sent to each executor once, where its tasks share it; so it must be
   *     serialisable and thread-safe
   * @throws IllegalArgumentException if the objective cannot be serialised
   * @throws IllegalStateException if a generation fails, after Spark's own retries
   * @throws CancellationException on an interrupt, which cancels the Spark job, interrupts its
   *     running tasks and stays set
   */
  public Result run(Snes snes, DoubleFunction<double[]> objective) {
    Objects.requireNonNull(objective, "objective");
    return run(snes, (x, trial) -> objective.call(x));
  }

  /** As {@link #run(Snes, DoubleFunction)}, with each candidate's trial. */
  public Result run(Snes snes, TrialFunction objective) {
    Objects.requireNonNull(objective, "objective");
    return runWith(snes, () -> objective);
  }

  /**
   * As {@link #run(Snes, DoubleFunction)}, for an objective that is costly to build or cannot be
   * serialised.
   *
   * @param setup serialisable; each executor calls it once per run, and its tasks share the result
   */
  public Result runWithSetup(Snes snes, Function0<? extends Objective> setup) {
    Objects.requireNonNull(setup, "setup");
    return runWith(
        snes,
        () -> {
          Objective objective = setup.call();
          return (x, trial) -> objective.evaluate(x);
        });
  }

  /** As {@link #runWithSetup}, with each candidate's trial. */
  public Result runTrialsWithSetup(Snes snes, Function0<? extends Objective.WithTrial> setup) {
    Objects.requireNonNull(setup, "setup");
    return runWith(snes, () -> setup.call()::evaluate);
  }

  private Result runWith(Snes snes, Function0<TrialFunction> setup) {
    Objects.requireNonNull(snes, "snes");
    try (var objective =
        new PerExecutor<>(context, Closures.toBytes(setup), Closures::<TrialFunction>call)) {
      return snes.runPopulations(population -> evaluate(population, objective));
    }
  }

  private double[] evaluate(Population population, PerExecutor<TrialFunction> objective) {
    List<Integer> indices = IntStream.range(0, population.size()).boxed().toList();
    try (var candidates = new PerExecutor<>(context, population.toBytes(), Population::fromBytes)) {
      Future<List<byte[]>> job =
          submit(
              context
                  .parallelize(indices, Math.min(maxTasks, indices.size()))
                  .map(k -> report(objective.get(), candidates.get(), k)));
      try {
        return receive(job.get(), population);
      } catch (InterruptedException e) {
        job.cancel(true); // A plain collect would leave the job running.
        throw e;
      }
    } catch (InterruptedException e) {
      // Spark's other calls throw this too, undeclared.
      Thread.currentThread().interrupt();
      CancellationException cancelled = new CancellationException("the search was interrupted");
      cancelled.initCause(e);
      throw cancelled;
    } catch (ExecutionException e) {
      throw failure(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  /** Evaluates a candidate on an executor. Plain bytes need no class registered with Kryo. */
  private static byte[] report(TrialFunction objective, Population population, int k)
      throws Exception {
    Trial trial = population.trial(k);
    double fitness = objective.call(population.candidate(k), trial);
    byte[] stated = trial.toBytes();
    return ByteBuffer.allocate(Double.BYTES + stated.length).putDouble(fitness).put(stated).array();
  }

  /** Hands the executors' reports to the driver's trials, and returns their fitness. */
  private static double[] receive(List<byte[]> reports, Population population) {
    double[] fitness = new double[reports.size()];
    for (int k = 0; k < fitness.length; k++) {
      byte[] report = reports.get(k);
      fitness[k] = ByteBuffer.wrap(report).getDouble();
      population.trial(k).merge(Arrays.copyOfRange(report, Double.BYTES, report.length));
    }
    return fitness;
  }

  /** Starts a job whose tasks are interrupted if it is cancelled; by default they would go on. */
  private <T> Future<List<T>> submit(JavaRDD<T> tasks) {
    String callersChoice = context.getLocalProperty(INTERRUPT_ON_CANCEL);
    context.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
    try {
      return tasks.collectAsync();
    } finally {
      context.setLocalProperty(INTERRUPT_ON_CANCEL, callersChoice);
    }
  }

  /** Puts what a task threw on the first line; Spark's report of it runs to many. */
  private static IllegalStateException failure(Throwable report) {
    Throwable cause = Objects.requireNonNullElse(report.getCause(), report);
    return new IllegalStateException(
        "Spark could not evaluate a generation; the search can be run again. The cause: " + cause,
        report);
  }
}
