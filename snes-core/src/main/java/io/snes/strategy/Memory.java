package io.snes.strategy;

import io.snes.ranking.Ranking;
import io.snes.space.Space;

/** What a search needs of the heap, and what it may use on top to save time. */
public final class Memory {
  /** Arrays of d doubles in any search: start, mean, sigma, best, and a candidate. */
  private static final int PLAIN_ARRAYS = 5;

  private static final long MAX_NOISE_BYTES = 256L << 20;

  /** No population grows past this. */
  private static final int MAX_GROWN_SIZE = 1 << 20;

  private Memory() {}

  public static long least(int d) {
    return (long) PLAIN_ARRAYS * Double.BYTES * d;
  }

  public static long needed(Setup setup, int size, int threads) {
    int d = setup.dimension();
    int arrays = PLAIN_ARRAYS - 2 + Math.min(threads, size); // The domain has the start.
    return (long) arrays * Double.BYTES * d
        + setup.domain().bytes()
        + Space.bytes(setup.domain())
        + setup.mode().bytes(d, size)
        + (long) Ranking.BYTES_PER_CANDIDATE * size;
  }

  /** Keeping noise saves drawing it twice, but most of the heap is left to the user. */
  static long forNoise(long needed) {
    return Math.min(MAX_NOISE_BYTES, share(needed));
  }

  /**
   * Says whether a population may grow to a size.
   *
   * @param bytesPerCandidate what evaluating takes, on top of the search's own memory
   */
  static boolean allowsGrowth(Setup setup, long size, long bytesPerCandidate) {
    if (size > MAX_GROWN_SIZE || size * bytesPerCandidate / Double.BYTES > Integer.MAX_VALUE - 8) {
      return false;
    }
    long first = needed(setup, setup.populationSize(), 1);
    return needed(setup, (int) size, 1) - first + size * bytesPerCandidate <= share(first);
  }

  private static long share(long needed) {
    return Math.max(0, Runtime.getRuntime().maxMemory() - 2 * needed) / 8;
  }
}
