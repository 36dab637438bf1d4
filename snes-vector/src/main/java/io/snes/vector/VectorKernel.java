package io.snes.vector;

import static io.snes.vector.Lanes.DOUBLES;
import static io.snes.vector.Lanes.FLOATS;
import static io.snes.vector.Loops.unchecked;

import io.snes.kernel.Algebra;
import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.ScalarKernel;
import io.snes.kernel.Scratch;
import java.lang.invoke.MethodHandle;

/**
 * The twin of {@link ScalarKernel}, operation for operation: a vector loop, then a scalar tail.
 *
 * <p>Five rules keep it fast:
 *
 * <ul>
 *   <li>Each loop is called through a method handle that the JIT cannot see through. Inlined into a
 *       larger method, a loop can exhaust C2's budget, and its last vectors are then boxed.
 *   <li>For the same reason, no method takes or returns a vector.
 *   <li>A vector that is loaded, converted or carried round a loop is cast to its class in {@link
 *       Lanes} before any method is called on it.
 *   <li>Tails are scalar, since JDK 17 has no fast masked loads.
 *   <li>Min and max work on the bits of doubles, as longs, which is right unless both are negative.
 *       On x86, Java's own take several instructions, and so do JDK 17's masks.
 * </ul>
 */
final class VectorKernel implements Kernel {
  static final VectorKernel INSTANCE = new VectorKernel();

  /** Whether loops may compare. On x86, C2 boxes masks of two lanes. */
  private static final boolean HAS_MASKS = DOUBLES.length() > 2;

  private final ScalarKernel tail = new ScalarKernel();
  private final Algebra algebra = new VectorAlgebra();

  private final MethodHandle words = Loops.find(NormalLoops.class, "words");
  private final MethodHandle polar = Loops.find(NormalLoops.class, "polar");
  private final MethodHandle rotate = Loops.find(NormalLoops.class, "rotate");
  private final MethodHandle sample = Loops.find(SampleLoops.class, "sample");
  private final MethodHandle sampleRounded = Loops.find(SampleLoops.class, "sampleRounded");
  private final MethodHandle sampleFloats = Loops.find(SampleLoops.class, "sampleFloats");
  private final MethodHandle countPrecise = Loops.find(SampleLoops.class, "countPrecise");
  private final MethodHandle sampleFour = Loops.find(SampleLoops.class, "sampleFour");
  private final MethodHandle sampleColumn = Loops.find(ColumnLoops.class, "sampleColumn");
  private final MethodHandle sampleColumnRounded =
      Loops.find(ColumnLoops.class, "sampleColumnRounded");
  private final MethodHandle fold = Loops.find(SpaceLoops.class, "fold");
  private final MethodHandle foldInCube = Loops.find(SpaceLoops.class, "foldInCube");
  private final MethodHandle round = Loops.find(SpaceLoops.class, "round");
  private final MethodHandle exponentiate = Loops.find(SpaceLoops.class, "exponentiate");
  private final MethodHandle limit = Loops.find(SpaceLoops.class, "limit");
  private final MethodHandle narrow = Loops.find(SampleLoops.class, "narrow");
  private final MethodHandle makeFinite = Loops.find(SampleLoops.class, "makeFinite");
  private final MethodHandle clearSums = Loops.find(UpdateLoops.class, "clearSums");
  private final MethodHandle accumulate = Loops.find(UpdateLoops.class, "accumulate");
  private final MethodHandle carry = Loops.find(UpdateLoops.class, "carry");
  private final MethodHandle sigmaFactors = Loops.find(UpdateLoops.class, "sigmaFactors");
  private final MethodHandle move = Loops.find(UpdateLoops.class, "move");

  private VectorKernel() {}

  @Override
  public Algebra algebra() {
    return algebra;
  }

  @Override
  public boolean outrunsMemory() {
    return Width.BITS >= 512;
  }

