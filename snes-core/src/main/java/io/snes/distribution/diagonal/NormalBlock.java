package io.snes.distribution.diagonal;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * One block's normals for one generation. They are either kept, or drawn again at each use; the
 * bits are the same. The sweep goes through them in tiles of a few rows that fit the L1 cache.
 */
final class NormalBlock {
  final int index;

  /** The block's first coordinate. */
  final int from;

  /** The block's number of coordinates. */
  final int width;

  private final NormalStream stream;
  private final int size;

  /** The rows, end to end. */
  private final float @Nullable [] kept;

  private NormalBlock(NormalStream stream, int size, int index, int width, boolean keep) {
    this.stream = stream;
    this.size = size;
    this.index = index;
    this.from = index * BLOCK;
    this.width = width;
    this.kept = keep ? new float[size * width + NormalStream.GROUP] : null;
  }

  /**
   * Cuts d coordinates into blocks, which keep their normals if that pays and fits in the bytes.
   */
  static NormalBlock[] cover(int d, int size, long seed, long bytes, boolean keepingPays) {
    long affordable = Math.min(bytes, Integer.MAX_VALUE) / Float.BYTES / size;
    boolean keepAll = d <= affordable && keepingPays;
    NormalStream stream = new NormalStream(seed, d);
    NormalBlock[] blocks = new NormalBlock[NormalStream.blocks(d)];
    for (int b = 0; b < blocks.length; b++) {
      int width = Math.min(BLOCK, d - b * BLOCK);
      // To draw a narrow row again takes one or two whole runs.
      boolean keep = keepAll || (width < BLOCK && width <= affordable);
      blocks[b] = new NormalBlock(stream, size, b, width, keep);
    }
    return blocks;
  }

  /** Draws a generation's normals, if they are kept. */
  void draw(Kernel kernel, long generation) {
    if (kept != null) {
      drawRuns(kernel, generation, 0, runsUpTo(size), kept, 0, Scratch.get());
    }
  }

  /**
   * Sums a generation's gradients into the scratch. Kept normals that have been summed are replaced
   * by the next generation's, while they are still in the cache.
   */
  void accumulateAndAdvance(Kernel kernel, long generation, Gradients gradients, Scratch scratch) {
    int rowsPerTile = Math.min(Gradients.SPAN, Integer.highestOneBit(Scratch.TILE / width));
    int advanced = 0;
    for (int k = 0, rows; k < size; k += rows) {
      rows = Math.min(rowsPerTile, size - k);
      float[] s = rows(kernel, generation, k, rows);
      gradients.add(kernel, s, at(k), width, k, rows, scratch);
      if (kept != null) {
        int spent = k + rows == size ? runsUpTo(size) : runOf(k + rows);
        drawRuns(kernel, generation + 1, advanced, spent, s, advanced * BLOCK, scratch);
        advanced = spent;
      }
    }
  }

  /**
   * Returns the array in which up to a tile of rows, from candidate k's on, begin {@link #at} k.
   */
  float[] rows(Kernel kernel, long generation, int k, int count) {
    if (kept != null) {
      return kept;
    }
    Scratch scratch = Scratch.get();
    drawRuns(kernel, generation, runOf(k), runsUpTo(k + count), scratch.tile, 0, scratch);
    return scratch.tile;
  }

  /** Returns where candidate k's row begins in the array that {@link #rows} gives. */
  int at(int k) {
    return kept != null ? k * width : (int) ((long) k * width % BLOCK);
  }

  /** Returns the run in which candidate k's row begins. */
  private int runOf(int k) {
    return (int) ((long) k * width / BLOCK);
  }

  /** Returns the number of runs that the rows before candidate k's reach into. */
  private int runsUpTo(int k) {
    return (int) (((long) k * width + BLOCK - 1) / BLOCK);
  }

  private void drawRuns(
      Kernel kernel, long generation, int first, int end, float[] s, int sAt, Scratch scratch) {
    for (int run = first; run < end; run++) {
      long left = (long) size * width - (long) run * BLOCK;
      int count = NormalStream.wholeGroups((int) Math.min(BLOCK, left));
      long key = stream.key(generation, index, run);
      kernel.normals(key, count, s, sAt + (run - first) * BLOCK, scratch);
    }
  }
}
