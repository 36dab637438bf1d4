package io.snes.cli.store;

import io.snes.cli.spec.Numbers;
import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a program's text as a formula, by an apostrophe before it. */
final class Formulas {
  /**
   * Where a cell may begin. A spreadsheet that splits at semicolons or tabs begins one after each
   * of them, whatever the quotes of our comma-separated cell say.
   */
  private static final String CELL_START = "(?<![^;\\t\\r\\n])";

  /** Some spreadsheets also take the full-width forms of these signs. */
  private static final String FORMULA = "[\\s\"]*[-=+@\\uFF0D\\uFF1D\\uFF0B\\uFF20]";

  private static final Pattern UNESCAPED = Pattern.compile(CELL_START + "(?=" + FORMULA + ")");
  private static final Pattern ESCAPED = Pattern.compile(CELL_START + "'(?=" + FORMULA + ")");

  private Formulas() {}

  static String escape(String cell) {
    return Numbers.parse(cell).isPresent() ? cell : UNESCAPED.matcher(cell).replaceAll("'");
  }

  static String unescape(String cell) {
    return ESCAPED.matcher(cell).replaceAll("");
  }
}
