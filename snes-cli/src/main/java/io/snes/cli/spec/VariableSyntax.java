package io.snes.cli.spec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a variable as {@code --var} takes it: {@code rate=1e-5..1:log} or {@code kind=a,b}. */
public final class VariableSyntax {
  private static final Pattern LAST_OPTION = Pattern.compile("(.*):\\s*(log|int|start)(?:=(.*))?");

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
      String argument = m.group(3) == null ? "" : m.group(3).strip();
      if (options.put(option, argument) != null || argument.isEmpty() == option.equals("start")) {
        throw new IllegalArgumentException(
            "the options are :log, :int and :start=VALUE, once each");
      }
      values = m.group(1).strip();
    }
    String start = options.getOrDefault("start", "");
    boolean log = options.containsKey("log");
    boolean whole = options.containsKey("int");
    Matcher range = RANGE.matcher(values);
    if (!range.matches()) {
      if (log || whole) {
        throw new IllegalArgumentException(":log and :int need a range, such as 1..8");
      }
      return Variable.choice(name, split(values, ','), start);
    }
    if (values.contains(":")) {
      throw new IllegalArgumentException("the options are :log, :int and :start=VALUE");
    }
    if (values.contains("...")) {
      throw new IllegalArgumentException("a range has two dots, as in 1..5 or 0..0.5");
    }
    return Variable.range(name, range.group(1), range.group(2), log, whole, start);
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
