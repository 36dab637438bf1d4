package io.snes.distribution.diagonal;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.BlockCandidates;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.kernel.Scratch;
import java.io.IOException;
import java.util.function.Consumer;

/** The candidates of a diagonal Gaussian, and the sweep that sums their gradients. */
public final class Sampler extends BlockCandidates {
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
    super(Kind.DIAGONAL, moments.dimension(), moments.space());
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
  protected void formBlock(int k, int from, int width, double[] into, int at) {
    form(k, blocks[from / BLOCK], into, at);
  }

  @Override
  protected Kernel drawingKernel() {
    return kernel;
  }

  @Override
  public void copyTo(int k, float[] into) {
    if (!space.isIdentity()) {
      super.copyTo(k, into);
      return;
    }
    for (NormalBlock block : blocks) {
      block.sampleFloats(kernel, generation, k, moments.mean(), moments.sigma(), into);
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
    if (!space.isIdentity()) {
      super.copyBunchTo(first, into);
      return;
    }
    for (NormalBlock block : blocks) {
      block.sampleBunchFloats(kernel, generation, first, moments, into);
    }
  }

  /** Goes block by block, and so reads the mean and sigma once. */
  @Override
  public void copyRangeTo(int first, int count, double[] batch, Parallel threads) {
    int d = dimension();
    double[][] four = {batch, batch, batch, batch};
    forEachBlock(
        threads,
        block -> {
          int j = 0;
          for (; j + four.length <= count; j += four.length) {
            formBunch(first + j, block, four, j * d + block.from, d);
          }
          for (; j < count; j++) {
            form(first + j, block, batch, j * d + block.from);
          }
        });
  }

  private void formBunch(int first, NormalBlock block, double[][] z, int zAt, int zPitch) {
    block.sampleBunch(kernel, generation, first, moments, z, zAt, zPitch);
    for (int k = 0; k < z.length && !space.isIdentity(); k++) {
      space.toPoint(kernel, block.from, block.width, z[k], zAt + k * zPitch);
    }
  }

  private void form(int k, NormalBlock block, double[] z, int zAt) {
    block.sample(kernel, generation, k, moments.mean(), moments.sigma(), z, zAt);
    space.toPoint(kernel, block.from, block.width, z, zAt);
  }

  @Override
  protected void writeFields(Output out) throws IOException {
    out.integer(seed);
    out.integer(generation);
    out.integer(size);
    moments.write(out);
  }

  public static Sampler read(Input in, Kernels kernels) throws IOException {
    long seed = in.integer();
    long generation = in.count("generation");
    int size = (int) Checks.atLeast(1, "size", in.smallCount("size"));
    Moments moments = Moments.read(in);
    int d = moments.dimension();
    return new Sampler(seed, size, moments, 0)
        .turnTo(generation, kernels.forSamples((long) size * d), Parallel.NONE);
  }
}
