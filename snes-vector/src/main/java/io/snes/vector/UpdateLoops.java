package io.snes.vector;

import static io.snes.kernel.Elementary.MAX_EXPONENT;
import static io.snes.kernel.Elementary.ROOT1;
import static io.snes.kernel.Elementary.ROOT2;
import static io.snes.kernel.Elementary.ROOT3;
import static io.snes.kernel.Elementary.ROOT4;
import static io.snes.kernel.Elementary.ROOT5;
import static io.snes.kernel.Kernel.MAX_MEAN;
import static io.snes.vector.Lanes.DOUBLE;
import static io.snes.vector.Lanes.DOUBLES;
import static io.snes.vector.Lanes.FLOAT;
import static io.snes.vector.Lanes.FLOATS;
import static io.snes.vector.Lanes.HALF;
import static io.snes.vector.Lanes.LONG;
import static io.snes.vector.Lanes.MAGNITUDE;
import static io.snes.vector.Lanes.SIGN;
import static jdk.incubator.vector.VectorOperators.F2D;

import io.snes.kernel.Kernel.Step;
import io.snes.kernel.Scratch;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;

/**
 * The vector loops that sum gradients and follow them. A count is a multiple of the lane count.
 * {@link VectorKernel} gives the rules that they follow.
 */
final class UpdateLoops {
  private static final long MAX_EXPONENT_BITS = Double.doubleToRawLongBits(MAX_EXPONENT);
  private static final long MAX_MEAN_BITS = Double.doubleToRawLongBits(MAX_MEAN);

  private UpdateLoops() {}

  /**
   * The width may be any. A vector that is stored whole is loaded sooner than one that is filled.
   */
  static void clearSums(int width, double gSigmaStart, Scratch scratch) {
    FloatVector noFloats = FLOAT.cast(FloatVector.zero(FLOATS));
    DoubleVector zero = DOUBLE.cast(DoubleVector.zero(DOUBLES));
    DoubleVector start = DOUBLE.cast(DoubleVector.broadcast(DOUBLES, gSigmaStart));
    for (int i = 0; i < width; i += FLOATS.length()) {
      noFloats.intoArray(scratch.firstMoments, i);
      noFloats.intoArray(scratch.secondMoments, i);
      zero.intoArray(scratch.gMean, i);
      zero.intoArray(scratch.gMean, i + DOUBLES.length());
      start.intoArray(scratch.gSigma, i);
      start.intoArray(scratch.gSigma, i + DOUBLES.length());
    }
  }

  /**
   * Adds four rows at a time, which share each load and store of the sums. There is no tail: the
   * last vector runs over into the spare room.
   */
  static void accumulate(
      float[] s, int sAt, int width, int rows, float[] u, int uAt, Scratch scratch) {
    float[] first = scratch.firstMoments;
    float[] second = scratch.secondMoments;
    for (int k = 0; k < rows; k += 4) {
      // A row past the end is the first one again with a utility of zero, which changes no bit.
      int at0 = sAt + k * width;
      int at1 = k + 1 < rows ? at0 + width : at0;
      int at2 = k + 2 < rows ? at1 + width : at0;
      int at3 = k + 3 < rows ? at2 + width : at0;
      float u0 = u[uAt + k];
      float u1 = k + 1 < rows ? u[uAt + k + 1] : 0;
      float u2 = k + 2 < rows ? u[uAt + k + 2] : 0;
      float u3 = k + 3 < rows ? u[uAt + k + 3] : 0;
      for (int i = 0; i < width; i += FLOATS.length()) {
        FloatVector s0 = FLOAT.cast(FloatVector.fromArray(FLOATS, s, at0 + i));
        FloatVector s1 = FLOAT.cast(FloatVector.fromArray(FLOATS, s, at1 + i));
        FloatVector s2 = FLOAT.cast(FloatVector.fromArray(FLOATS, s, at2 + i));
        FloatVector s3 = FLOAT.cast(FloatVector.fromArray(FLOATS, s, at3 + i));
        FloatVector us0 = s0.mul(u0);
        FloatVector us1 = s1.mul(u1);
        FloatVector us2 = s2.mul(u2);
        FloatVector us3 = s3.mul(u3);
        FloatVector sum = FLOAT.cast(FloatVector.fromArray(FLOATS, first, i));
        sum.add(us0).add(us1).add(us2).add(us3).intoArray(first, i);
        sum = FLOAT.cast(FloatVector.fromArray(FLOATS, second, i));
        sum = sum.add(us0.mul(s0)).add(us1.mul(s1)).add(us2.mul(s2)).add(us3.mul(s3));
        sum.intoArray(second, i);
      }
    }
  }

  /** The width may be any. */
  static void carry(int width, Scratch scratch) {
    float[] first = scratch.firstMoments;
    float[] second = scratch.secondMoments;
    double[] gMean = scratch.gMean;
    double[] gSigma = scratch.gSigma;
    for (int i = 0; i < width; i += DOUBLES.length()) {
      DoubleVector m1 =
          DOUBLE.cast(FloatVector.fromArray(HALF, first, i).convertShape(F2D, DOUBLES, 0));
      DoubleVector m2 =
          DOUBLE.cast(FloatVector.fromArray(HALF, second, i).convertShape(F2D, DOUBLES, 0));
      m1.add(DoubleVector.fromArray(DOUBLES, gMean, i)).intoArray(gMean, i);
      m2.add(DoubleVector.fromArray(DOUBLES, gSigma, i)).intoArray(gSigma, i);
    }
  }

  /**
   * Replaces each gradient of sigma by the factor that it scales sigma by. The count may be any.
   */
  static void sigmaFactors(double[] gSigma, int count, double halfRate) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector x = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, gSigma, i)).mul(halfRate);
      LongVector bits = LONG.cast(x.reinterpretAsLongs());
      bits = bits.and(MAGNITUDE).min(MAX_EXPONENT_BITS).or(bits.and(SIGN));
      x = DOUBLE.cast(bits.reinterpretAsDoubles());
      DoubleVector y =
          x.mul(ROOT5).add(ROOT4).mul(x).add(ROOT3).mul(x).add(ROOT2).mul(x).add(ROOT1);
      y = y.mul(x).add(1);
      y = y.mul(y);
      y = y.mul(y);
      y = y.mul(y);
      y = y.mul(y);
      y = y.mul(y);
      y = y.mul(y);
      y = y.mul(y);
      y = y.mul(y);
      y = y.mul(y);
      y.mul(y).intoArray(gSigma, i);
    }
  }

  static void move(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      double[] gMean,
      double[] factors,
      Step step) {
    double rate = step.meanRate();
    long min = Double.doubleToRawLongBits(step.minSigma());
    long max = Double.doubleToRawLongBits(step.maxSigma());
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector s = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, sigma, from + i));
      DoubleVector g = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, gMean, i)).mul(rate);
      DoubleVector m = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, mean, from + i)).add(s.mul(g));
      LongVector bits = LONG.cast(m.reinterpretAsLongs());
      bits = bits.and(MAGNITUDE).min(MAX_MEAN_BITS).or(bits.and(SIGN));
      DOUBLE.cast(bits.reinterpretAsDoubles()).intoArray(mean, from + i);
      s = s.mul(DoubleVector.fromArray(DOUBLES, factors, i));
      bits = LONG.cast(s.reinterpretAsLongs()).max(min).min(max);
      DOUBLE.cast(bits.reinterpretAsDoubles()).intoArray(sigma, from + i);
    }
  }
}
