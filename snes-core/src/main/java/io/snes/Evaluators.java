package io.snes;

import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Feeds a population to each kind of objective. */
final class Evaluators {
  private Evaluators() {}

  static Run.Evaluator of(Objective objective, Execution execution) {
    return new OneByOne<double[]>(
        execution, double[]::new, Population::copyTo, objective::evaluate);
  }

  static Run.Evaluator ofFloats(FloatObjective objective, Execution execution) {
    return new OneByOne<float[]>(execution, float[]::new, Population::copyTo, objective::evaluate);
  }

  static Run.Evaluator ofBatches(BatchObjective objective, Engine engine) {
    return new Batches(objective, engine);
  }

  static Run.Evaluator ofPopulations(Function<Population, double[]> objective) {
    return new Run.Evaluator() {
      @Override
      public void evaluate(Population population, double[] fitness, Team team) {
        double[] returned = objective.apply(population);
        Checks.length("fitness", returned.length, fitness.length);
        System.arraycopy(returned, 0, fitness, 0, fitness.length);
      }

      @Override
      public int callsBeforeFailure() {
        return 0; // Only the objective knows.
      }
    };
  }

  /** Calls the objective once per candidate, with a buffer of type B per thread. */
  private static final class OneByOne<B> implements Run.Evaluator {
    interface Copier<B> {
      void copy(Population population, int k, B into);
    }

    private final Execution execution;
    private final IntFunction<B> newBuffer;
    private final Copier<B> copier;
    private final ToDoubleFunction<B> objective;
    private @Nullable Object[] buffers = new Object[0];
    private byte[] called = new byte[0];

    OneByOne(
        Execution execution,
        IntFunction<B> newBuffer,
        Copier<B> copier,
        ToDoubleFunction<B> objective) {
      this.execution = execution;
      this.newBuffer = newBuffer;
      this.copier = copier;
      this.objective = objective;
    }

    @Override
    public void evaluate(Population population, double[] fitness, Team team) {
      int size = fitness.length;
      if (called.length != size) {
        called = new byte[size];
        buffers = Arrays.copyOf(buffers, Math.max(size, execution.threads()));
      }
      Arrays.fill(called, (byte) 0);
      Job.Task task =
          (worker, k) -> {
            B x = buffer(worker, population);
            copier.copy(population, k, x);
            called[k] = 1;
            fitness[k] = objective.applyAsDouble(x);
          };
      Executor executor = execution.executor();
      if (executor == null) {
        team.evaluate(size, task);
      } else {
        evaluateOn(executor, size, task);
      }
    }

    private void evaluateOn(Executor executor, int size, Job.Task task) {
      Job job = new Job(size, 1, true, task);
      int submissions = execution.threads() == 1 ? size : Math.min(size, execution.threads());
      try {
        for (int i = 0; i < submissions; i++) {
          executor.execute(job::helpAsGuest);
        }
      } catch (RuntimeException rejection) {
        job.fail(rejection);
      }
      job.finish();
    }

    @SuppressWarnings("unchecked") // Only newBuffer fills the array.
    private B buffer(int worker, Population population) {
      Object buffer = buffers[worker];
      if (buffer == null) {
        buffer = newBuffer.apply(population.dimension());
        buffers[worker] = buffer;
      }
      return (B) buffer;
    }

    @Override
    public int callsBeforeFailure() {
      int calls = 0;
      for (byte one : called) {
        calls += one;
      }
      return calls;
    }
  }

  /** Calls the objective once per generation, with all candidates in one array. */
  private static final class Batches implements Run.Evaluator {
    private final BatchObjective objective;
    private final Engine engine;
    private double[] candidates;
    private int calls;

    Batches(BatchObjective objective, Engine engine) {
      this.objective = objective;
      this.engine = engine;
      // Refuses a batch that is too large before anything is evaluated.
      this.candidates = newBatch(engine.populationSize(), engine.search.setup.dimension());
    }

    private static double[] newBatch(int size, int d) {
      long length = (long) size * d;
      Checks.require(
          length < Integer.MAX_VALUE - 8,
          "populationSize * dimension",
          length,
          "below 2^31 for a batch");
      return Checks.allocate(
          "a batch of " + size + " by " + d, length * Double.BYTES, () -> new double[(int) length]);
    }

    @Override
    public void evaluate(Population population, double[] fitness, Team team) {
      calls = 0;
      int size = fitness.length;
      int d = population.dimension();
      if (size > 1 && candidates.length != (long) size * d) {
        candidates = newBatch(size, d);
      }
      double[] batch = size > 1 ? candidates : new double[d];
      team.compute(
          population.sampler.blocks.length,
          engine.isLarge(),
          (worker, block) -> population.copyBlockOfAllTo(block, batch));
      calls = size;
      try {
        objective.evaluate(batch, fitness);
      } catch (Throwable failure) {
        Arrays.fill(fitness, Double.NaN); // They may be partial sums.
        throw failure;
      }
    }

    @Override
    public int callsBeforeFailure() {
      return calls;
    }
  }
}
