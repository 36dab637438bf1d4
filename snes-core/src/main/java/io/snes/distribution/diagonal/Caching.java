package io.snes.distribution.diagonal;

import io.snes.kernel.Kernel;
import io.snes.kernel.ScalarKernel;

/** How a {@link Sampler} makes the most of the caches. None of these choices changes a bit. */
final class Caching {
  // Noise that outgrows the caches is drawn again sooner than it is fetched: from 9 MB, or 20 MB.
  private static final long NORMALS_FOR_ANY_KERNEL = 9 << 18;
  private static final long NORMALS_FOR_A_SLOW_ONE = 20 << 18;

  // Up to this dimension and size, starting a loop per candidate takes longer than running it.
  private static final int SHORT = 48;
  private static final int FEW = 64;

  // Between these dimensions one candidate fits the caches, and four would crowd each other out.
  private static final int FOUR_FIT = 1 << 18;
  private static final int NONE_FITS = 3 << 18;

  /** The scalar kernel forms a bunch one by one, and gains only once all else comes from memory. */
  private static final int NONE_FITS_FOR_SCALAR = 1 << 21;

  private Caching() {}

  /** Says whether a generation's noise is worth keeping from its sample to its update. */
  static boolean keepsNoise(Kernel kernel, long normals) {
    return normals <= (kernel.outrunsMemory() ? NORMALS_FOR_ANY_KERNEL : NORMALS_FOR_A_SLOW_ONE);
  }

  /**
   * Returns how many candidates to form at once, at most {@code size}, if the further ones may take
   * so many bytes.
   */
  static int bunchSize(Kernel kernel, int d, int size, long bytes) {
    int best = quickestBunch(kernel, d, size);
    return best <= size && (best - 1L) * Double.BYTES * d <= bytes ? best : 1;
  }

  private static int quickestBunch(Kernel kernel, int d, int size) {
    if (d <= SHORT && size <= FEW) {
      return size;
    }
    int noneFits = kernel instanceof ScalarKernel ? NONE_FITS_FOR_SCALAR : NONE_FITS;
    return d <= FOUR_FIT || d >= noneFits ? 4 : 1;
  }
}
