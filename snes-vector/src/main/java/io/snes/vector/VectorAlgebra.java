package io.snes.vector;

import static io.snes.vector.Lanes.DOUBLES;

import io.snes.kernel.Algebra;
import io.snes.kernel.ScalarAlgebra;
import io.snes.kernel.Scratch;
import java.lang.invoke.MethodHandle;

/** The twin of {@link ScalarAlgebra}, under the rules that {@link VectorKernel} gives. */
final class VectorAlgebra implements Algebra {
  private final MethodHandle combineFour = Loops.find(AlgebraLoops.class, "combineFour");
  private final MethodHandle combineTwice = Loops.find(FloatAlgebraLoops.class, "combineTwice");
  private final MethodHandle addMultiple = Loops.find(FloatAlgebraLoops.class, "addMultiple");
  private final MethodHandle projectTwice = Loops.find(FloatAlgebraLoops.class, "projectTwice");
  private final MethodHandle combineOne = Loops.find(AlgebraLoops.class, "combineOne");
  private final MethodHandle projectThree = Loops.find(AlgebraLoops.class, "projectThree");
  private final MethodHandle widen = Loops.find(AlgebraLoops.class, "widen");

  @Override
  public void combine(
      double[][] rows, int first, int end, double[] weights, int from, int to, double[] sum) {
    if (first >= end) {
      return;
    }
    int split = to - ((to - from) & (4 * DOUBLES.length() - 1));
    try {
      combineFour.invokeExact(rows, first, end, weights, from, split, sum);
      combineOne.invokeExact(rows, first, end, weights, split, to, sum);
    } catch (Throwable e) {
      throw Loops.unchecked(e);
    }
  }

  @Override
  public void combineEach(
      float[][] rows, int count, float[][] weights, int length, float[][] sums) {
    int pairedSums = weights.length & -2;
    int rowsInFours = count & -4;
    try {
      for (int j = 0; j < rowsInFours; j += 4) {
        for (int s = 0; s < pairedSums; s += 2) {
          combineTwice.invokeExact(rows, j, weights, length, sums, s);
        }
      }
      for (int s = 0; s < weights.length; s++) {
        for (int j = s < pairedSums ? rowsInFours : 0; j < count; j++) {
          addMultiple.invokeExact(weights[s][j], rows[j], length, sums[s]);
        }
      }
    } catch (Throwable e) {
      throw Loops.unchecked(e);
    }
  }

  @Override
  public void projectEach(
      float[][] rows, int count, float[][] xs, int length, double[][] products) {
    float[] parts = Scratch.get().productParts;
    try {
      for (int j = 0; j < count; j += 4) {
        for (int s = 0; s < products.length; s += 2) {
          int next = Math.min(s + 1, products.length - 1);
          projectTwice.invokeExact(rows, j, count - 1, xs[s], xs[next], length, parts);
          for (int row = 0; row < Math.min(4, count - j); row++) {
            products[s][j + row] = Algebra.addFloatLanes(parts, row * FLOAT_LANES);
            products[next][j + row] = Algebra.addFloatLanes(parts, (4 + row) * FLOAT_LANES);
          }
        }
      }
    } catch (Throwable e) {
      throw Loops.unchecked(e);
    }
  }

  @Override
  public void project(double[][] rows, int count, double[] x, int length, double[] products) {
    try {
      // A row past the end is the last one again.
      for (int j = 0; j < count; j += 3) {
        int second = Math.min(j + 1, count - 1);
        int third = Math.min(j + 2, count - 1);
        projectThree.invokeExact(rows, j, second, third, x, length, products);
      }
    } catch (Throwable e) {
      throw Loops.unchecked(e);
    }
    Algebra.addLanes(products, count);
  }

  @Override
  public void widen(float[] floats, int count, double[] into, int at) {
    try {
      widen.invokeExact(floats, count, into, at);
    } catch (Throwable e) {
      throw Loops.unchecked(e);
    }
  }
}
