package io.snes.vector;

import static io.snes.vector.Lanes.DOUBLES;

import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import io.snes.kernel.ScalarKernel;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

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
 *   <li>Clamps compare and blend, since Java's min and max take several instructions on x86.
 * </ul>
 */
final class VectorKernel implements Kernel {
  static final VectorKernel INSTANCE = new VectorKernel();

  /** A shorter candidate is formed in less time than the call of a vector loop takes. */
  private static final int MIN_VECTOR_SAMPLE = 16;

  private final ScalarKernel tail = new ScalarKernel();

  // Not static: the JIT inlines through a static final handle.
  private final MethodHandle bits = loop(NoiseLoops.class, "bits");
  private final MethodHandle squaredRadii = loop(NoiseLoops.class, "squaredRadii");
  private final MethodHandle rotate = loop(NoiseLoops.class, "rotate");
  private final MethodHandle sample = loop(SearchLoops.class, "sample");
  private final MethodHandle fold = loop(SearchLoops.class, "fold");
  private final MethodHandle narrow = loop(SearchLoops.class, "narrow");
  private final MethodHandle accumulate = loop(SearchLoops.class, "accumulate");
  private final MethodHandle sigmaFactors = loop(SearchLoops.class, "sigmaFactors");
  private final MethodHandle move = loop(SearchLoops.class, "move");

  private VectorKernel() {}

  @Override
  public void bits(int[] state, int[] words, int count) {
    try {
      bits.invokeExact(state, words, count);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void normals(int[] words, int count, float[] noise, int noiseAt) {
    try {
      squaredRadii.invokeExact(words, count, noise, noiseAt);
      rotate.invokeExact(words, count, noise, noiseAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void sample(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, double[] z, int zAt) {
    int whole = count < MIN_VECTOR_SAMPLE ? 0 : DOUBLES.loopBound(count);
    try {
      if (whole > 0) {
        sample.invokeExact(mean, sigma, from, whole, s, sAt, z, zAt);
      }
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.sample(mean, sigma, from + whole, count - whole, s, sAt + whole, z, zAt + whole);
  }

  @Override
  public void fold(Box box, int from, int count, double[] z, int zAt) {
    int whole = maskedBound(count);
    try {
      fold.invokeExact(box, from, whole, z, zAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.fold(box, from + whole, count - whole, z, zAt + whole);
  }

  @Override
  public void narrow(double[] z, int zAt, int count, float[] floats, int floatsAt) {
    int whole = DOUBLES.loopBound(count);
    try {
      narrow.invokeExact(z, zAt, whole, floats, floatsAt);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    tail.narrow(z, zAt + whole, count - whole, floats, floatsAt + whole);
  }

  @Override
  public void accumulate(
      float[] s,
      int sAt,
      int pitch,
      int width,
      int rows,
      double[] utilities,
      int first,
      double[] gMean,
      double[] gSigma) {
    try {
      // There is no tail: the last vector runs over into the spare room. A row past the end is the
      // first one again with a utility of zero, which changes no bit.
      for (int k = 0; k < rows; k += 4) {
        int at0 = sAt + k * pitch;
        int at1 = k + 1 < rows ? at0 + pitch : at0;
        int at2 = k + 2 < rows ? at1 + pitch : at0;
        int at3 = k + 3 < rows ? at2 + pitch : at0;
        double u0 = utilities[first + k];
        double u1 = k + 1 < rows ? utilities[first + k + 1] : 0;
        double u2 = k + 2 < rows ? utilities[first + k + 2] : 0;
        double u3 = k + 3 < rows ? utilities[first + k + 3] : 0;
        accumulate.invokeExact(s, width, at0, at1, at2, at3, u0, u1, u2, u3, gMean, gSigma);
      }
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
    int whole = maskedBound(count);
    try {
      sigmaFactors.invokeExact(gSigma, whole, step.sigmaRate() / 2);
      move.invokeExact(mean, sigma, from, whole, gMean, gSigma, step);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    for (int i = whole; i < count; i++) {
      ScalarKernel.updateOne(mean, sigma, from + i, gMean[i], gSigma[i], step);
    }
  }

  /** Returns how far a loop that compares may go. On x86, C2 boxes masks of two lanes. */
  private static int maskedBound(int count) {
    return DOUBLES.length() > 2 ? DOUBLES.loopBound(count) : 0;
  }

  private static MethodHandle loop(Class<?> owner, String name) {
    try {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name)) {
          return MethodHandles.lookup().unreflect(method);
        }
      }
      throw new NoSuchMethodException(name);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the vector loop " + name + " is missing", e);
    }
  }

  /** The loops throw nothing checked, though a handle's signature says that they may. */
  private static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return (RuntimeException) e;
  }
}
