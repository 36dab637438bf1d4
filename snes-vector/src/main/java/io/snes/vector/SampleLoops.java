package io.snes.vector;

import static io.snes.kernel.Kernel.MAX_FLOAT_SIGMA;
import static io.snes.kernel.Kernel.MIN_FLOAT_SIGMA;
import static io.snes.kernel.Kernel.MIN_FLOAT_STEP;
import static io.snes.vector.Lanes.DOUBLE;
import static io.snes.vector.Lanes.DOUBLES;
import static io.snes.vector.Lanes.FLOAT;
import static io.snes.vector.Lanes.FLOATS;
import static io.snes.vector.Lanes.HALF;
import static io.snes.vector.Lanes.HALF_FLOAT;
import static io.snes.vector.Lanes.INT;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.F2D;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * The vector loops that form candidates. A count is a multiple of the lane count. {@link
 * VectorKernel} gives the rules that they follow.
 */
final class SampleLoops {
  private static final int MAX_FLOAT_BITS = Float.floatToRawIntBits(Float.MAX_VALUE);

  private SampleLoops() {}

  static void sample(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, double[] z, int zAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector normals =
          DOUBLE.cast(FloatVector.fromArray(HALF, s, sAt + i).convertShape(F2D, DOUBLES, 0));
      DoubleVector step = normals.mul(DoubleVector.fromArray(DOUBLES, sigma, from + i));
      step.add(DoubleVector.fromArray(DOUBLES, mean, from + i)).intoArray(z, zAt + i);
    }
  }

  static void sampleRounded(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector normals =
          DOUBLE.cast(FloatVector.fromArray(HALF, s, sAt + i).convertShape(F2D, DOUBLES, 0));
      DoubleVector step = normals.mul(DoubleVector.fromArray(DOUBLES, sigma, from + i));
      DoubleVector exact = step.add(DoubleVector.fromArray(DOUBLES, mean, from + i));
      HALF_FLOAT.cast(exact.convertShape(D2F, HALF, 0)).intoArray(z, zAt + i);
    }
  }

  static void sampleFour(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      float[] s,
      int sAt,
      int pitch,
      double[][] z,
      int zAt,
      int zPitch) {
    double[] z0 = z[0];
    double[] z1 = z[1];
    double[] z2 = z[2];
    double[] z3 = z[3];
    int to1 = zAt + zPitch;
    int to2 = to1 + zPitch;
    int to3 = to2 + zPitch;
    int at1 = sAt + pitch;
    int at2 = at1 + pitch;
    int at3 = at2 + pitch;
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector centre = DoubleVector.fromArray(DOUBLES, mean, from + i);
      DoubleVector scale = DoubleVector.fromArray(DOUBLES, sigma, from + i);
      DoubleVector s0 =
          DOUBLE.cast(FloatVector.fromArray(HALF, s, sAt + i).convertShape(F2D, DOUBLES, 0));
      DoubleVector s1 =
          DOUBLE.cast(FloatVector.fromArray(HALF, s, at1 + i).convertShape(F2D, DOUBLES, 0));
      DoubleVector s2 =
          DOUBLE.cast(FloatVector.fromArray(HALF, s, at2 + i).convertShape(F2D, DOUBLES, 0));
      DoubleVector s3 =
          DOUBLE.cast(FloatVector.fromArray(HALF, s, at3 + i).convertShape(F2D, DOUBLES, 0));
      s0.mul(scale).add(centre).intoArray(z0, zAt + i);
      s1.mul(scale).add(centre).intoArray(z1, to1 + i);
      s2.mul(scale).add(centre).intoArray(z2, to2 + i);
      s3.mul(scale).add(centre).intoArray(z3, to3 + i);
    }
  }

  static void sampleFloats(
      float[] mean, float[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt) {
    for (int i = 0; i < count; i += FLOATS.length()) {
      FloatVector normals = FLOAT.cast(FloatVector.fromArray(FLOATS, s, sAt + i));
      FloatVector step = normals.mul(FloatVector.fromArray(FLOATS, sigma, from + i));
      step.add(FloatVector.fromArray(FLOATS, mean, from + i)).intoArray(z, zAt + i);
    }
  }

  /** Counts the coordinates for which floats suffice. */
  static int countPrecise(float[] mean, float[] sigma, int from, int count) {
    int precise = 0;
    for (int i = from; i < from + count; i += FLOATS.length()) {
      FloatVector size = FLOAT.cast(FloatVector.fromArray(FLOATS, mean, i)).abs();
      FloatVector least = size.mul(MIN_FLOAT_STEP).add(MIN_FLOAT_SIGMA);
      FloatVector scale = FLOAT.cast(FloatVector.fromArray(FLOATS, sigma, i));
      precise += least.lt(scale).and(scale.lt(MAX_FLOAT_SIGMA)).trueCount();
    }
    return precise;
  }

  static void narrow(double[] z, int zAt, int count, float[] floats, int floatsAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      var rounded =
          DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i)).convertShape(D2F, HALF, 0);
      HALF_FLOAT.cast(rounded).intoArray(floats, floatsAt + i);
    }
  }

  /** Replaces each infinity by the largest float of its sign. */
  static void makeFinite(float[] floats, int from, int count) {
    for (int i = from; i < from + count; i += FLOATS.length()) {
      IntVector bits =
          INT.cast(FLOAT.cast(FloatVector.fromArray(FLOATS, floats, i)).reinterpretAsInts());
      bits = bits.and(Integer.MAX_VALUE).min(MAX_FLOAT_BITS).or(bits.and(Integer.MIN_VALUE));
      FLOAT.cast(bits.reinterpretAsFloats()).intoArray(floats, i);
    }
  }
}
