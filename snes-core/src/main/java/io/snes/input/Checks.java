package io.snes.input;

import java.util.function.DoublePredicate;
import java.util.function.Supplier;

/** Refusals of bad input, each naming the argument and its value. */
public final class Checks {
  private static final long MEGABYTE = 1 << 20;

  private Checks() {}

  public static void require(boolean valid, String name, Object value, String requirement) {
    if (!valid) {
      throw refusal(name, value, requirement);
    }
  }

  public static IllegalArgumentException refusal(String name, Object value, String requirement) {
    return new IllegalArgumentException(name + " is " + value + ", but must be " + requirement);
  }

  public static long atLeast(long least, String name, long value) {
    require(value >= least, name, value, "at least " + least);
    return value;
  }

  public static double notNegative(String name, double value) {
    require(value >= 0 && Double.isFinite(value), name, value, "finite and not negative");
    return value;
  }

  public static double fraction(String name, double value) {
    require(value >= 0 && value < 1, name, value, "at least 0 and below 1");
    return value;
  }

  public static void each(String name, double[] values, DoublePredicate valid, String requirement) {
    for (int i = 0; i < values.length; i++) {
      if (!valid.test(values[i])) {
        throw refusal(name + "[" + i + "]", values[i], requirement);
      }
    }
  }

  public static void length(String name, int length, int expected) {
    if (length != expected) {
      throw refusal(name + ".length", length, String.valueOf(expected));
    }
  }

  /** Runs an allocation, or refuses it with the memory that it needs. */
  public static <T> T allocate(String what, long bytes, Supplier<T> allocation) {
    if (bytes > Runtime.getRuntime().maxMemory()) {
      throw tooLarge(what, bytes);
    }
    try {
      return allocation.get();
    } catch (OutOfMemoryError full) {
      // How much of the heap is garbage is unknown until the collector has tried.
      throw tooLarge(what, bytes);
    }
  }

  public static IllegalArgumentException tooLarge(String what, long bytes) {
    return new IllegalArgumentException(shortage(what, bytes));
  }

  /** Says that something does not fit in the heap. */
  public static String shortage(String what, long bytes) {
    return "%s needs %s MB, which is not free in a heap of %s MB; raise -Xmx"
        .formatted(what, bytes / MEGABYTE + 1, Runtime.getRuntime().maxMemory() / MEGABYTE);
  }
}
