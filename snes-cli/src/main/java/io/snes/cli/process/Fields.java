package io.snes.cli.process;

import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.ValueLocation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The last value and measures in one stream or file, as text. Not thread-safe. */
final class Fields {
  private static final Pattern NUMBER_LIKE =
      Pattern.compile("(?i)[-+]?(\\.?\\d[\\d.,]*+([ed][-+]?\\d+)?|nan|inf|infinity|null|none|na)");

  /** The patterns of one task. Immutable. */
  static final class Syntax {
    private final Map<String, Pattern> measures = new LinkedHashMap<>();

    /** Null if the value is the last line. */
    private final @Nullable Pattern value;

    Syntax(ValueLocation source, List<String> measureNames) {
      measureNames.forEach(name -> measures.put(name, field(name)));
      String name = source.name();
      String pattern = source.pattern();
      value = name != null ? field(name) : pattern != null ? Pattern.compile(pattern) : null;
    }

    /**
     * Matches {@code loss=0.1}, {@code loss: 0.1}, {@code "loss": 0.1} and {@code
     * loss=tensor(0.1)}, but not {@code val_loss=0.1}. A comma before a digit belongs to the text,
     * so that 1,5 is refused and not read as 1.
     */
    private static Pattern field(String name) {
      return Pattern.compile(
          "(?<![\\p{L}\\d_])(?<![\\p{L}\\d_-][./-])[\"']?"
              + Pattern.quote(name)
              + "[\"']?\\s*[=:]\\s*(?:[\\w.]+\\(|[\"'])?"
              + "([^\\s,;|\"')\\]}]++(?:,\\d++)?)[\"')]?[,;]?");
    }
  }

  private final Syntax syntax;
  private final Map<String, String> measures = new HashMap<>();
  private @Nullable String value;

  Fields(Syntax syntax) {
    this.syntax = syntax;
  }

  /** Returns whether this line gave a value, which may be one such as "nan". */
  boolean take(String line) {
    String rest = line;
    for (Map.Entry<String, Pattern> measure : syntax.measures.entrySet()) {
      String found = line.contains(measure.getKey()) ? last(measure.getValue(), line) : null;
      if (found != null) {
        measures.put(measure.getKey(), found);
        rest = measure.getValue().matcher(rest).replaceAll("");
      }
    }
    if (syntax.value != null) {
      String found = last(syntax.value, line);
      value = found != null ? found : value;
      return found != null;
    }
    // The braces that remain of {"stress": 5} are no last line.
    if (rest.length() < line.length() && rest.chars().noneMatch(Character::isLetterOrDigit)) {
      return false;
    }
    value = rest.strip();
    return NUMBER_LIKE.matcher(value).matches();
  }

  private static @Nullable String last(Pattern pattern, String line) {
    String found = null;
    for (Matcher match = pattern.matcher(line); match.find(); ) {
      String text = match.group(match.groupCount());
      found = text != null ? text.strip() : found;
    }
    return found;
  }

  @Nullable String value() {
    return value;
  }

  @Nullable String measure(String name) {
    return measures.get(name);
  }

  /** Fortran writes the exponent of a double with a D. */
  static OptionalDouble number(String text) {
    // BigDecimal takes quadratic time, and no double has so many digits.
    return text.length() > 2000 ? OptionalDouble.empty() : Numbers.parse(text.replace('D', 'E'));
  }

  /** The number of a field may end in a percent sign, or in the full stop of a sentence. */
  static OptionalDouble numberInField(String text) {
    return number(text.replaceFirst("(?<=\\d)%?\\.?$", ""));
  }
}
