package io.snes.vector;

import static io.snes.vector.Lanes.DOUBLE;
import static io.snes.vector.Lanes.DOUBLES;
import static io.snes.vector.Lanes.HALF;
import static io.snes.vector.Lanes.HALF_FLOAT;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.F2D;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;

/**
 * The vector loops that form short candidates, along which a loop would end as soon as it began.
 * Each forms the vector at coordinate i of every candidate. {@link VectorKernel} gives the rules
 * that they follow.
 */
final class ColumnLoops {
  private ColumnLoops() {}

  static void sampleColumn(
      double[] mean, double[] sigma, int i, float[] s, int sAt, int d, double[][] z) {
    DoubleVector centre = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, mean, i));
    DoubleVector scale = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, sigma, i));
    for (int k = 0; k < z.length; k++) {
      DoubleVector normals =
          DOUBLE.cast(
              FloatVector.fromArray(HALF, s, sAt + k * d + i).convertShape(F2D, DOUBLES, 0));
      normals.mul(scale).add(centre).intoArray(z[k], i);
    }
  }

  static void sampleColumnRounded(
      double[] mean, double[] sigma, int i, float[] s, int sAt, int d, float[][] z) {
    DoubleVector centre = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, mean, i));
    DoubleVector scale = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, sigma, i));
    for (int k = 0; k < z.length; k++) {
      DoubleVector normals =
          DOUBLE.cast(
              FloatVector.fromArray(HALF, s, sAt + k * d + i).convertShape(F2D, DOUBLES, 0));
      HALF_FLOAT.cast(normals.mul(scale).add(centre).convertShape(D2F, HALF, 0)).intoArray(z[k], i);
    }
  }
}
