package io.snes.space;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import java.util.Arrays;

/**
 * Keeps candidates in a box, a block at a time. In most generations few coordinates can come near a
 * bound, so it lists those and spares the others. That changes no bit.
 */
final class Folding {
  /** With more than one coordinate in this many within reach, folding them all is quicker. */
  private static final int SPARSENESS = 4;

  /** Per coordinate: the box's three arrays, and a share of a list. */
  static final int BYTES = 3 * Double.BYTES + (3 * Double.BYTES + Integer.BYTES) / SPARSENESS;

  private static final int UNLISTED = -1;

  private static final ThreadLocal<double[]> GATHERED =
      ThreadLocal.withInitial(() -> new double[BLOCK / SPARSENESS]);

  private final Box box;
  private final boolean floatsCanLeave;

  /** By block: the length of its list, or {@link #UNLISTED}. */
  private final int[] counts;

  /** Every block's list of its coordinates within reach, as offsets into it. */
  private final int[] offsets;

  /** The bounds of the listed coordinates, side by side for the kernel. */
  private final Box listed;

  Folding(Box box) {
    int d = box.lower.length;
    int room = d / SPARSENESS;
    this.box = box;
    this.floatsCanLeave = !box.hasFloatBounds();
    this.counts = new int[(d - 1) / BLOCK + 1];
    this.offsets = new int[room];
    this.listed = Box.ofLength(room);
    Arrays.fill(counts, UNLISTED);
  }

  Box box() {
    return box;
  }

  /** Lists the coordinates of a block whose samples can come near a bound. */
  void noteReach(int from, int width, double[] mean, double[] sigma) {
    counts[from / BLOCK] = listWithinReach(from, width, mean, sigma);
  }

  /** Returns the length of the block's list, or {@link #UNLISTED}. */
  private int listWithinReach(int from, int width, double[] mean, double[] sigma) {
    int first = from / SPARSENESS;
    int count = 0;
    for (int i = from; i < from + width; i++) {
      if (!box.isOutOfReach(i, mean[i], sigma[i])) {
        if (count == width / SPARSENESS) {
          return UNLISTED;
        }
        int at = first + count++;
        offsets[at] = i - from;
        listed.lower[at] = box.lower[i];
        listed.upper[at] = box.upper[i];
        listed.margin[at] = box.margin[i];
      }
    }
    return count;
  }

  /** Folds a block of a sample into the box, in place. */
  void fold(Kernel kernel, int from, int width, double[] z, int zAt) {
    int count = counts[from / BLOCK];
    if (count == UNLISTED) {
      kernel.fold(box, from, width, z, zAt);
    } else if (count > 0) {
      double[] gathered = GATHERED.get();
      int at = from / SPARSENESS;
      for (int j = 0; j < count; j++) {
        gathered[j] = z[zAt + offsets[at + j]];
      }
      kernel.fold(listed, at, count, gathered, 0);
      for (int j = 0; j < count; j++) {
        z[zAt + offsets[at + j]] = gathered[j];
      }
    }
  }

  /** Mends a block of a candidate that rounding to floats may have taken out of the box. */
  void keepInside(int from, int width, float[] floats) {
    int count = counts[from / BLOCK];
    for (int j = 0; floatsCanLeave && j < (count == UNLISTED ? width : count); j++) {
      int i = from + (count == UNLISTED ? j : offsets[from / SPARSENESS + j]);
      floats[i] = box.keepInside(i, floats[i]);
    }
  }
}
