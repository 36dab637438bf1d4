package io.snes;

import io.snes.engine.state.Memory;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Buffers;
import io.snes.evaluation.Evaluator;
import io.snes.evaluation.Scores;
import io.snes.evaluation.Workers;
import io.snes.input.Checks;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Feeds a population to each kind of objective. */
final class Evaluators {
  /** The longest array that every JVM can make. */
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private Evaluators() {}

  static Evaluator of(Objective objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(Buffers.ofDoubles(), (x, batch, k, id) -> objective.evaluate(x));
  }

  static Evaluator ofFloats(FloatObjective objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(Buffers.ofFloats(), (x, batch, k, id) -> objective.evaluate(x));
  }

  static Evaluator of(Objective.WithTrial objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(
        Buffers.ofDoubles(), (x, batch, k, id) -> objective.evaluate(x, Trial.only(batch, k, id)));
  }

  static Evaluator ofFloats(FloatObjective.WithTrial objective) {
    Objects.requireNonNull(objective, "objective");
    return new OneByOne<>(
        Buffers.ofFloats(), (x, batch, k, id) -> objective.evaluate(x, Trial.only(batch, k, id)));
  }

  /** Takes what says how much memory a matrix of candidates may use. */
  static Evaluator ofBatches(BatchObjective.WithTrials objective, LongSupplier spareBytes) {
    return new Matrices(Objects.requireNonNull(objective, "objective"), spareBytes);
  }

  static Evaluator ofPopulations(Function<Population, double[]> objective) {
    Objects.requireNonNull(objective, "objective");
    return (batch, workers) -> {
      double[] fitness = objective.apply(new Population(batch));
      Checks.length("fitness", fitness.length, batch.size());
      batch.scores().setAll(fitness);
    };
  }

  /** Calls the objective once per candidate, with a buffer of type B per thread. */
  private static final class OneByOne<B> implements Evaluator.OfCalls {
    interface Call<B> {
      double evaluate(B x, Batch batch, int k, long id);
    }

    private final Buffers<B> buffers;
    private final Call<B> call;

    OneByOne(Buffers<B> buffers, Call<B> call) {
      this.buffers = buffers;
      this.call = call;
    }

    @Override
    public void evaluate(Batch batch, Workers workers) {
      Scores scores = batch.scores();
      buffers.begin(batch, workers.workers(scores.size()));
      workers.evaluate(
          scores.size(),
          (worker, k) -> {
            if (!scores.isFinished(k)) {
              B x = buffers.form(batch, worker, k);
              scores.beginCall(k);
              scores.finishCall(k, call.evaluate(x, batch, k, Trial.NO_ID));
            }
          });
    }

    @Override
    public OneCall forOneThread() {
      Buffers<B> own = buffers.another();
      return (single, id) -> {
        own.begin(single, 1);
        return call.evaluate(own.form(single, 0, 0), single, 0, id);
      };
    }
  }

  /** Calls the objective with a population as one matrix, or in parts if that would not fit. */
  private static final class Matrices implements Evaluator {
    private final BatchObjective.WithTrials objective;
    private final LongSupplier spareBytes;
    private double[] matrix = {};

    /** Lowered whenever a matrix turns out not to fit, as the user's own data share the heap. */
    private long mostValues = MAX_ARRAY_LENGTH;

    Matrices(BatchObjective.WithTrials objective, LongSupplier spareBytes) {
      this.objective = objective;
      this.spareBytes = spareBytes;
    }

    @Override
    public void evaluate(Batch batch, Workers workers) {
      for (int first = 0, count; first < batch.size(); first += count) {
        count = resizeFor(batch.size() - first, batch.dimension());
        evaluatePart(batch, first, count, workers);
      }
    }

    private void evaluatePart(Batch batch, int first, int count, Workers workers) {

      batch.copyRangeTo(first, count, matrix, workers.ownThreads());
      double[] fitness = new double[count];
      for (int k = 0; k < count; k++) {
        fitness[k] = Double.NaN;
        batch.scores().beginCall(first + k);
      }
      // If this throws, its values are dropped: they may be partial sums.
      objective.evaluate(
          matrix, fitness, k -> Trial.further(batch, first + Population.checkIndex(k, count)));
      for (int k = 0; k < count; k++) {
        batch.scores().finishCall(first + k, fitness[k]);
      }
    }

    /** Makes the matrix for the next part of so many candidates, and returns its rows. */
    private int resizeFor(int candidates, int d) {
      while (true) {
        long most = Math.max(1, Math.min(mostValues, spareBytes.getAsLong() / Double.BYTES) / d);
        // Parts of nearly equal sizes, the larger first, need a new matrix at most twice.
        long parts = (candidates - 1) / most + 1;
        int rows = (int) ((candidates - 1) / parts + 1);
        try {
          if (matrix.length != rows * d) {
            matrix = new double[0]; // The old one must not be in the way.
            // A matrix that only just fits would leave the search and the objective nothing.
            long bytes = (long) Double.BYTES * rows * d;
            double[] next = new double[rows * d];
            if (rows > 1 && !Memory.hasRoomFor(bytes / 2)) {
              mostValues = (long) (rows / 2) * d;
              continue;
            }
            matrix = next;
          }
          return rows;
        } catch (OutOfMemoryError full) {
          if (rows == 1) {
            throw Checks.tooLarge("a batch of one candidate", (long) Double.BYTES * d);
          }
          mostValues = (long) (rows / 2) * d;
        }
      }
    }
  }
}
