package io.snes.vector;

import static io.snes.kernel.Elementary.COS1;
import static io.snes.kernel.Elementary.COS3;
import static io.snes.kernel.Elementary.COS5;
import static io.snes.kernel.Elementary.FRACTION;
import static io.snes.kernel.Elementary.LOG1;
import static io.snes.kernel.Elementary.LOG2;
import static io.snes.kernel.Elementary.LOG3;
import static io.snes.kernel.Elementary.LOG4;
import static io.snes.kernel.Elementary.LOG_PER_FLOAT;
import static io.snes.kernel.Elementary.SIN0;
import static io.snes.kernel.Elementary.SIN2;
import static io.snes.kernel.Elementary.SIN4;
import static io.snes.kernel.Elementary.TOP_BITS;
import static io.snes.kernel.NormalStream.GOLDEN;
import static io.snes.kernel.NormalStream.SCRAMBLER;
import static io.snes.kernel.NormalStream.TURNS_PER_UNIT;
import static io.snes.vector.Lanes.FLOAT;
import static io.snes.vector.Lanes.FLOATS;
import static io.snes.vector.Lanes.INT;
import static io.snes.vector.Lanes.INTS;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.snes.kernel.NormalStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * The vector loops that draw normals. There are three, since the CPU overlaps the turns of a short
 * loop better. {@link VectorKernel} gives the rules that they follow.
 */
final class NormalLoops {
  private static final int[] COUNTERS = NormalStream.counters();

  private NormalLoops() {}

  static void words(int factor, int addend, int[] words, int count) {
    for (int j = 0; j < count; j += INTS.length()) {
      IntVector x = INT.cast(IntVector.fromArray(INTS, COUNTERS, j)).mul(factor).add(addend);
      x = x.lanewise(XOR, x.lanewise(LSHR, 16)).mul(SCRAMBLER);
      x.lanewise(XOR, x.lanewise(LSHR, 15)).intoArray(words, j);
    }
  }

  /** Gives each word its squared radius, and its angle in turns. */
  static void polar(int[] words, float[] squaredRadii, float[] turns, int count) {
    for (int j = 0; j < count; j += INTS.length()) {
      IntVector word = INT.cast(IntVector.fromArray(INTS, words, j));
      FloatVector x = FLOAT.cast(word.lanewise(LSHR, 1).or(1).convert(I2F, 0));
      IntVector depth = INT.cast(IntVector.broadcast(INTS, TOP_BITS)).sub(x.reinterpretAsInts());
      FloatVector whole = FLOAT.cast(depth.convert(I2F, 0));
      FloatVector f = FLOAT.cast(depth.and(FRACTION).convert(I2F, 0));
      FloatVector bend = f.mul(LOG4).add(LOG3).mul(f).add(LOG2).mul(f).add(LOG1).mul(f);
      FloatVector angle = FLOAT.cast(word.mul(GOLDEN).convert(I2F, 0));
      bend.add(whole.mul(LOG_PER_FLOAT)).intoArray(squaredRadii, j);
      angle.mul(TURNS_PER_UNIT).intoArray(turns, j);
    }
  }

  static void rotate(float[] squaredRadii, float[] turns, int count, float[] s, int sAt) {
    for (int j = 0; j < count; j += FLOATS.length()) {
      FloatVector r = FLOAT.cast(FloatVector.fromArray(FLOATS, squaredRadii, j)).sqrt();
      FloatVector x = FLOAT.cast(FloatVector.fromArray(FLOATS, turns, j));
      FloatVector size = x.abs();
      FloatVector t = size.sub(0.25f);
      FloatVector tt = t.mul(t);
      FloatVector zeros = size.sub(0.5f).mul(x).mul(r);
      tt.mul(COS5).add(COS3).mul(tt).add(COS1).mul(t.mul(r)).intoArray(s, sAt + j);
      tt.mul(SIN4).add(SIN2).mul(tt).add(SIN0).mul(zeros).intoArray(s, sAt + count + j);
    }
  }
}
