package io.snes;

import io.snes.evaluation.Scores;
import io.snes.evaluation.Workers;
import io.snes.input.Checks;
import java.util.Objects;
import java.util.function.Function;

/** Feeds a population to each kind of objective. */
final class Evaluators {
  /** Fills in a population's scores. */
  interface Evaluator {
    void evaluate(Population population, Workers crew);

    /** Says whether it leaves out candidates whose call has finished. */
    default boolean callsSingly() {
      return false;
    }

    /** Returns the memory that each candidate takes here. */
    default long bytesPerCandidate() {
      return 0;
    }
  }

  private Evaluators() {}

  static Evaluator of(Objective objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(Buffers.ofDoubles(), (x, population, k) -> objective.evaluate(x));
  }

  static Evaluator ofFloats(FloatObjective objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(Buffers.ofFloats(), (x, population, k) -> objective.evaluate(x));
  }

  static Evaluator of(Objective.WithTrial objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(
        Buffers.ofDoubles(), (x, population, k) -> objective.evaluate(x, population.trial(k)));
  }

  static Evaluator ofFloats(FloatObjective.WithTrial objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(
        Buffers.ofFloats(), (x, population, k) -> objective.evaluate(x, population.trial(k)));
  }

  static Evaluator ofBatches(BatchObjective.WithTrials objective, int size, int d) {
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
    interface Call<B> {
      double evaluate(B x, Population population, int k);
    }

    private final Buffers<B> buffers;
    private final Call<B> call;

    OneByOne(Buffers<B> buffers, Call<B> call) {
      this.buffers = buffers;
      this.call = call;
    }

    @Override
    public void evaluate(Population population, Workers crew) {
      Scores scores = population.scores();
      buffers.begin(population, crew.workers(scores.size()));
      crew.evaluate(
          scores.size(),
          (worker, k) -> {
            if (!scores.isFinished(k)) {
              B x = buffers.form(population, worker, k);
              scores.beginCall(k);
              scores.finishCall(k, call.evaluate(x, population, k));
            }
          });
    }

    @Override
    public boolean callsSingly() {
      return true;
    }
  }

  /** Calls the objective once per generation, with all candidates in one array. */
  private static final class Batches implements Evaluator {
    private final BatchObjective.WithTrials objective;
    private final int d;
    private double[] candidates = {};

    Batches(BatchObjective.WithTrials objective, int size, int d) {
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
    public void evaluate(Population population, Workers crew) {
      int size = population.size();
      if (size > 1 && candidates.length != (long) size * d) {
        resize(size);
      }
      double[] batch = size > 1 ? candidates : new double[d];
      population.candidates().copyRangeTo(0, size, batch, crew.team());
      double[] fitness = new double[size];
      for (int k = 0; k < size; k++) {
        fitness[k] = Double.NaN;
        population.scores().beginCall(k);
      }
      // If this throws, its values are dropped: they may be partial sums.
      objective.evaluate(batch, fitness, population::trial);
      population.scores().setAll(fitness);
    }

    @Override
    public long bytesPerCandidate() {
      return (long) Double.BYTES * d;
    }
  }
}
