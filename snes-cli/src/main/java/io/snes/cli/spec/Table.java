package io.snes.cli.spec;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** A CSV file as people save it: with any usual separator, and perhaps a title above its header. */
public final class Table {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final char UNDECODABLE = '\uFFFD';
  private static final Pattern MAY_BE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?\\d*,\\d+([eE][-+]?\\d+)?");

  /** Digits in groups of three, with the sign between the groups as group 1: 1,250.5 or 1 250,5. */
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?[1-9]\\d{0,2}([., '\\u202F])\\d{3}(?:\\1\\d{3})*(?:(?!\\1)[.,]\\d+)?");

  private static final Pattern SUMMARY =
      Pattern.compile("(?i)(grand |sub-?)?totals?:?|sum:?|average:?|mean:?");

  /** The cells of a row, without surrounding spaces, and the line of the file on which it ends. */
  public record Row(long line, List<String> cells) {
    /** Returns a cell, which is empty if the row is too short for it. */
    public String cell(int column) {
      return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    /** Returns the first cell that is not empty. */
    public String firstText() {
      return cells.stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    }

    /** Returns whether the row begins with a word such as "Total". */
    public boolean looksLikeSummary() {
      return SUMMARY.matcher(firstText()).matches();
    }
  }

  private final char separator;
  private final List<String> header;
  private final int headerIndex;
  private final List<Row> rows = new ArrayList<>();

  /** Whether some cell, such as 0,25 or 0.25, shows which sign this table has for decimals. */
  private final boolean showsDecimalComma;

  private final boolean showsDecimalPoint;

  private Table(List<String> lines, int headerIndex, char separator, String remark)
      throws IOException {
    this.separator = separator;
    this.headerIndex = headerIndex;
    this.header = split(lines.get(headerIndex), separator);
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrim(true)
            .get();
    // Blank lines stand in for the title and header, so that the parser counts lines as the file.
    List<String> body =
        lines.stream()
            .skip(headerIndex + 1L)
            .map(line -> line.startsWith(remark) ? "" : line)
            .toList();
    String text = "\n".repeat(headerIndex + 1) + String.join("\n", body);
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        List<String> cells = record.toList();
        if (!cells.equals(header) && !String.join("", cells).isEmpty()) {
          rows.add(new Row(parser.getCurrentLineNumber(), cells));
        }
      }
    }
    this.showsDecimalComma = showsDecimals(DECIMAL_COMMA.asMatchPredicate());
    this.showsDecimalPoint = showsDecimals(c -> c.contains(".") && Numbers.parse(c).isPresent());
  }

  private boolean showsDecimals(Predicate<String> hasSign) {
    return rows.stream()
        .flatMap(row -> row.cells().stream())
        .anyMatch(hasSign.and(MAY_BE_THOUSANDS.asMatchPredicate().negate()));
  }

  /** Reads the lines of a text file, which the named option was given. */
  public static List<String> lines(String option, Path file) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new IllegalArgumentException(option + " " + file + " is not a file");
    }
    // Despite its name, this reads any text: as its byte order mark says, or else as UTF-8.
    try (Reader reader = XmlStreamReader.builder().setPath(file).get()) {
      String text = IOUtils.toString(reader);
      if (text.indexOf(UNDECODABLE) >= 0 || text.indexOf('\0') >= 0) {
        throw new IllegalArgumentException(file + ": this is not UTF-8 text; save it as CSV UTF-8");
      }
      return text.replace('\u00A0', ' ').lines().toList();
    }
  }

  /**
   * Returns the table below the first line whose cells pass for a header.
   *
   * @param remark what a line begins with that is to be passed over
   */
  public static Optional<Table> find(
      List<String> lines, String remark, Predicate<List<String>> isHeader) throws IOException {
    for (int i = 0; i < lines.size(); i++) {
      for (char separator : SEPARATORS) {
        if (isHeader.test(split(lines.get(i), separator))) {
          try {
            return Optional.of(new Table(lines, i, separator, remark));
          } catch (UncheckedIOException e) {
            throw new IllegalArgumentException("a quote is not closed: " + e.getMessage(), e);
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Splits one line, which need not be well formed, at the separators outside double quotes. */
  private static List<String> split(String line, char separator) {
    List<String> cells = new ArrayList<>();
    StringBuilder cell = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i <= line.length(); i++) {
      if (i == line.length() || (line.charAt(i) == separator && !quoted)) {
        cells.add(cell.toString().strip());
        cell.setLength(0);
      } else if (line.charAt(i) == '"') {
        quoted = !quoted;
      } else {
        cell.append(line.charAt(i));
      }
    }
    return cells;
  }

  /** Returns a title in the form in which titles are compared: "Lower_Bound" is "lower bound". */
  public static String key(String title) {
    return title.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]+", " ").strip();
  }

  /** Returns the titles of the columns. */
  public List<String> header() {
    return header;
  }

  /** Returns the rows below the header, without those that are empty or repeat it. */
  public List<Row> rows() {
    return rows;
  }

  /** Returns the lines above the header, as rows. */
  public List<Row> rowsAbove(List<String> lines) {
    List<Row> above = new ArrayList<>();
    for (int i = 0; i < headerIndex; i++) {
      above.add(new Row(i + 1, split(lines.get(i), separator)));
    }
    return above;
  }

  /** Hands on each row, and puts its line number before any refusal. */
  public void forEachRow(Consumer<Row> reader) {
    for (Row row : rows) {
      try {
        checkLength(row);
        reader.accept(row);
      } catch (IllegalArgumentException e) {
        throw onLine(row.line(), String.valueOf(e.getMessage()));
      }
    }
  }

  private void checkLength(Row row) {
    for (int column = header.size(); column < row.cells().size(); column++) {
      if (!row.cell(column).isEmpty()) {
        throw underNoTitle(row.cell(column));
      }
    }
  }

  IllegalArgumentException underNoTitle(String cell) {
    return new IllegalArgumentException(
        "'%s' is under no title; put quotes around a cell that holds '%s'"
            .formatted(cell, separator));
  }

  /** Returns a refusal that names a line. */
  public static IllegalArgumentException onLine(long line, String fault) {
    return new IllegalArgumentException("line " + line + ": " + fault);
  }

  /**
   * Returns a cell as {@link Numbers} reads it, with a point for a decimal comma. 1,234 may also be
   * a thousand and more, so it is taken only if other cells show that the comma is for decimals.
   */
  public String number(String cell) {
    String text = cell.replace('\u2212', '-').replaceFirst("^'", "");
    if (MAY_BE_THOUSANDS.matcher(text).matches()) {
      boolean clear =
          text.contains(",")
              ? showsDecimalComma && !showsDecimalPoint
              : !showsDecimalComma && (separator != ';' || showsDecimalPoint);
      if (!clear) {
        throw new IllegalArgumentException(
            "'%s' can be read in two ways; write %s or %s0"
                .formatted(text, text.replaceAll("[.,]", ""), text.replace(',', '.')));
      }
    }
    Matcher grouped = GROUPED.matcher(text);
    if (grouped.matches() && !MAY_BE_THOUSANDS.matcher(text).matches()) {
      text = text.replace(grouped.group(1), "");
    }
    return DECIMAL_COMMA.matcher(text).matches() ? text.replace(',', '.') : text;
  }
}
