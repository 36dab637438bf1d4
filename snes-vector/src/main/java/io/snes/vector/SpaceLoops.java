package io.snes.vector;

import static io.snes.kernel.Elementary.EXP1;
import static io.snes.kernel.Elementary.EXP2;
import static io.snes.kernel.Elementary.EXP3;
import static io.snes.kernel.Elementary.EXP4;
import static io.snes.kernel.Elementary.EXP5;
import static io.snes.kernel.Elementary.LN2;
import static io.snes.kernel.Elementary.MAX_LOG;
import static io.snes.kernel.Elementary.ROUNDER;
import static io.snes.vector.Lanes.DOUBLE;
import static io.snes.vector.Lanes.DOUBLES;
import static io.snes.vector.Lanes.LONG;
import static io.snes.vector.Lanes.MAGNITUDE;
import static io.snes.vector.Lanes.SIGN;
import static jdk.incubator.vector.VectorOperators.LSHL;

import io.snes.kernel.Box;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/**
 * The vector loops that map samples to the user's points. A count is a multiple of the lane count.
 * {@link VectorKernel} gives the rules that they follow.
 */
final class SpaceLoops {
  /** Every double of this size or more is whole. */
  private static final double WHOLE = 0x1p52;

  private static final long WHOLE_BITS = Double.doubleToRawLongBits(WHOLE);
  private static final long MAX_LOG_BITS = Double.doubleToRawLongBits(MAX_LOG);

  private SpaceLoops() {}

  /**
   * Bends every lane and then picks, since a branch on whether any needs it is often mispredicted.
   */
  static void fold(Box box, int from, int count, double[] z, int zAt) {
    double[] lowers = box.lower;
    double[] uppers = box.upper;
    double[] margins = box.margin;
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector y = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i));
      DoubleVector lower = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, lowers, from + i));
      DoubleVector upper = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, uppers, from + i));
      DoubleVector a = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, margins, from + i));
      DoubleVector aboveLower = y.sub(lower);
      DoubleVector belowUpper = upper.sub(y);
      LongVector depth =
          LONG.cast(aboveLower.reinterpretAsLongs()).min(belowUpper.reinterpretAsLongs());
      DoubleVector t = DOUBLE.cast(depth.reinterpretAsDoubles()).add(a).abs();
      LongVector least = LONG.cast(t.reinterpretAsLongs()).min(a.add(a).reinterpretAsLongs());
      DoubleVector bent = DOUBLE.cast(least.reinterpretAsDoubles());
      DoubleVector curvature = DOUBLE.cast(DoubleVector.broadcast(DOUBLES, 0.25)).div(a);
      DoubleVector inward = bent.mul(curvature).mul(bent).add(t.sub(bent));
      DoubleVector width = upper.sub(lower).mul(Box.NEARLY_ALL);
      least = LONG.cast(inward.reinterpretAsLongs()).min(width.reinterpretAsLongs());
      inward = DOUBLE.cast(least.reinterpretAsDoubles());
      DoubleVector x = y.blend(lower.add(inward), aboveLower.lt(a));
      x.blend(upper.sub(inward), belowUpper.lt(a)).intoArray(z, zAt + i);
    }
  }

  /** Does the same in a cube, with a third less work. */
  static void foldInCube(Box box, int from, int count, double[] z, int zAt) {
    double a = box.margin[0];
    double curvature = 0.25 / a;
    long bend = Double.doubleToRawLongBits(a + a);
    long width = Double.doubleToRawLongBits((box.upper[0] - box.lower[0]) * Box.NEARLY_ALL);
    DoubleVector lower = DOUBLE.cast(DoubleVector.broadcast(DOUBLES, box.lower[0]));
    DoubleVector upper = DOUBLE.cast(DoubleVector.broadcast(DOUBLES, box.upper[0]));
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector y = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i));
      DoubleVector aboveLower = y.sub(lower);
      DoubleVector belowUpper = upper.sub(y);
      LongVector depth =
          LONG.cast(aboveLower.reinterpretAsLongs()).min(belowUpper.reinterpretAsLongs());
      DoubleVector t = DOUBLE.cast(depth.reinterpretAsDoubles()).add(a).abs();
      LongVector least = LONG.cast(t.reinterpretAsLongs()).min(bend);
      DoubleVector bent = DOUBLE.cast(least.reinterpretAsDoubles());
      DoubleVector inward = bent.mul(curvature).mul(bent).add(t.sub(bent));
      least = LONG.cast(inward.reinterpretAsLongs()).min(width);
      inward = DOUBLE.cast(least.reinterpretAsDoubles());
      DoubleVector x = y.blend(lower.add(inward), aboveLower.lt(a));
      x.blend(upper.sub(inward), belowUpper.lt(a)).intoArray(z, zAt + i);
    }
  }

  static void round(double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector y = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i));
      LongVector sign = LONG.cast(y.reinterpretAsLongs()).and(SIGN);
      DoubleVector shift = DOUBLE.cast(sign.or(WHOLE_BITS).reinterpretAsDoubles());
      DoubleVector x = y.blend(y.add(shift).sub(shift), y.abs().lt(WHOLE));
      DoubleVector lower = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, least, at + i));
      DoubleVector upper = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, greatest, at + i));
      x.blend(lower, x.lt(lower)).blend(upper, upper.lt(x)).intoArray(z, zAt + i);
    }
  }

  static void exponentiate(int count, double[] z, int zAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector y = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i));
      LongVector bits = LONG.cast(y.reinterpretAsLongs());
      bits = bits.and(MAGNITUDE).min(MAX_LOG_BITS).or(bits.and(SIGN));
      y = DOUBLE.cast(bits.reinterpretAsDoubles());
      DoubleVector rounded = y.mul(1 / LN2).add(ROUNDER);
      DoubleVector r = y.sub(rounded.sub(ROUNDER).mul(LN2));
      DoubleVector rr = r.mul(r);
      DoubleVector even = rr.mul(EXP4).add(EXP2).mul(rr).add(1);
      DoubleVector odd = rr.mul(EXP5).add(EXP3).mul(rr).add(EXP1).mul(r);
      LongVector octaves = LONG.cast(rounded.reinterpretAsLongs()).lanewise(LSHL, 52);
      LongVector ratio = LONG.cast(even.add(odd).div(even.sub(odd)).reinterpretAsLongs());
      DOUBLE.cast(ratio.add(octaves).reinterpretAsDoubles()).intoArray(z, zAt + i);
    }
  }

  /** Clamps positive values. In one loop with their exponential, it would be too much for C2. */
  static void limit(double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector x = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i));
      DoubleVector lower = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, least, at + i));
      DoubleVector upper = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, greatest, at + i));
      LongVector bits = LONG.cast(x.reinterpretAsLongs());
      bits = bits.max(lower.reinterpretAsLongs()).min(upper.reinterpretAsLongs());
      DOUBLE.cast(bits.reinterpretAsDoubles()).intoArray(z, zAt + i);
    }
  }
}
