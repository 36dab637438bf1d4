package io.snes.cli.spec;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a duration as people write it, such as {@code 90}, {@code 10m} or {@code 1h30m}. */
public final class Durations implements ITypeConverter<Double> {
  private static final Pattern PART = Pattern.compile(" *(\\d+\\.?\\d*|\\.\\d+) *([a-z]+) *");

  /** Returns the seconds. */
  @Override
  public Double convert(String text) {
    OptionalDouble plain = Numbers.parse(text);
    if (plain.isPresent()) {
      return plain.getAsDouble();
    }
    Matcher part = PART.matcher(text.toLowerCase(Locale.ROOT));
    double seconds = 0;
    do {
      if (!part.lookingAt()) {
        throw refusal(text);
      }
      seconds += Double.parseDouble(part.group(1)) * secondsIn(part.group(2), text);
      part.region(part.end(), part.regionEnd());
    } while (part.regionStart() < part.regionEnd());
    return seconds;
  }

  private static double secondsIn(String unit, String text) {
    return switch (unit) {
      case "ms" -> 0.001;
      case "s", "sec", "secs", "second", "seconds" -> 1;
      case "m", "min", "mins", "minute", "minutes" -> 60;
      case "h", "hr", "hrs", "hour", "hours" -> 3600;
      case "d", "day", "days" -> 86_400;
      case "w", "week", "weeks" -> 7 * 86_400;
      default -> throw refusal(text);
    };
  }

  private static TypeConversionException refusal(String text) {
    return new TypeConversionException(
        "'" + text + "' is no duration; write seconds, or 500ms, 10m, 1h30m or 2d");
  }
}
