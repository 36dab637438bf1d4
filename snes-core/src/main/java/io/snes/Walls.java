package io.snes;

import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import java.util.Arrays;

/**
 * Keeps candidates in a box, a block at a time. In most generations few coordinates can come near a
 * bound, so it lists those and spares the others. That changes no bit.
 */
final class Walls {
  /** With more than one coordinate in this many within reach, folding them all is quicker. */
  private static final int SPARSENESS = 4;

  /** Per coordinate: the box's three arrays, and a share of a list. */
  static final int BYTES = 3 * Double.BYTES + (3 * Double.BYTES + Integer.BYTES) / SPARSENESS;

  private static final int UNLISTED = -1;

  final Box box;

  /** By block: the length of its list, or {@link #UNLISTED}. */
  private final int[] counts;

  /** Every block's list of its coordinates within reach, as offsets into it. */
  private final int[] offsets;

  /** The bounds of the listed coordinates, side by side for the kernel. */
  private final Box listed;

  Walls(Box box) {
    int d = box.lower.length;
    int room = d / SPARSENESS;
    this.box = box;
    this.counts = new int[NoiseBlock.count(d)];
    this.offsets = new int[room];
    this.listed = new Box(new double[room], new double[room], new double[room]);
    Arrays.fill(counts, UNLISTED);
  }

  /** Confines a block whose mean and sigma have changed, and lists what is now within reach. */
  void confine(NoiseBlock block, Moments moments) {
    int at = listAt(block);
    int end = at + block.width / SPARSENESS;
    boolean fits = true;
    for (int i = block.from; i < block.from + block.width; i++) {
      if (fits && box.isOutOfReach(i, moments.mean[i], moments.sigma[i])) {
        continue;
      }
      moments.confine(box, i);
      fits = at < end;
      if (fits) {
        offsets[at] = i - block.from;
        listed.lower[at] = box.lower[i];
        listed.upper[at] = box.upper[i];
        listed.margin[at++] = box.margin[i];
      }
    }
    counts[block.index] = fits ? at - listAt(block) : UNLISTED;
  }

  /** Folds a block of a sample into the box, in place. */
  void fold(Kernel kernel, NoiseBlock block, double[] z, int zAt) {
    int count = counts[block.index];
    if (count == UNLISTED) {
      kernel.fold(box, block.from, block.width, z, zAt);
    } else if (count > 0) {
      double[] gathered = Scratch.get().gathered;
      int at = listAt(block);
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
  void keepInside(NoiseBlock block, float[] floats) {
    int count = counts[block.index];
    for (int j = 0; j < (count == UNLISTED ? block.width : count); j++) {
      int i = block.from + (count == UNLISTED ? j : offsets[listAt(block) + j]);
      floats[i] = box.keepInside(i, floats[i]);
    }
  }

  private static int listAt(NoiseBlock block) {
    return block.from / SPARSENESS;
  }
}
