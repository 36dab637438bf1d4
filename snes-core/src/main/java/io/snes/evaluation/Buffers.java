package io.snes.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The arrays, of type B, in which an objective gets its candidates. Each worker has one, or a bunch
 * where those are quicker to fill together.
 */
public final class Buffers<B> {
  /**
   * Workers that share a generation form some candidates in vain. Up to this many samples, it is
   * shared only if the objective takes far longer than that.
   */
  private static final int FEW_SAMPLES = 30_000;

  private interface Copier<T> {
    void copy(Batch batch, int k, T into);
  }

  /** One worker's arrays. */
  private final class WorkerBuffers {
    private final B[] arrays;

    /** The pass and the first candidate of the bunch that are in the arrays. */
    private long filledIn = -1;

    private int first;

    WorkerBuffers(B[] arrays) {
      this.arrays = arrays;
    }

    B form(Batch batch, int k) {
      if (k >= bunchesEnd) {
        filledIn = -1;
        copyOne.copy(batch, k, arrays[0]);
        return arrays[0];
      }
      if (filledIn != pass || k < first || k >= first + arrays.length) {
        filledIn = pass;
        first = k - k % arrays.length;
        copyBunch.copy(batch, first, arrays);
      }
      return arrays[k - first];
    }

    int size() {
      return arrays.length;
    }
  }

  private final BiFunction<Integer, Integer, B[]> newArrays;
  private final Copier<B> copyOne;
  private final Copier<B[]> copyBunch;

  /** By worker, who alone touches its own. */
  private final List<@Nullable WorkerBuffers> byWorker = new ArrayList<>();

  private long pass;

  private int bunchSize;

  /** Candidates below this are formed in bunches. */
  private int bunchesEnd;

  private Buffers(
      BiFunction<Integer, Integer, B[]> newArrays, Copier<B> copyOne, Copier<B[]> copyBunch) {
    this.newArrays = newArrays;
    this.copyOne = copyOne;
    this.copyBunch = copyBunch;
  }

  public static Buffers<double[]> ofDoubles() {
    return new Buffers<>((n, d) -> new double[n][d], Batch::copyTo, Batch::copyBunchTo);
  }

  public static Buffers<float[]> ofFloats() {
    return new Buffers<>((n, d) -> new float[n][d], Batch::copyTo, Batch::copyBunchTo);
  }

  /** Returns buffers of the same type, for another thread. */
  public Buffers<B> another() {
    return new Buffers<>(newArrays, copyOne, copyBunch);
  }

  /** Begins a pass over a population, which asks for no candidate twice. */
  public void begin(Batch batch, int workers) {
    while (byWorker.size() < workers) {
      byWorker.add(null);
    }
    int size = batch.size();
    boolean few = (long) size * batch.dimension() <= FEW_SAMPLES;
    bunchSize = workers == 1 || few ? batch.bunchSize() : 1;
    bunchesEnd = bunchSize > 1 ? size - size % bunchSize : 0;
    pass++;
  }

  /** Returns candidate k, in an array that is the worker's until it asks again. */
  public B form(Batch batch, int worker, int k) {
    WorkerBuffers own = byWorker.get(worker);
    if (own == null || (bunchSize > 1 && own.size() != bunchSize)) {
      own = new WorkerBuffers(newArrays.apply(bunchSize, batch.dimension()));
      byWorker.set(worker, own);
    }
    return own.form(batch, k);
  }
}
