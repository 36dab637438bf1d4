package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.kernel.Scratch;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;

/** The candidates of a diagonal Gaussian, and the sweep that sums their gradients. */
final class Sampler implements Candidates {
  static final int KIND = 1;

  // Between these dimensions one candidate fits the caches, and four would crowd each other out.
  private static final int FOUR_FIT = 1 << 18;
  private static final int NONE_FITS = 1 << 21;

  /** Moves one block of coordinates along its gradients, which it may overwrite. */
  @FunctionalInterface
  interface BlockUpdate {
    void apply(Kernel kernel, NoiseBlock block, double[] gMean, double[] gSigma);
  }

  private final long seed;
  private final int size;
  private final Moments moments;
  private final NoiseBlock[] blocks;
  private final boolean prefersFours;
  private Kernel kernel = Kernels.SCALAR;

  /** The generation whose candidates are formed. */
  private long generation = -1;

  /** Spends at most {@code noiseBytes} on keeping noise, and draws the rest at need. */
  Sampler(long seed, int size, Moments moments, long noiseBytes) {
    this.seed = seed;
    this.size = size;
    this.moments = moments;
    int d = moments.dimension();
    this.blocks = NoiseBlock.cover(d, size, seed, noiseBytes);
    // The three further candidates take memory that only a roomy heap can spare.
    this.prefersFours = (d <= FOUR_FIT || d >= NONE_FITS) && 3L * Double.BYTES * d <= noiseBytes;
  }

  /** Turns to a generation. Its noise is drawn here only if no sweep drew it. */
  Sampler turnTo(long next, Kernel nextKernel, Parallel threads) {
    kernel = nextKernel;
    if (generation != next) {
      forEachBlock(threads, block -> block.draw(kernel, next));
      generation = next;
    }
    return this;
  }

  /**
   * The fused sweep, one block at a time while it is in the cache: sum this generation's gradients,
   * draw the next generation's noise, and update the mean and sigma.
   */
  void sweep(Gradients gradients, Parallel threads, BlockUpdate update) {
    forEachBlock(
        threads,
        block -> {
          Scratch scratch = Scratch.get();
          block.accumulateAndAdvance(kernel, generation, gradients, scratch);
          update.apply(kernel, block, scratch.gMean, scratch.gSigma);
        });
    generation++;
  }

  void forEachBlock(Parallel threads, Consumer<NoiseBlock> task) {
    threads.forEach(blocks.length, (long) size * dimension(), b -> task.accept(blocks[b]));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int dimension() {
    return moments.dimension();
  }

  @Override
  public void copyTo(int k, double[] into) {
    for (NoiseBlock block : blocks) {
      form(k, block, into, block.from);
    }
  }

  @Override
  public void copyTo(int k, float[] into) {
    if (moments.space().isIdentity()) {
      for (NoiseBlock block : blocks) {
        block.sampleFloats(kernel, generation, k, moments.mean(), moments.sigma(), into);
      }
      return;
    }
    double[] z = Scratch.get().z;
    for (NoiseBlock block : blocks) {
      form(k, block, z, 0);
      kernel.narrow(z, 0, block.width, into, block.from);
      moments.space().keepInside(block.from, block.width, into);
    }
  }

  @Override
  public boolean prefersFours() {
    return prefersFours;
  }

  @Override
  public void copyFourTo(int first, double[][] into) {
    for (NoiseBlock block : blocks) {
      block.sampleFour(kernel, generation, first, moments.mean(), moments.sigma(), into);
      for (double[] z : into) {
        moments.space().toPoint(kernel, block.from, block.width, z, block.from);
      }
    }
  }

  @Override
  public void copyFourTo(int first, float[][] into) {
    if (!moments.space().isIdentity()) {
      Candidates.super.copyFourTo(first, into);
      return;
    }
    for (NoiseBlock block : blocks) {
      block.sampleFourFloats(kernel, generation, first, moments.mean(), moments.sigma(), into);
    }
  }

  @Override
  public void copyRoundedTo(int k, double[] into) {
    copyTo(k, into);
    Arrays.setAll(into, i -> moments.space().toFloat(i, into[i]));
  }

  /** Goes block by block, and so reads the mean and sigma once. */
  @Override
  public void copyAllTo(double[] batch, Parallel threads) {
    forEachBlock(
        threads,
        block -> {
          for (int k = 0; k < size; k++) {
            form(k, block, batch, k * dimension() + block.from);
          }
        });
  }

  private void form(int k, NoiseBlock block, double[] z, int zAt) {
    block.sample(kernel, generation, k, moments.mean(), moments.sigma(), z, zAt);
    moments.space().toPoint(kernel, block.from, block.width, z, zAt);
  }

  @Override
  public void write(Output out) throws IOException {
    out.integer(KIND);
    out.integer(seed);
    out.integer(generation);
    out.integer(size);
    out.reals(moments.mean());
    out.reals(moments.sigma());
    moments.space().write(out);
  }

  static Sampler read(Input in, Kernels kernels) throws IOException {
    long seed = in.integer();
    long generation = in.count("generation");
    int size = (int) Checks.atLeast(1, "size", in.smallCount("size"));
    double[] mean = in.reals("mean");
    int d = mean.length;
    Moments moments = new Moments(mean, in.reals("sigma", d), Space.read(in, d));
    return new Sampler(seed, size, moments, 0)
        .turnTo(generation, kernels.forSamples((long) size * d), Parallel.NONE);
  }
}
