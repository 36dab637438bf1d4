package io.snes.descent;

/**
 * Says how the points of a descent are dealt into populations.
 *
 * <p>Usually every population has the search's size, since a caller may have sized its arrays once.
 * An asynchronous search hands points out singly, and waits for the slowest call of each
 * population. So there a population is a whole gradient, and no more than is needed.
 *
 * @param size the size of the search's samples
 * @param flexible whether a population may have another size
 */
public record Batching(int size, boolean flexible) {
  /** A line search shares its population only with a gradient of fewer populations than this. */
  private static final int MAX_SHARED = 3;

  // Of a flexible population.
  private static final int MAX_ON_LINE = 10;
  private static final int SHARED_ON_LINE = 5;
  private static final int MAX_PROBES = 4096;

  /** Returns the size of a population whose points are all on a line. */
  int onLine() {
    return flexible ? Math.min(size, MAX_ON_LINE) : size;
  }

  /**
   * Returns the points that a line search gets beside a gradient of so many probes; may be none.
   */
  int onLineBeside(long probes) {
    if (probes >= (long) MAX_SHARED * size) {
      return 0;
    }
    return flexible ? SHARED_ON_LINE : Math.floorMod(-probes, size);
  }

  /** Returns the probes of a population that has so many points on a line. */
  int probesBeside(int onLine, Differences differences) {
    if (!flexible) {
      return size - onLine;
    }
    int onAxes = differences.missingOnAxes();
    int all = onAxes + differences.missingPairs();
    // Many pairs wait for the axes, which may show that they are not needed.
    return Math.max(1, Math.min(MAX_PROBES, onAxes > 0 && all > MAX_SHARED * size ? onAxes : all));
  }
}
