package io.snes.cli.spec;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Refuses ranges and lists as other tools write them, such as {@code [0,1]} or {@code 1,2,...,10}.
 * They would otherwise be taken for choices, and the program would be called with "[0".
 */
final class Misspellings {
  private static final String NUMBER = "[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?";
  private static final Pattern ANY_NUMBER = Pattern.compile("(?<![\\w])" + NUMBER);

  /** Brackets around the whole, with or without a function's name: uniform(0,1) or {a,b}. */
  private static final Pattern BRACKETED = Pattern.compile("[\\w.]*\\s*[(\\[{][^)\\]}]*[)\\]}]+");

  private static final Pattern COMMA_IN_BRACKETS = Pattern.compile("[(\\[{][^)\\]}]*,");
  private static final Pattern ELLIPSIS =
      Pattern.compile("(.*),\\s*(?:\\.{2,}|\u2026)\\s*(,.*|\\d.*)?");

  /** Two numbers with something else than two dots between them: 1-5, 0:1, 0:1:0.1 or 1 to 5. */
  private static final Pattern OTHER_RANGE =
      Pattern.compile("(%1$s)\\s*(?:[-:~\u2013\u2026 ]|to)\\s*(%1$s)(?::%1$s)?".formatted(NUMBER));

  /** A list with another separator than the comma: a|b, a;b or 1 2 3. */
  private static final Pattern OTHER_LIST =
      Pattern.compile("[^,\\s]+(\\s*[|;]\\s*[^,\\s]+)+|%1$s( +%1$s){2,}".formatted(NUMBER));

  private Misspellings() {}

  /** Double quotes say that a choice is meant as it stands, so nothing in them is refused. */
  static void check(String name, String values, char separator) {
    if (values.startsWith("\"")) {
      return;
    }
    List<String> numbers = ANY_NUMBER.matcher(values).results().map(MatchResult::group).toList();
    var range = OTHER_RANGE.matcher(values);
    if (range.matches()) {
      throw refusal("write a range as %s=%s..%s".formatted(name, range.group(1), range.group(2)));
    }
    if (ELLIPSIS.matcher(values).matches()) {
      String ends = numbers.size() < 2 ? "1..10" : numbers.get(0) + ".." + last(numbers);
      throw refusal(
          "list every choice, or write a range as %s=%s with :int, :step=N or :log"
              .formatted(name, ends));
    }
    if (BRACKETED.matcher(values).matches()) {
      String inside =
          values.replaceAll("^[^(\\[{]*[(\\[{]+|[)\\]}]+$|['\"]", "").replace(", ", ",");
      if (inside.contains("..")) {
        throw refusal("write a range without brackets, as %s=%s".formatted(name, inside));
      }
      String asChoices = "choices as " + name + "=" + inside;
      throw refusal(
          numbers.size() < 2
              ? "write " + asChoices
              : "write a range as %s=%s..%s%s, or %s"
                  .formatted(
                      name, numbers.get(0), upperOf(values, numbers), options(values), asChoices));
    }
    if (!values.contains("\"") && separator == ',' && COMMA_IN_BRACKETS.matcher(values).find()) {
      throw refusal("a comma within brackets would split a choice in two");
    }
    if (separator == ',' && OTHER_LIST.matcher(values).matches()) {
      throw refusal("write choices as " + name + "=" + values.replaceAll("\\s*[|; ]\\s*", ","));
    }
  }

  /** A function such as range(1,10,2) has its upper end second, and a list has it last. */
  private static String upperOf(String values, List<String> numbers) {
    return Character.isLetter(values.charAt(0)) ? numbers.get(1) : last(numbers);
  }

  private static String last(List<String> numbers) {
    return numbers.get(numbers.size() - 1);
  }

  private static String options(String values) {
    String lowerCase = values.toLowerCase(Locale.ROOT);
    boolean whole = lowerCase.matches(".*int\\w*\\(.*|range.*");
    return (lowerCase.contains("log") ? ":log" : "") + (whole ? ":int" : "");
  }

  private static IllegalArgumentException refusal(String spelling) {
    return new IllegalArgumentException(
        spelling + "; put a choice in double quotes to pass it as it stands");
  }
}
