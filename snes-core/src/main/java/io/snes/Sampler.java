package io.snes;

import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/** Forms the candidates of a generation, each when it is asked for and on any thread. */
final class Sampler {
  final long seed;
  final int size;
  final double[] mean;

  /** Null if the only candidate is the mean itself, as when the start is evaluated. */
  final double @Nullable [] sigma;

  final @Nullable Walls walls;
  final NoiseBlock[] blocks;

  /** It may change between generations; see {@link Kernels}. */
  Kernel kernel = Kernels.SCALAR;

  /** Keeps the noise of as many blocks as {@code noiseBytes} allows, and draws the rest at need. */
  Sampler(
      long seed,
      int size,
      double[] mean,
      double @Nullable [] sigma,
      @Nullable Box box,
      long noiseBytes) {
    this.seed = seed;
    this.size = size;
    this.mean = mean;
    this.sigma = sigma;
    this.walls = box == null ? null : new Walls(box);
    this.blocks = NoiseBlock.cover(mean.length, size, seed, noiseBytes);
  }

  /** Returns the number of coordinates in all candidates together. */
  long samples() {
    return (long) size * mean.length;
  }

  void sample(long generation, int k, double[] z) {
    for (NoiseBlock block : blocks) {
      sampleBlock(generation, k, block, z, block.from);
    }
  }

  void sample(long generation, int k, float[] floats) {
    double[] z = Scratch.get().z;
    for (NoiseBlock block : blocks) {
      sampleBlock(generation, k, block, z, 0);
      kernel.narrow(z, 0, block.width, floats, block.from);
      if (walls != null) {
        walls.keepInside(block, floats);
      }
    }
  }

  void sampleBlock(long generation, int k, NoiseBlock block, double[] z, int zAt) {
    if (sigma == null) {
      System.arraycopy(mean, block.from, z, zAt, block.width);
      return;
    }
    block.sample(kernel, generation, k, mean, sigma, z, zAt);
    if (walls != null) {
      walls.fold(kernel, block, z, zAt);
    }
  }

  /** Rounds a candidate as its {@code float[]} form is rounded. */
  void roundToFloats(double[] z) {
    for (int i = 0; i < z.length; i++) {
      z[i] = walls == null ? (float) z[i] : walls.box.keepInside(i, (float) z[i]);
    }
  }
}
