package io.snes.bench.problems;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Lets a test function read like its formula. */
final class Terms {
  private Terms() {}

  static double square(double z) {
    return z * z;
  }

  static double sum(int count, IntToDoubleFunction term) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += term.applyAsDouble(i);
    }
    return sum;
  }

  static double[] map(int count, IntToDoubleFunction element) {
    double[] array = new double[count];
    Arrays.setAll(array, element);
    return array;
  }
}
