package io.snes.vector;

import static io.snes.vector.Lanes.DOUBLES;

import io.snes.kernel.Algebra;
import io.snes.kernel.ScalarAlgebra;
import java.lang.invoke.MethodHandle;

/** The twin of {@link ScalarAlgebra}, under the rules that {@link VectorKernel} gives. */
final class VectorAlgebra implements Algebra {
  private final MethodHandle combineFour = Loops.find(AlgebraLoops.class, "combineFour");
  private final MethodHandle combineTwice = Loops.find(AlgebraLoops.class, "combineTwice");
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
      double[][] rows, int first, int end, double[][] weights, int length, double[][] sums) {
    int rest = end - (end - first) % 4;
    int paired = weights.length & -2;
    try {
      for (int s = 0; s < paired; s += 2) {
        for (int j = first; j < rest; j += 4) {
          combineTwice.invokeExact(rows, j, weights, length, sums, s);
        }
      }
    } catch (Throwable e) {
      throw Loops.unchecked(e);
    }
    for (int s = 0; s < weights.length; s++) {
      combine(rows, s < paired ? rest : first, end, weights[s], 0, length, sums[s]);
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
