package io.snes.cli.spec;

import com.google.gson.JsonPrimitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A range of numbers, ends included, or a list of choices. A choice's value is its index. A fixed
 * variable is a list of one choice.
 *
 * @param choices empty for a range
 * @param step if not null, the range holds only the lower end plus multiples of this
 * @param sigma how far from the start to look; on a log scale, in natural-log units
 */
public record Variable(
    String name,
    double lower,
    double upper,
    boolean log,
    boolean whole,
    List<String> choices,
    @Nullable Double start,
    @Nullable Double step,
    @Nullable Double sigma) {
  /** Past this, doubles skip whole numbers. */
  private static final double LARGEST_WHOLE = 0x1p53;

  /** A number within this share of a step from the grid is on it, as 0.1 + 0.2 is at 0.3. */
  private static final double GRID_TOLERANCE = 1e-9;

  private static final String JSON_NUMBER = "-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d{1,3})?";

  /** Refuses a variable that cannot be searched. */
  public Variable {
    Placeholders.checkName(name);
    if (choices.isEmpty()) {
      require(lower < upper, "the lower end must be below the upper");
      require(Math.max(-lower, upper) <= 1e300, "the ends must be within -1e300..1e300");
      require(!log || lower > 0, "a log scale needs a lower end above 0");
      require(!whole || (isWhole(lower) && isWhole(upper)), "int needs whole ends, up to 2^53");
    } else {
      lower = 0;
      upper = choices.size() - 1;
    }
    require(start == null || (start >= lower && start <= upper), "the start is outside the range");
    require(start == null || !whole || isWhole(start), "int needs a whole start");
    require(sigma == null || sigma > 0, "sigma must be above 0");
    if (step != null) {
      require(!log, "a log scale takes no step; list the values as choices, such as 8,16,32");
      require(step > 0, "the step must be above 0");
      require(!whole || isWhole(step), "int needs a whole step");
      require((upper - lower) / step < 1e15, "the step is too small for the range");
      require(stepsBetween(lower, upper, step) >= 1, "the step is longer than the range");
      require(start == null || isOnGrid(start, lower, step), "the start lies between two steps");
    }
  }

  /** Returns a list of choices; the start is null if none was given. */
  static Variable choice(String name, List<String> choices, @Nullable String start) {
    require(!choices.isEmpty(), "expected a range such as 0..1, or choices such as a,b");
    for (String choice : choices) {
      require(Collections.frequency(choices, choice) == 1, "'" + choice + "' is listed twice");
    }
    Double first = start == null ? null : (double) indexOf(start, choices);
    require(first == null || first >= 0, "the start is none of the choices");
    return new Variable(name, 0, 0, false, true, List.copyOf(choices), first, null, null);
  }

  /** Returns whether this is a list of choices. */
  public boolean isChoice() {
    return !choices.isEmpty();
  }

  /** Returns whether there is only one value. */
  public boolean isFixed() {
    return choices.size() == 1;
  }

  /** Returns how many values there are, which may be infinitely many. */
  public double size() {
    if (step != null) {
      return stepsBetween(lower, upper, step) + 1;
    }
    return whole ? upper - lower + 1 : Double.POSITIVE_INFINITY;
  }

  /** Returns the k-th value, from 0, of a variable that has finitely many. */
  public double valueAt(long k) {
    // In decimals, so that the third step of 0.1 is 0.3 and not 0.30000000000000004.
    return step == null
        ? lower + k
        : Numbers.decimal(step)
            .multiply(BigDecimal.valueOf(k))
            .add(Numbers.decimal(lower))
            .doubleValue();
  }

  /** Returns the k for which {@link #valueAt} is nearest to this value. */
  public long positionOf(double value) {
    long k = Math.round((value - lower) / (step == null ? 1 : step));
    return Math.max(0, Math.min(k, (long) size() - 1));
  }

  /** Returns the value that this variable can have that is nearest to a number. */
  public double nearest(double number) {
    return Double.isFinite(size())
        ? valueAt(positionOf(number))
        : Math.max(lower, Math.min(number, upper));
  }

  /** Returns a value as the program gets it. */
  public String text(double value) {
    return isChoice() ? choices.get((int) value) : Numbers.plain(value);
  }

  /** Returns the value that a text stands for, if this variable can have it. */
  public OptionalDouble valueOf(String text) {
    if (isChoice()) {
      int index = indexOf(text, choices);
      return index < 0 ? OptionalDouble.empty() : OptionalDouble.of(index);
    }
    double number = Numbers.parse(text).orElse(Double.NaN);
    boolean allowed =
        number >= lower
            && number <= upper
            && (step == null ? !whole || isWhole(number) : isOnGrid(number, lower, step));
    return allowed ? OptionalDouble.of(nearest(number)) : OptionalDouble.empty();
  }

  /** Returns the start that was given, as the program gets it. */
  public Optional<String> startText() {
    return start == null ? Optional.empty() : Optional.of(text(nearest(start)));
  }

  /** Returns a text of this variable as a number or a boolean, if all of its values are such. */
  public JsonPrimitive json(String text) {
    if (choices.stream().allMatch(choice -> choice.matches(JSON_NUMBER))) {
      return new JsonPrimitive(new BigDecimal(text));
    }
    return List.of("true", "false").containsAll(choices)
        ? new JsonPrimitive(Boolean.valueOf(text))
        : new JsonPrimitive(text);
  }

  /** Finds a choice by its text, or else by its number, so that 16.0 is the choice 16. */
  private static int indexOf(String text, List<String> choices) {
    int index = choices.indexOf(text);
    if (index >= 0 || Numbers.parse(text).isEmpty()) {
      return index;
    }
    return choices.stream().map(Numbers::parse).toList().indexOf(Numbers.parse(text));
  }

  private static double stepsBetween(double lower, double upper, double step) {
    return Numbers.decimal(upper)
        .subtract(Numbers.decimal(lower))
        .divide(Numbers.decimal(step), 0, RoundingMode.FLOOR)
        .doubleValue();
  }

  private static boolean isOnGrid(double number, double lower, double step) {
    double offGrid = Math.abs(number - lower - step * Math.rint((number - lower) / step));
    return offGrid <= GRID_TOLERANCE * step + 4 * Math.ulp(Math.abs(number) + Math.abs(lower));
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
