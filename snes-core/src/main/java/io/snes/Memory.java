package io.snes;

/** What a search needs of the heap, and what it may use on top to save time. */
final class Memory {
  /** Arrays of d doubles in any search: start, mean, sigma, best, and a candidate. */
  static final int PLAIN_ARRAYS = 5;

  private static final long MAX_NOISE_BYTES = 256L << 20;

  private Memory() {}

  static long needed(Setup setup, int populationSize, int threads) {
    int arrays =
        PLAIN_ARRAYS
            + Math.min(threads, populationSize)
            - 1
            + (setup.sigma.length > 1 ? 1 : 0)
            + (setup.accelerated ? 1 : 0);
    return (long) arrays * Double.BYTES * setup.dimension()
        + (setup.lower != null ? (long) Walls.BYTES * setup.dimension() : 0)
        + (long) Ranking.BYTES_PER_CANDIDATE * populationSize;
  }

  /** Keeping noise saves drawing it twice, but most of the heap is left to the user. */
  static long forNoise(long needed) {
    long spare = Runtime.getRuntime().maxMemory() - 2 * needed;
    return Math.min(MAX_NOISE_BYTES, Math.max(0, spare / 8));
  }
}
