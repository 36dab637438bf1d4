package io.snes.cli.spec;

import java.math.BigDecimal;
import java.util.OptionalDouble;

/** Numbers as text, the same in any locale. */
public final class Numbers {
  private Numbers() {}

  /** Writes every digit, with no exponent, which shells, YAML and some option parsers misread. */
  public static String plain(double finite) {
    return BigDecimal.valueOf(finite).stripTrailingZeros().toPlainString();
  }

  /** Writes every digit for a person, with an exponent in place of a long run of zeros. */
  public static String readable(double finite) {
    double size = Math.abs(finite);
    return size == 0 || (size >= 1e-6 && size < 1e15) ? plain(finite) : Double.toString(finite);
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

  static double require(String what, String text) {
    return parse(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    what + " is '" + text + "', but must be a number such as 0.5 or 1e-3"));
  }
}
