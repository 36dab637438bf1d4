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
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;

import io.snes.kernel.Box;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/**
 * The vector loops that map samples to the user's points. A count is a multiple of the lane count.
 * {@link VectorKernel} gives the rules that they follow.
 */
final class SpaceLoops {
  /** Every double of this size or more is whole. */
  private static final double WHOLE = 0x1p52;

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
      VectorMask<Double> nearLower = aboveLower.lt(belowUpper);
      DoubleVector depth = belowUpper.blend(aboveLower, nearLower);
      DoubleVector t = depth.add(a).abs();
      DoubleVector inward = t.sub(a).blend(t.mul(t.div(a.mul(4))), t.lt(a.add(a)));
      DoubleVector x = upper.sub(inward).blend(lower.add(inward), nearLower);
      x = x.blend(lower, x.lt(lower)).blend(upper, upper.lt(x));
      y.blend(x, depth.lt(a)).intoArray(z, zAt + i);
    }
  }

  static void round(double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector y = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i));
      DoubleVector shift =
          DOUBLE.cast(DoubleVector.broadcast(DOUBLES, WHOLE)).blend(-WHOLE, y.lt(0));
      DoubleVector x = y.blend(y.add(shift).sub(shift), y.abs().lt(WHOLE));
      DoubleVector lower = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, least, at + i));
      DoubleVector upper = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, greatest, at + i));
      x.blend(lower, x.lt(lower)).blend(upper, upper.lt(x)).intoArray(z, zAt + i);
    }
  }

  static void exponentiate(
      double[] least, double[] greatest, int at, int count, double[] z, int zAt) {
    for (int i = 0; i < count; i += DOUBLES.length()) {
      DoubleVector y = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, z, zAt + i));
      y = y.blend(-MAX_LOG, y.lt(-MAX_LOG)).blend(MAX_LOG, y.compare(GT, MAX_LOG));
      DoubleVector rounded = y.mul(1 / LN2).add(ROUNDER);
      DoubleVector r = y.sub(rounded.sub(ROUNDER).mul(LN2));
      DoubleVector rr = r.mul(r);
      DoubleVector even = rr.mul(EXP4).add(EXP2).mul(rr).add(1);
      DoubleVector odd = rr.mul(EXP5).add(EXP3).mul(rr).add(EXP1).mul(r);
      LongVector octaves = LONG.cast(rounded.reinterpretAsLongs()).lanewise(LSHL, 52);
      LongVector ratio = LONG.cast(even.add(odd).div(even.sub(odd)).reinterpretAsLongs());
      DoubleVector x = DOUBLE.cast(ratio.add(octaves).reinterpretAsDoubles());
      DoubleVector lower = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, least, at + i));
      DoubleVector upper = DOUBLE.cast(DoubleVector.fromArray(DOUBLES, greatest, at + i));
      x.blend(lower, x.lt(lower)).blend(upper, upper.lt(x)).intoArray(z, zAt + i);
    }
  }
}
