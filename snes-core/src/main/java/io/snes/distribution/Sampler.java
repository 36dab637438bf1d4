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

  /** Moves one block of coordinates along its gradients, which it may overwrite. */
  @FunctionalInterface
  interface BlockUpdate {
    void apply(Kernel kernel, NormalBlock block, double[] gMean, double[] gSigma);
  }

  private final long seed;
  private final int size;
  private final Moments moments;
  private final long spareBytes;
  private boolean keepsNoise;
  private NormalBlock[] blocks = {};
  private Kernel kernel = Kernels.SCALAR;

  /** The generation whose candidates are formed. */
  private long generation = -1;

  /** Spends at most {@code spareBytes} on keeping noise, and as much on bunches of candidates. */
  Sampler(long seed, int size, Moments moments, long spareBytes) {
    this.seed = seed;
    this.size = size;
    this.moments = moments;
    this.spareBytes = spareBytes;
  }

  /** Turns to a generation. Its noise is drawn here only if no sweep drew it. */
  Sampler turnTo(long next, Kernel nextKernel, Parallel threads) {
    kernel = nextKernel;
    boolean keep = Caching.keepsNoise(kernel, samples());
    if (blocks.length == 0 || keep != keepsNoise) {
      keepsNoise = keep;
      blocks = NormalBlock.cover(dimension(), size, seed, spareBytes, keep);
      generation = -1;
    }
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

  void forEachBlock(Parallel threads, Consumer<NormalBlock> task) {
    threads.forEach(blocks.length, samples(), b -> task.accept(blocks[b]));
  }

  private long samples() {
    return (long) size * moments.dimension();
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
    for (NormalBlock block : blocks) {
      form(k, block, into, block.from);
    }
  }

  @Override
  public void copyTo(int k, float[] into) {
    if (moments.space().isIdentity()) {
      for (NormalBlock block : blocks) {
        block.sampleFloats(kernel, generation, k, moments.mean(), moments.sigma(), into);
      }
      return;
    }
    double[] z = Scratch.get().z;
    for (NormalBlock block : blocks) {
      form(k, block, z, 0);
      kernel.narrow(z, 0, block.width, into, block.from);
      moments.space().keepInside(block.from, block.width, into);
    }
  }

  @Override
  public int bunchSize() {
    return Caching.bunchSize(kernel, dimension(), size, spareBytes);
  }

  @Override
  public void copyBunchTo(int first, double[][] into) {
    for (NormalBlock block : blocks) {
      formBunch(first, block, into, block.from, 0);
    }
  }

  @Override
  public void copyBunchTo(int first, float[][] into) {
    if (!moments.space().isIdentity()) {
      Candidates.super.copyBunchTo(first, into);
      return;
    }
    for (NormalBlock block : blocks) {
      block.sampleBunchFloats(kernel, generation, first, moments, into);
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
    int d = dimension();
    double[][] four = {batch, batch, batch, batch};
    forEachBlock(
        threads,
        block -> {
          int k = 0;
          for (; k + four.length <= size; k += four.length) {
            formBunch(k, block, four, k * d + block.from, d);
          }
          for (; k < size; k++) {
            form(k, block, batch, k * d + block.from);
          }
        });
  }

  private void formBunch(int first, NormalBlock block, double[][] z, int zAt, int zPitch) {
    block.sampleBunch(kernel, generation, first, moments, z, zAt, zPitch);
    for (int k = 0; k < z.length && !moments.space().isIdentity(); k++) {
      moments.space().toPoint(kernel, block.from, block.width, z[k], zAt + k * zPitch);
    }
  }

  private void form(int k, NormalBlock block, double[] z, int zAt) {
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
