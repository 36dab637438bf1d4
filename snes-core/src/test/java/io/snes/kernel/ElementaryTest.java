package io.snes.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The error bounds that the Javadoc of {@link Elementary} states. */
class ElementaryTest {
  @Test
  void logarithm() {
    double worst = 0;
    int top = Float.floatToIntBits(0x1p31f);
    // Every float of the top two octaves, where the result is small, and a sample of the others.
    for (int bits = Float.floatToIntBits(1);
        bits <= top;
        bits += bits < top - (2 << 23) ? 101 : 1) {
      float x = Float.intBitsToFloat(bits);
      int depth = Elementary.depth(bits);
      float log = Elementary.minusTwoLog((float) depth, (float) (depth & Elementary.FRACTION));
      // The root is NaN if the logarithm is below zero.
      worst = Math.max(worst, Math.abs(Math.pow(Math.sqrt(log), 2) + 2 * Math.log(x * 0x1p-31)));
    }
    assertThat(worst).isLessThan(1.7e-4);
  }

  @Test
  void sineAndCosine() {
    assertThat(worst(0.5, x -> Elementary.sin(1, (float) x) - Math.sin(2 * Math.PI * x)))
        .isLessThan(1e-5);
    assertThat(worst(0.5, x -> Elementary.cos(1, (float) x) - Math.cos(2 * Math.PI * x)))
        .isLessThan(7e-5);
  }

  @Test
  void exponential() {
    DoubleUnaryOperator error = x -> Elementary.exp(x) / Math.exp(x) - 1;
    assertThat(worst(Elementary.MAX_LOG, error)).isLessThan(1e-13);
    assertThat(worst(0.1, error)).isLessThan(5e-16);
    assertThat(Elementary.exp(0)).isEqualTo(1);
  }

  @Test
  void quickExponential() {
    DoubleUnaryOperator error = x -> Elementary.quickExp(x) / Math.exp(x) - 1;
    assertThat(worst(Elementary.MAX_EXPONENT, error)).isLessThan(1e-7);
    assertThat(worst(8, error)).isLessThan(1e-12);
    assertThat(Elementary.quickExp(0)).isEqualTo(1);
  }

  private static double worst(double range, DoubleUnaryOperator error) {
    int half = 1 << 20;
    return IntStream.rangeClosed(-half, half)
        .mapToDouble(i -> Math.abs(error.applyAsDouble(range * i / half)))
        .max()
        .orElseThrow();
  }
}
