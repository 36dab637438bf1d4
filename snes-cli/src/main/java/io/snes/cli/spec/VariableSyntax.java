package io.snes.cli.spec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads a variable as {@code --var} takes it: {@code rate=1e-5..1:log} or {@code kind=a,b}. */
public final class VariableSyntax {
  private static final String OPTIONS =
      "the options are :log, :int, :step=N, :start=VALUE and :sigma=N, once each";
  private static final Set<String> FLAGS = Set.of("log", "int");
  private static final Pattern LAST_OPTION =
      Pattern.compile("(.*):\\s*(log|int|start|step|sigma)(?:=(.*))?");

  /** Takes in near misses too, such as 0,5..1, so that they are refused and not read as choices. */
  private static final Pattern RANGE =
      Pattern.compile("([^,]*?|[-+\\d.,eE ]*\\d *)\\.\\.([^,]*| *[-+.]*\\d.*)");

  private VariableSyntax() {}

  /** Returns the variable, or throws an {@link IllegalArgumentException} that quotes the text. */
  public static Variable parse(String text) {
    try {
      String[] sides = text.split("=", 2);
      if (sides.length < 2) {
        throw new IllegalArgumentException("expected NAME=LOW..HIGH or NAME=A,B");
      }
      return parse(sides[0].strip(), sides[1].strip());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("variable " + text + ": " + e.getMessage(), e);
    }
  }

  private static Variable parse(String name, String definition) {
    Map<String, String> options = new HashMap<>();
    String values = definition;
    for (Matcher m = LAST_OPTION.matcher(values); m.matches(); m.reset(values)) {
      String option = m.group(2);
      String argument = m.group(3);
      if (options.containsKey(option) || (argument == null) != FLAGS.contains(option)) {
        throw new IllegalArgumentException(OPTIONS);
      }
      options.put(option, argument == null ? "" : argument.strip());
      values = m.group(1).strip();
    }
    Misspellings.check(name, values, ',');
    Matcher range = RANGE.matcher(values);
    if (!range.matches() || isQuotedOrPath(values)) {
      String start = options.remove("start");
      if (!options.isEmpty()) {
        throw new IllegalArgumentException(
            ":log, :int, :step and :sigma need a range, such as 1..8");
      }
      String unquoted = start == null ? null : start.replaceFirst("^\"(.*)\"$", "$1");
      return Variable.choice(name, split(values, ','), unquoted);
    }
    if (values.contains(":")) {
      throw new IllegalArgumentException(OPTIONS);
    }
    if (values.contains("...")) {
      throw new IllegalArgumentException("a range has two dots, as in 1..5 or 0..0.5");
    }
    return range(name, range.group(1), range.group(2), options);
  }

  private static boolean isQuotedOrPath(String values) {
    return values.startsWith("\"") || values.contains("../");
  }

  /** Returns a range from the texts of its ends, and of its options by their names. */
  static Variable range(String name, String lower, String upper, Map<String, String> options) {
    return new Variable(
        name,
        Numbers.require("the lower end", lower),
        Numbers.require("the upper end", upper),
        options.containsKey("log"),
        options.containsKey("int"),
        List.of(),
        number(options, "start"),
        number(options, "step"),
        number(options, "sigma"));
  }

  private static @Nullable Double number(Map<String, String> options, String option) {
    String text = options.get(option);
    return text == null ? null : Numbers.require("the " + option, text);
  }

  /** Splits choices as a row of CSV, so that one in double quotes may hold the separator. */
  static List<String> split(String choices, char separator) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    try (CSVParser parser = CSVParser.parse(choices, format)) {
      return parser.stream().flatMap(CSVRecord::stream).toList();
    } catch (IOException | UncheckedIOException e) {
      throw new IllegalArgumentException("a choice that begins with \" must end with one", e);
    }
  }
}
