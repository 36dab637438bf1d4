package io.snes.kernel;

/** Uniform random numbers, a pure function of a seed, a purpose and a generation. */
public final class UniformStream {
  private final long key;
  private long drawn;

  /** The salt sets one purpose's numbers apart from all others of the same seed. */
  public UniformStream(long seed, long salt, long generation) {
    this.key = NormalStream.splitMix(NormalStream.splitMix(seed ^ salt, 0), generation);
  }

  /** Returns a number from 0 up to, but not including, 1. */
  public double next() {
    return (NormalStream.splitMix(key, drawn++) >>> 11) * 0x1p-53;
  }

  /** Returns a whole number from 0 up to, but not including, a limit. */
  public int below(int limit) {
    return (int) (next() * limit);
  }
}
