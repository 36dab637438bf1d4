package io.snes.cli.spec;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of numbers, ends included, or a list of choices. A choice's value is its index.
 *
 * @param choices empty for a range
 */
public record Variable(
    String name,
    double lower,
    double upper,
    boolean log,
    boolean whole,
    List<String> choices,
    @Nullable Double start) {
  /** Past this, doubles skip whole numbers. */
  private static final double LARGEST_WHOLE = 0x1p53;

  /** Refuses a variable that cannot be searched. */
  public Variable {
    Placeholders.checkName(name);
    require(lower < upper, "the lower end must be below the upper");
    require(Math.max(-lower, upper) <= 1e300, "the ends must be within -1e300..1e300");
    require(!log || lower > 0, "a log scale needs a lower end above 0");
    require(!whole || (isWhole(lower) && isWhole(upper)), "int needs whole ends, up to 2^53");
    require(start == null || (start >= lower && start <= upper), "the start is outside the range");
    require(start == null || !whole || isWhole(start), "int needs a whole start");
  }

  /** Returns a range from the texts of its parts; that of the start may be empty. */
  static Variable range(
      String name, String lower, String upper, boolean log, boolean whole, String start) {
    return new Variable(
        name,
        Numbers.require("the lower end", lower),
        Numbers.require("the upper end", upper),
        log,
        whole,
        List.of(),
        start.isEmpty() ? null : Numbers.require("the start", start));
  }

  /** Returns a list of choices; the start may be empty. */
  static Variable choice(String name, List<String> choices, String start) {
    require(choices.size() > 1, "expected a range such as 0..1, or choices such as a,b");
    for (String choice : choices) {
      require(!choice.isEmpty(), "a choice is empty");
      require(Collections.frequency(choices, choice) == 1, "'" + choice + "' is listed twice");
    }
    require(start.isEmpty() || choices.contains(start), "the start is none of the choices");
    Double first = start.isEmpty() ? null : (double) choices.indexOf(start);
    return new Variable(name, 0, choices.size() - 1, false, true, List.copyOf(choices), first);
  }

  /** Returns whether this is a list of choices. */
  public boolean isChoice() {
    return !choices.isEmpty();
  }

  /** Returns a value as the program gets it. */
  public String text(double value) {
    return isChoice() ? choices.get((int) value) : Numbers.plain(value);
  }

  /** Returns the start that was given; or else the first choice, or the middle of the range. */
  public double first() {
    if (start != null) {
      return start;
    }
    double middle = log ? Math.sqrt(lower) * Math.sqrt(upper) : (lower + upper) / 2;
    return isChoice() ? 0 : whole ? Math.rint(middle) : Math.max(lower, Math.min(middle, upper));
  }

  /** Returns how many values there are, which may be infinitely many. */
  public double size() {
    return whole ? upper - lower + 1 : Double.POSITIVE_INFINITY;
  }

  private static boolean isWhole(double number) {
    return number == Math.rint(number) && Math.abs(number) <= LARGEST_WHOLE;
  }

  private static void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalArgumentException(fault);
    }
  }
}
