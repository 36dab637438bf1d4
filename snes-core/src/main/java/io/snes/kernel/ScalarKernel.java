package io.snes.kernel;

import static io.snes.kernel.Elementary.MAX_EXPONENT;
import static io.snes.kernel.Elementary.MAX_LOG;
import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Elementary.exp;
import static io.snes.kernel.Elementary.quickExp;

import java.util.Arrays;

/**
 * The reference kernel: Algorithm 1 of Schaul, Glasmachers and Schmidhuber, "High Dimensions and
 * Heavy Tails for Natural Evolution Strategies" (GECCO 2011), in plain loops.
 *
 * <pre>
 * s_k ~ N(0, I)                        normals
 * z_k = mean + sigma * s_k             sample
 * gMean  = sum_k u_k s_k               accumulate, carry
 * gSigma = sum_k u_k (s_k^2 - 1)       likewise; the caller starts it at -sum_k u_k
 * mean  += meanRate * sigma * gMean    update
 * sigma *= exp(sigmaRate / 2 * gSigma) update
 * </pre>
 *
 * <p>It departs from the paper in that s and short sums have float precision, and the update clamps
 * its results to keep them finite.
 *
 * <p>C2 vectorises a loop by itself if that is short, has no branch, and uses one index for all
 * arrays of a type. Hence the many small loops, and the copies to and from the scratch's row.
 */
public final class ScalarKernel implements Kernel {
  /** On fewer values, one plain loop is quicker than the start of a vectorised one. */
  private static final int SHORT = 64;

  /** Creates the kernel. */
  public ScalarKernel() {}

  @Override
  public Algebra algebra() {
    return ScalarAlgebra.INSTANCE;
  }

  @Override
  public boolean outrunsMemory() {
    return false;
  }

  @Override
  public void normals(long key, int count, float[] s, int sAt, Scratch scratch) {
    ScalarNormals.draw(key, count / 2, s, sAt, scratch);
  }

  @Override
  public void sample(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, double[] z, int zAt) {
    if (zAt != from || count < SHORT) {
      for (int i = 0; i < count; i++) {
        z[zAt + i] = mean[from + i] + sigma[from + i] * s[sAt + i];
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      z[from + i] = s[sAt + i];
    }
    for (int i = from; i < from + count; i++) {
      z[i] = mean[i] + sigma[i] * z[i];
    }
  }

  @Override
  public void sampleRounded(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = (float) (mean[from + i] + sigma[from + i] * s[sAt + i]);
    }
  }

  @Override
  public void sampleFloats(
      float[] mean, float[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = mean[from + i] + sigma[from + i] * s[sAt + i];
    }
  }

  @Override
  public boolean floatsSuffice(float[] mean, float[] sigma, int from, int count) {
    for (int i = from; i < from + count; i++) {
      float least = Math.abs(mean[i]) * MIN_FLOAT_STEP + MIN_FLOAT_SIGMA;
      if (sigma[i] <= least || sigma[i] >= MAX_FLOAT_SIGMA) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void sampleFour(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      float[] s,
      int sAt,
      double[][] z,
      int zAt,
      int zPitch) {
    for (int k = 0; k < z.length; k++) {
      sample(mean, sigma, from, count, s, sAt + k * count, z[k], zAt + k * zPitch);
    }
  }

  @Override
  public void sampleColumns(
      double[] mean, double[] sigma, int d, float[] s, int sAt, double[][] z) {
    for (int k = 0; k < z.length; k++) {
      sample(mean, sigma, 0, d, s, sAt + k * d, z[k], 0);
    }
  }

  @Override
  public void sampleColumnsRounded(
      double[] mean, double[] sigma, int d, float[] s, int sAt, float[][] z) {
    for (int k = 0; k < z.length; k++) {
      sampleRounded(mean, sigma, 0, d, s, sAt + k * d, z[k], 0);
    }
  }

  @Override
  public void fold(Box box, int from, int count, double[] z, int zAt) {
    for (int i = 0; i < count; i++) {
      z[zAt + i] = box.fold(from + i, z[zAt + i]);
    }
  }

  @Override
  public void round(double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    for (int i = 0; i < count; i++) {
      // Adding zero turns -0.0 into 0.0.
      z[zAt + i] = clamp(Math.rint(z[zAt + i]) + 0.0, least[at + i], greatest[at + i]);
    }
  }

  @Override
  public void exponentiate(
      double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    for (int i = 0; i < count; i++) {
      double x = exp(clamp(z[zAt + i], -MAX_LOG, MAX_LOG));
      z[zAt + i] = clamp(x, least[at + i], greatest[at + i]);
    }
  }

  @Override
  public void narrow(double[] z, int zAt, int count, float[] floats, int floatsAt) {
    for (int i = 0; i < count; i++) {
      floats[floatsAt + i] = Elementary.toFiniteFloat(z[zAt + i]);
    }
  }

  @Override
  public void clearSums(int width, double gSigmaStart, Scratch scratch) {
    Arrays.fill(scratch.firstMoments, 0, width, 0);
    Arrays.fill(scratch.secondMoments, 0, width, 0);
    Arrays.fill(scratch.gMean, 0, width, 0);
    Arrays.fill(scratch.gSigma, 0, width, gSigmaStart);
  }

  @Override
  public void accumulate(
      float[] s, int sAt, int width, int rows, float[] utilities, int first, Scratch scratch) {
    for (int k = 0; k < rows; k++) {
      float u = utilities[first + k];
      if (width < SHORT) {
        addRow(u, s, sAt + k * width, width, scratch.firstMoments, scratch.secondMoments);
      } else {
        System.arraycopy(s, sAt + k * width, scratch.row, 0, width);
        addRow(u, scratch.row, 0, width, scratch.firstMoments, scratch.secondMoments);
      }
    }
  }

  private static void addRow(
      float u, float[] s, int sAt, int width, float[] first, float[] second) {
    for (int i = 0; i < width; i++) {
      float si = s[sAt + i];
      first[i] += u * si;
      second[i] += u * si * si;
    }
  }

  @Override
  public void carry(int width, Scratch scratch) {
    for (int i = 0; i < width; i++) {
      scratch.gMean[i] += scratch.firstMoments[i];
      scratch.gSigma[i] += scratch.secondMoments[i];
    }
  }

  @Override
  public void update(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      double[] gMean,
      double[] gSigma,
      Step step) {
    exponents(gSigma, count, step.sigmaRate() / 2);
    exponentials(gSigma, count);
    for (int i = 0; i < count; i++) {
      move(mean, sigma, from + i, gMean[i], gSigma[i], step);
    }
  }

  private static void exponents(double[] gSigma, int count, double halfRate) {
    for (int i = 0; i < count; i++) {
      gSigma[i] = clamp(gSigma[i] * halfRate, -MAX_EXPONENT, MAX_EXPONENT);
    }
  }

  private static void exponentials(double[] x, int count) {
    for (int i = 0; i < count; i++) {
      x[i] = quickExp(x[i]);
    }
  }

  /** Moves coordinate i. The vector kernel uses it for the coordinates past its last vector. */
  public static void move(
      double[] mean, double[] sigma, int i, double gMean, double sigmaFactor, Step step) {
    mean[i] = clamp(mean[i] + sigma[i] * (step.meanRate() * gMean), -MAX_MEAN, MAX_MEAN);
    sigma[i] = clamp(sigma[i] * sigmaFactor, step.minSigma(), step.maxSigma());
  }
}
