package io.snes.distribution.diagonal;

import io.snes.kernel.Kernel;

/** How a {@link Sampler} makes the most of the caches. None of these choices changes a bit. */
final class Caching {
  // Normals that outgrow the caches are drawn again sooner than fetched: from 9 MB, or 20 MB.
  private static final long NORMALS_FOR_ANY_KERNEL = 9 << 18;
  private static final long NORMALS_FOR_A_SLOW_ONE = 20 << 18;

  // Up to this dimension and size, starting a loop per candidate takes longer than running it.
  // Columns of floats are rounded from doubles, so they give the right bits only up to there.
  private static final int SHORT = FloatMoments.MAX_ROUNDED;
  private static final int FEW = 64;

  // Between these dimensions one candidate fits the caches, and four would crowd each other out.
  private static final int FOUR_FIT = 1 << 18;
  private static final int NONE_FITS = 1 << 21;

  private Caching() {}

  /** Says whether a generation's normals are worth keeping from its sample to its update. */
  static boolean keepsNormals(Kernel kernel, long normals) {
    return normals <= (kernel.outrunsMemory() ? NORMALS_FOR_ANY_KERNEL : NORMALS_FOR_A_SLOW_ONE);
  }

  /** Says whether so many candidates are formed sooner by columns than one after another. */
  static boolean formsByColumns(int d, int count) {
    return d <= SHORT && count <= FEW;
  }

  /**
   * Returns how many candidates to form at once, at most {@code size}, if the further ones may take
   * so many bytes.
   */
  static int bunchSize(int d, int size, long bytes) {
    int best = formsByColumns(d, size) ? size : d <= FOUR_FIT || d >= NONE_FITS ? 4 : 1;
    return best <= size && (best - 1L) * Double.BYTES * d <= bytes ? best : 1;
  }
}
