package io.snes.cli.spec;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.OptionalDouble;

/** Numbers as text, the same in any locale and on any JDK. */
public final class Numbers {
  private Numbers() {}

  /** Writes every digit, with no exponent, which shells, YAML and some option parsers misread. */
  public static String plain(double finite) {
    return decimal(finite).toPlainString();
  }

  /** Writes every digit for a person, with an exponent in place of a long run of zeros. */
  public static String readable(double finite) {
    return Math.abs(finite) < 1e15 && Math.abs(finite) >= 1e-6
        ? plain(finite)
        : decimal(finite).toString();
  }

  /**
   * Returns a short decimal that reads back as the same double. {@link Double#toString} will not
   * do, because JDK 17 and JDK 25 give different digits for numbers such as 2e23.
   */
  static BigDecimal decimal(double finite) {
    BigDecimal exact = new BigDecimal(finite);
    for (int digits = 15; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (rounded.doubleValue() == finite) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  /** Reads a finite decimal number. Unlike {@link Double#parseDouble}, it refuses "1f" or "3d". */
  public static OptionalDouble parse(String text) {
    try {
      double number = new BigDecimal(text.strip()).doubleValue();
      return Double.isFinite(number) ? OptionalDouble.of(number) : OptionalDouble.empty();
    } catch (NumberFormatException e) {
      return OptionalDouble.empty();
    }
  }

  /** Reads a finite decimal number, or throws an exception that says what it was to be. */
  public static double require(String what, String text) {
    return parse(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    what + " is '" + text + "', but must be a number such as 0.5 or 1e-3"));
  }
}
