package io.snes.cli.spec;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Where a call's value is. Unless a name, a pattern or the time is asked for, it is the last line.
 *
 * @param name that of a field such as {@code loss=0.12}
 * @param pattern a regular expression, whose first group or whole match is the value
 * @param file one that the call writes, and which is read in place of its output
 * @param time whether the value is the seconds that the call took
 */
public record ValueLocation(
    @Nullable String name, @Nullable String pattern, @Nullable String file, boolean time) {
  /** The last line of standard output. */
  public static final ValueLocation LAST_LINE = new ValueLocation(null, null, null, false);

  /** Refuses options that contradict each other. */
  public ValueLocation {
    if ((name != null ? 1 : 0) + (pattern != null ? 1 : 0) + (time ? 1 : 0) > 1) {
      throw new IllegalArgumentException("give only one of --value, --value-pattern and --time");
    }
    if (name != null && !name.matches("[^=:\\s]([^=]*[^=:\\s])?")) {
      throw new IllegalArgumentException(
          "--value is '" + name + "', but must be a name alone, as in --value loss");
    }
    if (file != null && file.isBlank()) {
      throw new IllegalArgumentException("--result must name a file");
    }
    if (pattern != null) {
      checkPattern(pattern);
    }
  }

  private static void checkPattern(String pattern) {
    try {
      if (Pattern.compile(pattern).matcher("").groupCount() > 1) {
        throw new IllegalArgumentException(
            "--value-pattern must have only one group, around the number; write others as (?:...)");
      }
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "--value-pattern " + pattern + ": " + e.getDescription(), e);
    }
  }
}
