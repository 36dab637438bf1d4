package io.snes;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The arrays, of type B, in which an objective is lent its candidates. Each worker has one. A lone
 * worker takes the candidates in order, so it may have four, which are quicker to fill together.
 */
final class Buffers<B> {
  private static final int FOUR = 4;

  private interface Copier<T> {
    void copy(Population population, int k, T into);
  }

  private final IntFunction<B> newBuffer;
  private final IntFunction<B[]> newFour;
  private final Copier<B> copyOne;
  private final Copier<B[]> copyFour;

  private @Nullable Object[] byWorker = new Object[0];
  private B @Nullable [] four;

  /** Candidates below this are formed in fours. */
  private int foursEnd;

  /** The first of the candidates that are in {@link #four}, if any are. */
  private int formed;

  private Buffers(
      IntFunction<B> newBuffer, IntFunction<B[]> newFour, Copier<B> copyOne, Copier<B[]> copyFour) {
    this.newBuffer = newBuffer;
    this.newFour = newFour;
    this.copyOne = copyOne;
    this.copyFour = copyFour;
  }

  static Buffers<double[]> ofDoubles() {
    return new Buffers<>(
        double[]::new, d -> new double[FOUR][d], Population::copyTo, Population::copyFourTo);
  }

  static Buffers<float[]> ofFloats() {
    return new Buffers<>(
        float[]::new, d -> new float[FOUR][d], Population::copyTo, Population::copyFourTo);
  }

  /** Begins a pass over a population, which forms no candidate twice. */
  void begin(Population population, int workers) {
    if (byWorker.length < workers) {
      byWorker = Arrays.copyOf(byWorker, workers);
    }
    boolean inFours = workers == 1 && population.candidates().prefersFours();
    foursEnd = inFours ? population.size() & -FOUR : 0;
    formed = -1;
  }

  /** Returns candidate k, in an array that is the worker's until it asks again. */
  B form(Population population, int worker, int k) {
    if (k >= foursEnd) {
      B x = foursEnd > 0 ? four(population)[0] : single(population, worker);
      copyOne.copy(population, k, x);
      return x;
    }
    if (formed != (k & -FOUR)) {
      formed = k & -FOUR;
      copyFour.copy(population, formed, four(population));
    }
    return four(population)[k % FOUR];
  }

  private B[] four(Population population) {
    if (four == null) {
      four = newFour.apply(population.dimension());
    }
    return four;
  }

  @SuppressWarnings("unchecked") // Only newBuffer fills the array.
  private B single(Population population, int worker) {
    Object buffer = byWorker[worker];
    if (buffer == null) {
      buffer = newBuffer.apply(population.dimension());
      byWorker[worker] = buffer;
    }
    return (B) buffer;
  }
}
