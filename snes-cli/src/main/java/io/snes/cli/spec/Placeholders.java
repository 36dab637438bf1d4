package io.snes.cli.spec;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces {@code {name}} in text. {@code {{name}}} stands for {@code {name}} itself. A shell's
 * {@code ${name}} and all other braces stay as they are.
 */
final class Placeholders {
  private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\d_.-]*";
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(\\{" + NAME + "})}|(?<!\\$)\\{(" + NAME + ")}");

  private Placeholders() {}

  static void checkName(String name) {
    if (!name.matches(NAME)) {
      throw new IllegalArgumentException(
          "the name '" + name + "' must be a letter or _, then letters, digits, _, - or .");
    }
  }

  static List<String> namesIn(String text) {
    return PLACEHOLDER
        .matcher(text)
        .results()
        .map(m -> m.group(2))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Values are not searched for placeholders in their turn. */
  static String fill(String text, Map<String, String> values) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            m ->
                Matcher.quoteReplacement(m.group(2) == null ? m.group(1) : values.get(m.group(2))));
  }
}
