package io.snes.distribution;

import static io.snes.kernel.Noise.BLOCK;

import io.snes.kernel.Kernel;
import io.snes.kernel.Noise;
import org.jspecify.annotations.Nullable;

/**
 * One block's noise for one generation. It is either kept, or drawn again at each use; the bits are
 * the same. The sweep goes through it in tiles of a few rows that fit the L1 cache.
 */
final class NoiseBlock {
  static final int RUNS_PER_TILE = 4;

  final int index;

  /** The block's first coordinate. */
  final int from;

  /** The block's number of coordinates. */
  final int width;

  private final long seed;
  private final int size;
  private final int rowsPerRun;
  private final int rowsPerTile;

  // Where the kept rows are.
  private float @Nullable [] kept;
  private int keptAt;
  private int pitch;
  private int gapAfterTile;

  private NoiseBlock(long seed, int size, int index, int width) {
    this.seed = seed;
    this.size = size;
    this.index = index;
    this.from = index * BLOCK;
    this.width = width;
    this.rowsPerRun = Noise.rowsPerRun(width);
    this.rowsPerTile = RUNS_PER_TILE * rowsPerRun;
    this.pitch = width;
  }

  /** Returns the number of blocks that d coordinates take. */
  static int count(int d) {
    return (d - 1) / BLOCK + 1;
  }

  /** Cuts d coordinates into blocks, of which as many keep their noise as fit in the bytes. */
  static NoiseBlock[] cover(int d, int size, long seed, long bytes) {
    long affordable = Math.min(bytes, Integer.MAX_VALUE) / Float.BYTES / size;
    // Whole blocks share one array, in which a candidate's rows are in a line for the prefetcher.
    int shared = (int) Math.min(d, affordable) / BLOCK * BLOCK;
    float[] sharedRows = new float[size * shared + Noise.GROUP];
    NoiseBlock[] blocks = new NoiseBlock[count(d)];
    for (int b = 0; b < blocks.length; b++) {
      NoiseBlock block = new NoiseBlock(seed, size, b, Math.min(BLOCK, d - b * BLOCK));
      if (block.from < shared) {
        block.kept = sharedRows;
        block.keptAt = block.from;
        block.pitch = shared;
      } else if (d <= affordable) {
        // Drawing a tile of a narrow block runs over its end, and must spare the next tile.
        block.gapAfterTile = Noise.GROUP;
        block.kept = new float[block.at(size) + Noise.GROUP];
      }
      blocks[b] = block;
    }
    return blocks;
  }

  /** Draws a generation's noise, if it is kept. */
  void draw(Kernel kernel, long generation) {
    Scratch scratch = Scratch.get();
    for (int k = 0; kept != null && k < size; k += rowsPerTile) {
      drawRows(kernel, generation, k, Math.min(rowsPerTile, size - k), kept, at(k), scratch);
    }
  }

  /** Forms this block of candidate k. */
  void sample(
      Kernel kernel, long generation, int k, double[] mean, double[] sigma, double[] z, int zAt) {
    if (kept != null) {
      kernel.sample(mean, sigma, from, width, kept, at(k), z, zAt);
    } else {
      Scratch scratch = Scratch.get();
      int row = k % rowsPerRun;
      drawRows(kernel, generation, k - row, row + 1, scratch.tile, 0, scratch);
      kernel.sample(mean, sigma, from, width, scratch.tile, row * width, z, zAt);
    }
  }

  /**
   * Adds a generation's weighted sums to those in the scratch. Each kept tile then takes the next
   * generation's noise, while it is still in the cache.
   */
  void accumulateAndAdvance(Kernel kernel, long generation, double[] utilities, Scratch scratch) {
    float[] s = kept != null ? kept : scratch.tile;
    for (int k = 0, rows; k < size; k += rows) {
      rows = Math.min(rowsPerTile, size - k);
      int sAt = kept != null ? at(k) : 0;
      if (kept == null) {
        drawRows(kernel, generation, k, rows, s, sAt, scratch);
      }
      kernel.accumulate(s, sAt, pitch, width, rows, utilities, k, scratch.gMean, scratch.gSigma);
      if (kept != null) {
        drawRows(kernel, generation + 1, k, rows, s, sAt, scratch);
      }
    }
  }

  /** Returns where candidate k's row is kept. */
  private int at(int k) {
    int tile = k < rowsPerTile ? 0 : k / rowsPerTile; // Spares small problems a division.
    return keptAt + k * pitch + tile * gapAfterTile;
  }

  /** Draws rows from the start of a run on. The next run overwrites what one draws in excess. */
  private void drawRows(
      Kernel kernel, long generation, int first, int rows, float[] s, int sAt, Scratch scratch) {
    for (int row = 0, run = first / rowsPerRun; row < rows; row += rowsPerRun, run++) {
      int count = Noise.wholeGroups(Math.min(rowsPerRun, rows - row) * width);
      Noise.seed(seed, generation, index, run, scratch.state);
      kernel.bits(scratch.state, scratch.words, count);
      kernel.normals(scratch.words, count, s, sAt + row * pitch);
    }
  }
}
