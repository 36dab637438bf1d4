package io.snes.vector;

import static io.snes.kernel.Algebra.LANES;
import static io.snes.vector.Lanes.DOUBLE;
import static io.snes.vector.Lanes.DOUBLES;
import static io.snes.vector.Lanes.HALF;
import static io.snes.vector.Lanes.HALF_FLOAT;
import static jdk.incubator.vector.VectorOperators.F2D;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;

/** The vector loops of {@link VectorAlgebra}, under the rules that {@link VectorKernel} gives. */
final class AlgebraLoops {
  private AlgebraLoops() {}

  /** Keeps four vectors of the sum in registers, so that no addition waits for the one before. */
  static void combineFour(
      double[][] rows, int first, int end, double[] weights, int from, int to, double[] sum) {
    int lanes = DOUBLES.length();
    for (int i = from; i < to; i += 4 * lanes) {
      DoubleVector sum0 = DoubleVector.fromArray(DOUBLES, sum, i);
      DoubleVector sum1 = DoubleVector.fromArray(DOUBLES, sum, i + lanes);
      DoubleVector sum2 = DoubleVector.fromArray(DOUBLES, sum, i + 2 * lanes);
      DoubleVector sum3 = DoubleVector.fromArray(DOUBLES, sum, i + 3 * lanes);
      for (int j = first; j < end; j++) {
        double[] row = rows[j];
        DoubleVector weight = DOUBLE.cast(DoubleVector.broadcast(DOUBLES, weights[j]));
        sum0 = DOUBLE.cast(sum0).add(weight.mul(DoubleVector.fromArray(DOUBLES, row, i)));
        sum1 = DOUBLE.cast(sum1).add(weight.mul(DoubleVector.fromArray(DOUBLES, row, i + lanes)));
        sum2 =
            DOUBLE.cast(sum2).add(weight.mul(DoubleVector.fromArray(DOUBLES, row, i + 2 * lanes)));
        sum3 =
            DOUBLE.cast(sum3).add(weight.mul(DoubleVector.fromArray(DOUBLES, row, i + 3 * lanes)));
      }
      DOUBLE.cast(sum0).intoArray(sum, i);
      DOUBLE.cast(sum1).intoArray(sum, i + lanes);
      DOUBLE.cast(sum2).intoArray(sum, i + 2 * lanes);
      DOUBLE.cast(sum3).intoArray(sum, i + 3 * lanes);
    }
  }

  static void combineOne(
      double[][] rows, int first, int end, double[] weights, int from, int to, double[] sum) {
    for (int i = from; i < to; i += DOUBLES.length()) {
      DoubleVector total = DoubleVector.fromArray(DOUBLES, sum, i);
      for (int j = first; j < end; j++) {
        DoubleVector weight = DOUBLE.cast(DoubleVector.broadcast(DOUBLES, weights[j]));
        total = DOUBLE.cast(total).add(weight.mul(DoubleVector.fromArray(DOUBLES, rows[j], i)));
      }
      DOUBLE.cast(total).intoArray(sum, i);
    }
  }

  /** Writes the parts of three products. A narrow vector takes its share of the lanes in turns. */
  static void projectThree(
      double[][] rows, int j0, int j1, int j2, double[] x, int length, double[] parts) {
    double[] row0 = rows[j0];
    double[] row1 = rows[j1];
    double[] row2 = rows[j2];
    for (int lane = 0; lane < LANES; lane += DOUBLES.length()) {
      DoubleVector sum0 = DoubleVector.zero(DOUBLES);
      DoubleVector sum1 = sum0;
      DoubleVector sum2 = sum0;
      for (int i = lane; i < length; i += LANES) {
        DoubleVector xs = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, x, i));
        sum0 = DOUBLE.cast(sum0).add(xs.mul(DoubleVector.fromArray(DOUBLES, row0, i)));
        sum1 = DOUBLE.cast(sum1).add(xs.mul(DoubleVector.fromArray(DOUBLES, row1, i)));
        sum2 = DOUBLE.cast(sum2).add(xs.mul(DoubleVector.fromArray(DOUBLES, row2, i)));
      }
      DOUBLE.cast(sum0).intoArray(parts, j0 * LANES + lane);
      DOUBLE.cast(sum1).intoArray(parts, j1 * LANES + lane);
      DOUBLE.cast(sum2).intoArray(parts, j2 * LANES + lane);
    }
  }

  static void widen(float[] floats, int count, double[] into, int at) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      FloatVector narrow = HALF_FLOAT.cast(FloatVector.fromArray(HALF, floats, i));
      DOUBLE.cast(narrow.convertShape(F2D, DOUBLES, 0)).intoArray(into, at + i);
    }
  }
}
