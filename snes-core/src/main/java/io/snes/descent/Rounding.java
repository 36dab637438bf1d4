package io.snes.descent;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** Reads from the digits of some costs how coarsely the objective rounds them. */
final class Rounding {
  /** So many costs do not all end in zeros by chance. */
  private static final int SAMPLE = 12;

  /** The binary digits that a double has beyond a float's. */
  private static final int BEYOND_FLOAT = 29;

  // The significant decimal digits of a cost that a program has printed.
  private static final int FEWEST_DIGITS = 4;
  private static final int MOST_DIGITS = 12;

  private Rounding() {}

  /** Returns the unit of the last digit of finite costs. Zeros are left out. */
  static double unit(double[] costs) {
    double[] sample = Arrays.stream(costs).filter(cost -> cost != 0).limit(SAMPLE).toArray();
    return sample.length == 0 ? 0 : Math.max(binaryUnit(sample), decimalUnit(sample));
  }

  /** Finds costs that were floats, or are small differences of large numbers. */
  private static double binaryUnit(double[] sample) {
    double unit = Double.POSITIVE_INFINITY;
    for (double cost : sample) {
      int zeros = Long.numberOfTrailingZeros(Double.doubleToLongBits(cost));
      unit = Math.min(unit, Math.scalb(Math.ulp(cost), Math.min(zeros, BEYOND_FLOAT)));
    }
    return unit;
  }

  /** Returns zero unless all are short decimal numbers. */
  private static double decimalUnit(double[] sample) {
    double unit = 0;
    for (int digits = MOST_DIGITS;
        digits >= FEWEST_DIGITS && haveAtMost(digits, sample);
        digits--) {
      BigDecimal first = new BigDecimal(sample[0]);
      unit =
          BigDecimal.ONE
              .scaleByPowerOfTen(first.precision() - first.scale() - digits)
              .doubleValue();
    }
    return unit;
  }

  private static boolean haveAtMost(int digits, double[] sample) {
    for (double cost : sample) {
      double rounded = new BigDecimal(cost).round(new MathContext(digits)).doubleValue();
      if (Math.abs(rounded - cost) > 2 * Math.ulp(cost)) {
        return false;
      }
    }
    return true;
  }
}