  @Override
  public void normals(long key, int count, float[] s, int sAt, Scratch scratch) {
    int pairs = count / 2;
    try {
      words.invokeExact(NormalStream.factor(key), (int) key, scratch.words, pairs);
      polar.invokeExact(scratch.words, scratch.radii, scratch.angles, pairs);
      rotate.invokeExact(scratch.radii, scratch.angles, pairs, s, sAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void sample(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, double[] z, int zAt) {
    int whole = DOUBLES.loopBound(count);
    try {
      sample.invokeExact(mean, sigma, from, whole, s, sAt, z, zAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.sample(mean, sigma, from + whole, count - whole, s, sAt + whole, z, zAt + whole);
  }

  @Override
  public void sampleRounded(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    int whole = DOUBLES.loopBound(count);
    try {
      sampleRounded.invokeExact(mean, sigma, from, whole, s, sAt, z, zAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.sampleRounded(mean, sigma, from + whole, count - whole, s, sAt + whole, z, zAt + whole);
  }

  @Override
  public void sampleFloats(
      float[] mean, float[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    int whole = FLOATS.loopBound(count);
    try {
      sampleFloats.invokeExact(mean, sigma, from, whole, s, sAt, z, zAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.sampleFloats(mean, sigma, from + whole, count - whole, s, sAt + whole, z, zAt + whole);
  }

  @Override
  public boolean floatsSuffice(float[] mean, float[] sigma, int from, int count) {
    int whole = FLOATS.loopBound(count);
    try {
      return (int) countPrecise.invokeExact(mean, sigma, from, whole) == whole
          && tail.floatsSuffice(mean, sigma, from + whole, count - whole);
    } catch (Throwable e) {
      throw unchecked(e);
    }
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
    int whole = DOUBLES.loopBound(count);
    int last = count - DOUBLES.length(); // One overlapping vector is quicker than four tails.
    if (whole == 0 && count > 0) {
      tail.sampleFour(mean, sigma, from, count, s, sAt, z, zAt, zPitch);
      return;
    }
    try {
      sampleFour.invokeExact(mean, sigma, from, whole, s, sAt, count, z, zAt, zPitch);
      if (whole < count) {
        sampleFour.invokeExact(
            mean, sigma, from + last, count - last, s, sAt + last, count, z, zAt + last, zPitch);
      }
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void sampleColumns(
      double[] mean, double[] sigma, int d, float[] s, int sAt, double[][] z) {
    int last = d - DOUBLES.length();
    if (last < 0) {
      tail.sampleColumns(mean, sigma, d, s, sAt, z);
      return;
    }
    try {
      for (int i = 0; i < d; i += DOUBLES.length()) {
        sampleColumn.invokeExact(mean, sigma, Math.min(i, last), s, sAt, d, z);
      }
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void sampleColumnsRounded(
      double[] mean, double[] sigma, int d, float[] s, int sAt, float[][] z) {
    int last = d - DOUBLES.length();
    if (last < 0) {
      tail.sampleColumnsRounded(mean, sigma, d, s, sAt, z);
      return;
    }
    try {
      for (int i = 0; i < d; i += DOUBLES.length()) {
        sampleColumnRounded.invokeExact(mean, sigma, Math.min(i, last), s, sAt, d, z);
      }
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void fold(Box box, int from, int count, double[] z, int zAt) {
    int whole = maskedBound(count);
    try {
      (box.isCube() ? foldInCube : fold).invokeExact(box, from, whole, z, zAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.fold(box, from + whole, count - whole, z, zAt + whole);
  }

  @Override
  public void round(double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    int whole = maskedBound(count);
    try {
      round.invokeExact(least, greatest, at, whole, z, zAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.round(least, greatest, at + whole, count - whole, z, zAt + whole);
  }

  @Override
  public void exponentiate(
      double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    int whole = maskedBound(count);
    try {
      exponentiate.invokeExact(whole, z, zAt);
      limit.invokeExact(least, greatest, at, whole, z, zAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.exponentiate(least, greatest, at + whole, count - whole, z, zAt + whole);
  }

  @Override
  public void narrow(double[] z, int zAt, int count, float[] floats, int floatsAt) {
    int whole = FLOATS.loopBound(count);
    try {
      narrow.invokeExact(z, zAt, whole, floats, floatsAt);
      makeFinite.invokeExact(floats, floatsAt, whole);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.narrow(z, zAt + whole, count - whole, floats, floatsAt + whole);
  }

  @Override
  public void clearSums(int width, double gSigmaStart, Scratch scratch) {
    try {
      clearSums.invokeExact(width, gSigmaStart, scratch);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void accumulate(
      float[] s, int sAt, int width, int rows, float[] utilities, int first, Scratch scratch) {
    try {
      accumulate.invokeExact(s, sAt, width, rows, utilities, first, scratch);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void carry(int width, Scratch scratch) {
    try {
      carry.invokeExact(width, scratch);
    } catch (Throwable e) {
      throw unchecked(e);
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
    if (!HAS_MASKS) {
      tail.update(mean, sigma, from, count, gMean, gSigma, step);
      return;
    }
    int whole = DOUBLES.loopBound(count);
    try {
      sigmaFactors.invokeExact(gSigma, count, step.sigmaRate() / 2);
      move.invokeExact(mean, sigma, from, whole, gMean, gSigma, step);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    for (int i = whole; i < count; i++) {
      ScalarKernel.move(mean, sigma, from + i, gMean[i], gSigma[i], step);
    }
  }

  /** Returns how far a loop that compares may go. */
  private static int maskedBound(int count) {
    return HAS_MASKS ? DOUBLES.loopBound(count) : 0;
  }
}
