package io.snes.property;

import java.util.Random;
import java.util.SplittableRandom;

/** Random draws that are the same on every JDK. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong()); // Near seeds of Random are alike.
  }

  boolean oneIn(int n) {
    return random.nextInt(n) == 0;
  }

  int from(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  double between(double low, double high) {
    return low + (high - low) * random.nextDouble();
  }

  /** Returns a number whose logarithm is uniform. */
  double magnitude(double low, double high) {
    return StrictMath.exp(between(StrictMath.log(low), StrictMath.log(high)));
  }

  double normal() {
    return random.nextGaussian();
  }

  <T> T anyOf(T[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Returns the first choice, but once in n times one of the others. */
  <T> T mostlyFirst(T[] choices, int n) {
    return choices[oneIn(n) ? from(1, choices.length - 1) : 0];
  }
}
