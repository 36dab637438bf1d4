package io.snes.engine.state;

import io.snes.distribution.Mode;
import io.snes.distribution.categorical.Categorical;
import io.snes.input.Checks;
import io.snes.space.Space;

/**
 * What a search needs of the heap, and what it may use on top to save time. The size of the heap
 * never decides a step of the search, only whether the step can be taken.
 */
public final class Memory {
  /** Arrays of d doubles in any search: start, mean, sigma, best, and a candidate. */
  private static final int PLAIN_ARRAYS = 5;

  /** The ranking, the utilities and the scores of one candidate. */
  private static final int BYTES_PER_CANDIDATE = 14 * Double.BYTES;

  /** An excess and a width, in an array that may be half empty, and the ranker's copy. */
  private static final int BYTES_PER_CONSTRAINT = 5 * Double.BYTES;

  private static final long MAX_CACHE_BYTES = 256L << 20;

  // No population grows past this size, or by more than this memory.
  private static final int MAX_GROWN_SIZE = 1 << 20;
  private static final long MAX_GROWTH_BYTES = 128L << 20;

  private static final int PAGE_BYTES = 1 << 16;

  private Memory() {}

  /** Returns the memory that any search of d variables needs. */
  public static long least(int d) {
    return (long) PLAIN_ARRAYS * Double.BYTES * d;
  }

  /** Returns the memory of a search in a mode, with so many candidates, constraints and threads. */
  public static long needed(Setup setup, Mode mode, int size, int constraints, int threads) {
    int d = setup.dimension();
    long arrays = PLAIN_ARRAYS - 2L + Math.min(threads, size); // The domain has the start.
    return arrays * Double.BYTES * d
        + setup.domain().bytes()
        + Space.bytes(setup.domain())
        + Categorical.bytes(setup.domain(), size)
        + Challengers.bytes(setup.domain())
        + mode.bytes(d, size)
        + (BYTES_PER_CANDIDATE + (long) BYTES_PER_CONSTRAINT * constraints) * size;
  }

  /** Returns the memory for keeping normals, not to draw them twice. Most is left to the user. */
  static long forCaches(long needed) {
    long share = Math.min(Math.max(0, heap() - 2 * needed) / 8, surelyFree() / 4);
    return Math.min(MAX_CACHE_BYTES, share);
  }

  /** Returns the most that a batch of candidates should take, beside a search of so many bytes. */
  public static long forBatch(long needed) {
    return Math.max(0, heap() - needed) / 2;
  }

  /** Says whether so many more bytes fit in the heap now. */
  public static boolean hasRoomFor(long bytes) {
    return bytes <= surelyFree() / 2 || canAllocate(bytes);
  }

  private static long surelyFree() {
    Runtime runtime = Runtime.getRuntime();
    return heap() - runtime.totalMemory() + runtime.freeMemory();
  }

  /** Says whether a population may grow to a size. That follows from the problem alone. */
  static boolean allowsGrowth(Setup setup, long size, int constraints) {
    long first = needed(setup, setup.mode(), setup.populationSize(), constraints, 1);
    return size <= MAX_GROWN_SIZE
        && needed(setup, setup.mode(), (int) size, constraints, 1) - first <= MAX_GROWTH_BYTES;
  }

  /**
   * Makes sure that the heap has room for so many more bytes. Running out in the middle of an
   * update would leave the search half changed.
   *
   * @throws IllegalStateException if it has not
   */
  public static void reserve(long bytes, String step) {
    if (!hasRoomFor(bytes)) {
      throw new IllegalStateException(
          Checks.shortage(step, bytes)
              + ". The search is whole: result() and save() work, and it can be resumed.");
    }
  }

  /** Tries to allocate so much, since only a collection shows how much of the heap is garbage. */
  private static boolean canAllocate(long bytes) {
    try {
      return bytes < heap() && new byte[(int) (bytes / PAGE_BYTES) + 1][PAGE_BYTES].length > 0;
    } catch (OutOfMemoryError full) {
      return false;
    }
  }

  private static long heap() {
    return Runtime.getRuntime().maxMemory();
  }
}
