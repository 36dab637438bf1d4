package io.snes.distribution;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.kernel.Algebra;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.Scratch;

/**
 * The normals of candidates that are drawn one at a time. Each is a pure function of its number.
 */
public final class SingleDraws {
  /** Sets these draws apart from the stream of whole generations. */
  private static final long SALT = 0x73696e676c655f5fL;

  private final NormalStream stream;
  private final Moments moments;
  private final UpdateRule rule;
  private final Kernel kernel;

  SingleDraws(long seed, Moments moments, UpdateRule rule, Kernel kernel) {
    this.stream = new NormalStream(seed ^ SALT, moments.dimension());
    this.moments = moments;
    this.rule = rule;
    this.kernel = kernel;
  }

  public Kernel kernel() {
    return kernel;
  }

  /** Writes a block of a draw's normals, rounded up to whole groups, to the start of an array. */
  void normals(long number, int from, int width, float[] into) {
    rule.singleNormals(this, number, from, width, into);
  }

  /** Writes a block of normals that are independent of those of any other number. */
  public void independentNormals(long number, int from, int width, float[] into) {
    long key = stream.key(number, from / BLOCK, 0);
    kernel.normals(key, NormalStream.wholeGroups(width), into, 0, Scratch.get());
  }

  /** Returns a draw from a distribution that has no correlations, as a point. */
  double[] uncorrelatedPoint(long number) {
    double[] point = new double[moments.dimension()];
    float[] block = Scratch.get().tile;
    moments.forEachBlock(
        (from, width) -> {
          normals(number, from, width, block);
          kernel.sample(moments.mean(), moments.sigma(), from, width, block, 0, point, from);
          moments.space().toPoint(kernel, from, width, point, from);
        });
    return point;
  }

  /** Returns a draw from the distribution as it is now, before its map to a point. */
  double[] sample(long number, RuleState state) {
    double[] step = new double[Algebra.padded(moments.dimension())];
    float[] block = Scratch.get().tile;
    moments.forEachBlock(
        (from, width) -> {
          normals(number, from, width, block);
          for (int i = 0; i < width; i++) {
            step[from + i] = block[i];
          }
        });
    state.correlate(kernel.algebra(), step);
    double[] mean = moments.mean();
    double[] sigma = moments.sigma();
    double[] sample = new double[mean.length];
    for (int i = 0; i < sample.length; i++) {
      sample[i] =
          Math.min(Math.max(mean[i] + sigma[i] * step[i], -Kernel.MAX_MEAN), Kernel.MAX_MEAN);
    }
    return sample;
  }
}
