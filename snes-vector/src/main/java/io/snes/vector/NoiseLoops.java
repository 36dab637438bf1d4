package io.snes.vector;

import static io.snes.kernel.Elementary.COS0;
import static io.snes.kernel.Elementary.COS2;
import static io.snes.kernel.Elementary.COS4;
import static io.snes.kernel.Elementary.COS6;
import static io.snes.kernel.Elementary.COS8;
import static io.snes.kernel.Elementary.FRACTION;
import static io.snes.kernel.Elementary.LOG1;
import static io.snes.kernel.Elementary.LOG3;
import static io.snes.kernel.Elementary.LOG5;
import static io.snes.kernel.Elementary.LOG_BIAS;
import static io.snes.kernel.Elementary.LOG_PER_OCTAVE;
import static io.snes.kernel.Elementary.SIN1;
import static io.snes.kernel.Elementary.SIN3;
import static io.snes.kernel.Elementary.SIN5;
import static io.snes.kernel.Elementary.SIN7;
import static io.snes.kernel.Elementary.SQRT_HALF_BITS;
import static io.snes.kernel.Noise.GROUP;
import static io.snes.kernel.Noise.LANES;
import static io.snes.vector.Lanes.FLOAT;
import static io.snes.vector.Lanes.FLOATS;
import static io.snes.vector.Lanes.INT;
import static io.snes.vector.Lanes.INTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** The vector loops that draw noise. {@link VectorKernel} gives the rules that they follow. */
final class NoiseLoops {
  /** The first lane of the second vector of generators; zero if one vector holds them all. */
  private static final int SECOND = INTS.length() % LANES;

  private NoiseLoops() {}

  /** Steps two vectors of generators at once, s and t, since one would wait for its last step. */
  static void bits(int[] state, int[] words, int count) {
    for (int lane = 0; lane < LANES; lane += 2 * INTS.length()) {
      IntVector s0 = IntVector.fromArray(INTS, state, lane);
      IntVector s1 = IntVector.fromArray(INTS, state, LANES + lane);
      IntVector s2 = IntVector.fromArray(INTS, state, 2 * LANES + lane);
      IntVector s3 = IntVector.fromArray(INTS, state, 3 * LANES + lane);
      IntVector t0 = IntVector.fromArray(INTS, state, SECOND + lane);
      IntVector t1 = IntVector.fromArray(INTS, state, SECOND + LANES + lane);
      IntVector t2 = IntVector.fromArray(INTS, state, SECOND + 2 * LANES + lane);
      IntVector t3 = IntVector.fromArray(INTS, state, SECOND + 3 * LANES + lane);
      for (int i = lane; i < count; i += LANES) {
        // C2 forgets the class of a vector that a loop carries round.
        s0 = INT.cast(s0);
        s1 = INT.cast(s1);
        s2 = INT.cast(s2);
        s3 = INT.cast(s3);
        s0.add(s3).intoArray(words, i);
        IntVector shifted = s1.lanewise(LSHL, 9);
        s2 = s2.lanewise(XOR, s0);
        s3 = s3.lanewise(XOR, s1);
        s1 = s1.lanewise(XOR, s2);
        s0 = s0.lanewise(XOR, s3);
        s2 = s2.lanewise(XOR, shifted);
        s3 = s3.lanewise(ROL, 11);
        if (SECOND != 0) {
          t0 = INT.cast(t0);
          t1 = INT.cast(t1);
          t2 = INT.cast(t2);
          t3 = INT.cast(t3);
          t0.add(t3).intoArray(words, SECOND + i);
          shifted = t1.lanewise(LSHL, 9);
          t2 = t2.lanewise(XOR, t0);
          t3 = t3.lanewise(XOR, t1);
          t1 = t1.lanewise(XOR, t2);
          t0 = t0.lanewise(XOR, t3);
          t2 = t2.lanewise(XOR, shifted);
          t3 = t3.lanewise(ROL, 11);
        }
      }
    }
  }

  static void squaredRadii(int[] words, int count, float[] noise, int noiseAt) {
    for (int lane = 0; lane < LANES; lane += INTS.length()) {
      for (int i = lane; i < count; i += GROUP) {
        IntVector odd = INT.cast(IntVector.fromArray(INTS, words, i)).lanewise(LSHR, 1).or(1);
        FloatVector x = FLOAT.cast(odd.convert(I2F, 0));
        IntVector reduced = INT.cast(x.reinterpretAsInts()).sub(LOG_BIAS);
        FloatVector octaves = FLOAT.cast(reduced.lanewise(ASHR, 23).convert(I2F, 0));
        FloatVector m = FLOAT.cast(reduced.and(FRACTION).add(SQRT_HALF_BITS).reinterpretAsFloats());
        FloatVector t = m.sub(1f).div(m.add(1f));
        FloatVector tt = t.mul(t);
        FloatVector log = tt.mul(LOG5).add(LOG3).mul(tt).add(LOG1).mul(t);
        log.add(octaves.mul(LOG_PER_OCTAVE)).intoArray(noise, noiseAt + i);
      }
    }
  }

  static void rotate(int[] words, int count, float[] noise, int noiseAt) {
    for (int lane = 0; lane < LANES; lane += INTS.length()) {
      for (int i = lane; i < count; i += GROUP) {
        IntVector word = INT.cast(IntVector.fromArray(INTS, words, i + LANES));
        FloatVector x = FLOAT.cast(word.convert(I2F, 0)).mul(0x1p-32f);
        FloatVector length = FLOAT.cast(FloatVector.fromArray(FLOATS, noise, noiseAt + i)).sqrt();
        IntVector signed =
            INT.cast(length.reinterpretAsInts()).lanewise(XOR, word.lanewise(LSHL, 31));
        FloatVector radius = FLOAT.cast(signed.reinterpretAsFloats());
        FloatVector xx = x.mul(x);
        FloatVector cos =
            xx.mul(COS8).add(COS6).mul(xx).add(COS4).mul(xx).add(COS2).mul(xx).add(COS0);
        FloatVector sin = xx.mul(SIN7).add(SIN5).mul(xx).add(SIN3).mul(xx).add(SIN1).mul(x);
        cos.mul(radius).intoArray(noise, noiseAt + i);
        sin.mul(radius).intoArray(noise, noiseAt + i + LANES);
      }
    }
  }
}
