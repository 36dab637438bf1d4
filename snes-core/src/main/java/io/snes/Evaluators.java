package io.snes;

import io.snes.evaluation.Crew;
import io.snes.evaluation.Scores;
import io.snes.input.Checks;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Feeds a population to each kind of objective. */
final class Evaluators {
  /** Fills in a population's scores. */
  interface Evaluator {
    void evaluate(Population population, Crew crew);

    /** Returns the memory that each candidate takes here. */
    default long bytesPerCandidate() {
      return 0;
    }
  }

  private Evaluators() {}

  static Evaluator of(Objective objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<double[]>(
        double[]::new, Population::copyTo, (x, population, k) -> objective.evaluate(x));
  }

  static Evaluator ofFloats(FloatObjective objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<float[]>(
        float[]::new, Population::copyTo, (x, population, k) -> objective.evaluate(x));
  }

  static Evaluator ofBatches(BatchObjective objective, int size, int d) {
    return new Batches(objective, size, d);
  }

  static Evaluator ofPopulations(Function<Population, double[]> objective) {
    return (population, crew) -> {
      double[] fitness = objective.apply(population);
      Checks.length("fitness", fitness.length, population.size());
      population.scores().setAll(fitness);
    };
  }

  /** Calls the objective once per candidate, with a buffer of type B per thread. */
  private static final class OneByOne<B> implements Evaluator {
    interface Copier<B> {
      void copy(Population population, int k, B into);
    }

    interface Call<B> {
      double evaluate(B x, Population population, int k);
    }

    private final IntFunction<B> newBuffer;
    private final Copier<B> copier;
    private final Call<B> call;
    private @Nullable Object[] buffers = new Object[0];

    OneByOne(IntFunction<B> newBuffer, Copier<B> copier, Call<B> call) {
      this.newBuffer = newBuffer;
      this.copier = copier;
      this.call = call;
    }

    @Override
    public void evaluate(Population population, Crew crew) {
      Scores scores = population.scores();
      int workers = crew.workers(scores.size());
      if (buffers.length < workers) {
        buffers = Arrays.copyOf(buffers, workers);
      }
      crew.evaluate(
          scores.size(),
          (worker, k) -> {
            if (!scores.isFinished(k)) {
              B x = buffer(worker, population);
              copier.copy(population, k, x);
              scores.beginCall(k);
              scores.finishCall(k, call.evaluate(x, population, k));
            }
          });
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
  }

  /** Calls the objective once per generation, with all candidates in one array. */
  private static final class Batches implements Evaluator {
    private final BatchObjective objective;
    private final int d;
    private double[] candidates = {};

    Batches(BatchObjective objective, int size, int d) {
      this.objective = objective;
      this.d = d;
      resize(size); // Refuses a batch that is too large before anything is evaluated.
    }

    private void resize(int size) {
      long length = (long) size * d;
      Checks.require(
          length < Integer.MAX_VALUE - 8,
          "populationSize * dimension",
          length,
          "below 2^31 for a batch");
      candidates =
          Checks.allocate(
              "a batch of " + size + " by " + d,
              length * Double.BYTES,
              () -> new double[(int) length]);
    }

    @Override
    public void evaluate(Population population, Crew crew) {
      int size = population.size();
      if (size > 1 && candidates.length != (long) size * d) {
        resize(size);
      }
      double[] batch = size > 1 ? candidates : new double[d];
      population.candidates().copyAllTo(batch, crew.team());
      double[] fitness = new double[size];
      for (int k = 0; k < size; k++) {
        fitness[k] = Double.NaN;
        population.scores().beginCall(k);
      }
      // If this throws, its values are dropped: they may be partial sums.
      objective.evaluate(batch, fitness);
      population.scores().setAll(fitness);
    }

    @Override
    public long bytesPerCandidate() {
      return (long) Double.BYTES * d;
    }
  }
}
