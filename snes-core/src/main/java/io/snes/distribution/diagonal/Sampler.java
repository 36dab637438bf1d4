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
    void apply(Kernel kernel, int from, int width, double[] gMean, double[] gSigma);
  }

  private final long seed;
  private final int size;
  private final Moments moments;
  private final FloatMoments floatMoments;
  private final long spareBytes;
  private boolean keepsNormals;
  private NormalBlock[] blocks = {};
  private Kernel kernel = Kernels.SCALAR;

  /** The generation whose candidates are formed. */
  private long generation = -1;

  /** Spends at most {@code spareBytes} on keeping normals, and as much on bunches of candidates. */
  Sampler(long seed, int size, Moments moments, long spareBytes) {
    super(Kind.DIAGONAL, moments.dimension(), moments.space());
    this.seed = seed;
    this.size = size;
    this.moments = moments;
    this.floatMoments = new FloatMoments(moments);
    this.spareBytes = spareBytes;
  }

  /** Turns to a generation. Its normals are drawn here only if no sweep drew them. */
  Sampler turnTo(long next, Kernel nextKernel, Parallel threads) {
    kernel = nextKernel;
    floatMoments.expire();
    boolean keep = Caching.keepsNormals(kernel, samples());
    if (blocks.length == 0 || keep != keepsNormals) {
      keepsNormals = keep;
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
   * draw the next generation's normals, and update the mean and sigma.
   */
  void sweep(Gradients gradients, Parallel threads, BlockUpdate update) {
    forEachBlock(
        threads,
        block -> {
          Scratch scratch = Scratch.get();
          block.accumulateAndAdvance(kernel, generation, gradients, scratch);
          update.apply(kernel, block.from, block.width, scratch.gMean, scratch.gSigma);
        });
    generation++;
    floatMoments.expire();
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
    if (!formsFloatsDirectly()) {
      super.copyTo(k, into);
      return;
    }
    for (NormalBlock block : blocks) {
      formFloats(k, block, into, block.from);
    }
  }

  @Override
  public void copyRoundedTo(int k, double[] into) {
    if (!formsFloatsDirectly()) {
      super.copyRoundedTo(k, into);
      return;
    }
    float[] floats = Scratch.get().floats;
    for (NormalBlock block : blocks) {
      formFloats(k, block, floats, 0);
      for (int i = 0; i < block.width; i++) {
        into[block.from + i] = floats[i];
      }
    }
  }

  @Override
  public int bunchSize() {
    return Caching.bunchSize(dimension(), size, spareBytes);
  }

  @Override
  public void copyBunchTo(int first, double[][] into) {
    if (into.length == 4) {
      for (NormalBlock block : blocks) {
        formFour(first, block, into, block.from, 0);
      }
    } else if (Caching.formsByColumns(dimension(), into.length)) {
      float[] s = blocks[0].rows(kernel, generation, first, into.length);
      kernel.sampleColumns(
          moments.mean(), moments.sigma(), dimension(), s, blocks[0].at(first), into);
      toPoints(blocks[0], into, 0, 0);
    } else {
      super.copyBunchTo(first, into);
    }
  }

  @Override
  public void copyBunchTo(int first, float[][] into) {
    if (!formsFloatsDirectly()) {
      super.copyBunchTo(first, into);
    } else if (Caching.formsByColumns(dimension(), into.length)) {
      float[] s = blocks[0].rows(kernel, generation, first, into.length);
      kernel.sampleColumnsRounded(
          moments.mean(), moments.sigma(), dimension(), s, blocks[0].at(first), into);
    } else {
      for (NormalBlock block : blocks) {
        for (int j = 0; j < into.length; j++) {
          formFloats(first + j, block, into[j], block.from);
        }
      }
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
            formFour(first + j, block, four, j * d + block.from, d);
          }
          for (; j < count; j++) {
            form(first + j, block, batch, j * d + block.from);
          }
        });
  }

  private void form(int k, NormalBlock block, double[] z, int zAt) {
    float[] s = block.rows(kernel, generation, k, 1);
    kernel.sample(moments.mean(), moments.sigma(), block.from, block.width, s, block.at(k), z, zAt);
    space.toPoint(kernel, block.from, block.width, z, zAt);
  }

  /** Writes a block of four candidates, at {@code zPitch} further on in each next array. */
  private void formFour(int first, NormalBlock block, double[][] z, int zAt, int zPitch) {
    float[] s = block.rows(kernel, generation, first, z.length);
    kernel.sampleFour(
        moments.mean(),
        moments.sigma(),
        block.from,
        block.width,
        s,
        block.at(first),
        z,
        zAt,
        zPitch);
    toPoints(block, z, zAt, zPitch);
  }

  private void toPoints(NormalBlock block, double[][] z, int zAt, int zPitch) {
    for (int k = 0; k < z.length && !space.isIdentity(); k++) {
      space.toPoint(kernel, block.from, block.width, z[k], zAt + k * zPitch);
    }
  }

  /** Otherwise each block is formed in doubles, mapped, and rounded to a finite float. */
  private boolean formsFloatsDirectly() {
    return space.isIdentity() && floatMoments.prepare(kernel);
  }

  private void formFloats(int k, NormalBlock block, float[] z, int zAt) {
    float[] s = block.rows(kernel, generation, k, 1);
    floatMoments.sample(kernel, block.from, block.width, s, block.at(k), z, zAt);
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
