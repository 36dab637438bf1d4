package io.snes.bench.speed;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.openjdk.jmh.annotations.CompilerControl;

/** The objective of every contender. It is vectorised, so that the optimiser is what is timed. */
final class Sphere {
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private Sphere() {}

  static String width() {
    return DOUBLES.vectorBitSize() + "-bit vectors";
  }

  static double of(double[] x) {
    return of(x, 0, x.length);
  }

  /**
   * Compiled on its own, it is the same code for every contender. Inlined, it is at times boxed.
   */
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  static double of(double[] x, int from, int count) {
    // Four sums, so that one addition need not wait for the last.
    DoubleVector sum0 = DoubleVector.zero(DOUBLES);
    DoubleVector sum1 = sum0;
    DoubleVector sum2 = sum0;
    DoubleVector sum3 = sum0;
    int lanes = DOUBLES.length();
    int whole = count & -(4 * lanes);
    for (int i = 0; i < whole; i += 4 * lanes) {
      DoubleVector x0 = DoubleVector.fromArray(DOUBLES, x, from + i);
      DoubleVector x1 = DoubleVector.fromArray(DOUBLES, x, from + i + lanes);
      DoubleVector x2 = DoubleVector.fromArray(DOUBLES, x, from + i + 2 * lanes);
      DoubleVector x3 = DoubleVector.fromArray(DOUBLES, x, from + i + 3 * lanes);
      sum0 = sum0.add(x0.mul(x0));
      sum1 = sum1.add(x1.mul(x1));
      sum2 = sum2.add(x2.mul(x2));
      sum3 = sum3.add(x3.mul(x3));
    }
    double tail = plain(x, from + whole, from + count);
    return sum0.add(sum1).add(sum2.add(sum3)).reduceLanes(VectorOperators.ADD) + tail;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  static double ofFloats(float[] x) {
    FloatVector sum0 = FloatVector.zero(FLOATS);
    FloatVector sum1 = sum0;
    FloatVector sum2 = sum0;
    FloatVector sum3 = sum0;
    int lanes = FLOATS.length();
    int whole = x.length & -(4 * lanes);
    for (int i = 0; i < whole; i += 4 * lanes) {
      FloatVector x0 = FloatVector.fromArray(FLOATS, x, i);
      FloatVector x1 = FloatVector.fromArray(FLOATS, x, i + lanes);
      FloatVector x2 = FloatVector.fromArray(FLOATS, x, i + 2 * lanes);
      FloatVector x3 = FloatVector.fromArray(FLOATS, x, i + 3 * lanes);
      sum0 = sum0.add(x0.mul(x0));
      sum1 = sum1.add(x1.mul(x1));
      sum2 = sum2.add(x2.mul(x2));
      sum3 = sum3.add(x3.mul(x3));
    }
    double sum = sum0.add(sum1).add(sum2.add(sum3)).reduceLanes(VectorOperators.ADD);
    for (int i = whole; i < x.length; i++) {
      sum += x[i] * x[i];
    }
    return sum;
  }

  /** The sphere as most people write it, each addition waiting for the last. */
  static double plain(double[] x) {
    return plain(x, 0, x.length);
  }

  private static double plain(double[] x, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += x[i] * x[i];
    }
    return sum;
  }
}
