package io.snes.vector;

import static io.snes.kernel.Algebra.FLOAT_LANES;
import static io.snes.vector.Lanes.FLOAT;
import static io.snes.vector.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;

/**
 * The loops of {@link VectorAlgebra} on floats, under the rules that {@link VectorKernel} gives.
 */
final class FloatAlgebraLoops {
  private FloatAlgebraLoops() {}

  /** Adds four rows to two sums. Each load serves both, and a long loop needs no range checks. */
  static void combineTwice(
      float[][] rows, int j, float[][] weights, int length, float[][] sums, int s) {
    float[] row0 = rows[j];
    float[] row1 = rows[j + 1];
    float[] row2 = rows[j + 2];
    float[] row3 = rows[j + 3];
    float[] sumA = sums[s];
    float[] sumB = sums[s + 1];
    FloatVector a0 = FloatVector.broadcast(FLOATS, weights[s][j]);
    FloatVector a1 = FloatVector.broadcast(FLOATS, weights[s][j + 1]);
    FloatVector a2 = FloatVector.broadcast(FLOATS, weights[s][j + 2]);
    FloatVector a3 = FloatVector.broadcast(FLOATS, weights[s][j + 3]);
    FloatVector b0 = FloatVector.broadcast(FLOATS, weights[s + 1][j]);
    FloatVector b1 = FloatVector.broadcast(FLOATS, weights[s + 1][j + 1]);
    FloatVector b2 = FloatVector.broadcast(FLOATS, weights[s + 1][j + 2]);
    FloatVector b3 = FloatVector.broadcast(FLOATS, weights[s + 1][j + 3]);
    for (int i = 0; i < length; i += FLOATS.length()) {
      FloatVector x0 = FLOAT.cast(FloatVector.fromArray(FLOATS, row0, i));
      FloatVector x1 = FLOAT.cast(FloatVector.fromArray(FLOATS, row1, i));
      FloatVector x2 = FLOAT.cast(FloatVector.fromArray(FLOATS, row2, i));
      FloatVector x3 = FLOAT.cast(FloatVector.fromArray(FLOATS, row3, i));
      FloatVector a = FLOAT.cast(FloatVector.fromArray(FLOATS, sumA, i));
      FloatVector b = FLOAT.cast(FloatVector.fromArray(FLOATS, sumB, i));
      a.add(x0.mul(a0)).add(x1.mul(a1)).add(x2.mul(a2)).add(x3.mul(a3)).intoArray(sumA, i);
      b.add(x0.mul(b0)).add(x1.mul(b1)).add(x2.mul(b2)).add(x3.mul(b3)).intoArray(sumB, i);
    }
  }

  static void addMultiple(float factor, float[] row, int length, float[] sum) {
    for (int i = 0; i < length; i += FLOATS.length()) {
      FloatVector term = FLOAT.cast(FloatVector.fromArray(FLOATS, row, i)).mul(factor);
      FLOAT.cast(FloatVector.fromArray(FLOATS, sum, i)).add(term).intoArray(sum, i);
    }
  }

  /**
   * Writes the parts of the products of four rows with x, and then of those with y. A row past the
   * last is the last one again. A narrow vector takes its share of the lanes in turns.
   */
  static void projectTwice(
      float[][] rows, int j, int last, float[] x, float[] y, int length, float[] parts) {
    float[] row0 = rows[j];
    float[] row1 = rows[Math.min(j + 1, last)];
    float[] row2 = rows[Math.min(j + 2, last)];
    float[] row3 = rows[Math.min(j + 3, last)];
    for (int lane = 0; lane < FLOAT_LANES; lane += FLOATS.length()) {
      FloatVector x0 = FloatVector.zero(FLOATS);
      FloatVector x1 = x0;
      FloatVector x2 = x0;
      FloatVector x3 = x0;
      FloatVector y0 = x0;
      FloatVector y1 = x0;
      FloatVector y2 = x0;
      FloatVector y3 = x0;
      for (int i = lane; i < length; i += FLOAT_LANES) {
        FloatVector xs = FLOAT.cast(FloatVector.fromArray(FLOATS, x, i));
        FloatVector ys = FLOAT.cast(FloatVector.fromArray(FLOATS, y, i));
        FloatVector r0 = FloatVector.fromArray(FLOATS, row0, i);
        FloatVector r1 = FloatVector.fromArray(FLOATS, row1, i);
        FloatVector r2 = FloatVector.fromArray(FLOATS, row2, i);
        FloatVector r3 = FloatVector.fromArray(FLOATS, row3, i);
        x0 = FLOAT.cast(x0).add(xs.mul(r0));
        x1 = FLOAT.cast(x1).add(xs.mul(r1));
        x2 = FLOAT.cast(x2).add(xs.mul(r2));
        x3 = FLOAT.cast(x3).add(xs.mul(r3));
        y0 = FLOAT.cast(y0).add(ys.mul(r0));
        y1 = FLOAT.cast(y1).add(ys.mul(r1));
        y2 = FLOAT.cast(y2).add(ys.mul(r2));
        y3 = FLOAT.cast(y3).add(ys.mul(r3));
      }
      FLOAT.cast(x0).intoArray(parts, lane);
      FLOAT.cast(x1).intoArray(parts, FLOAT_LANES + lane);
      FLOAT.cast(x2).intoArray(parts, 2 * FLOAT_LANES + lane);
      FLOAT.cast(x3).intoArray(parts, 3 * FLOAT_LANES + lane);
      FLOAT.cast(y0).intoArray(parts, 4 * FLOAT_LANES + lane);
      FLOAT.cast(y1).intoArray(parts, 5 * FLOAT_LANES + lane);
      FLOAT.cast(y2).intoArray(parts, 6 * FLOAT_LANES + lane);
      FLOAT.cast(y3).intoArray(parts, 7 * FLOAT_LANES + lane);
    }
  }
}
