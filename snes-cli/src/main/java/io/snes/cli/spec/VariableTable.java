package io.snes.cli.spec;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** A table with a variable in each row, under a header such as {@code name,min,max,type}. */
final class VariableTable {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final Pattern MAY_BE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Set<String> WHOLE = Set.of("int", "integer");
  private static final Set<String> PLAIN = Set.of("", "float", "real", "linear", "choice");

  private enum Column {
    NAME("name", "variable", "parameter"),
    MIN("min", "low", "lower"),
    MAX("max", "high", "upper"),
    TYPE("type"),
    SCALE("scale"),
    START("start"),
    CHOICES("choices", "values"),
    NOTE(
        "note",
        "notes",
        "comment",
        "comments",
        "remark",
        "remarks",
        "description",
        "unit",
        "units");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> titles;

    Column(String... titles) {
      this.titles = List.of(titles);
    }

    static Optional<Column> titled(String title) {
      for (Column column : values()) {
        if (column.titles.contains(title.toLowerCase(Locale.ROOT))) {
          return Optional.of(column);
        }
      }
      return Optional.empty();
    }
  }

  private final List<String> header;
  private final char separator;

  private VariableTable(List<String> header, char separator) {
    this.header = header;
    this.separator = separator;
  }

  /** Returns the table that this line begins, if it is a header. */
  static Optional<VariableTable> withHeader(String line) {
    for (char separator : SEPARATORS) {
      List<String> titles = new ArrayList<>();
      for (String cell : line.split(Pattern.quote(String.valueOf(separator)), -1)) {
        titles.add(cell.replace('"', ' ').strip());
      }
      List<Column> columns = titles.stream().flatMap(t -> Column.titled(t).stream()).toList();
      if (columns.contains(Column.NAME) && columns.size() > 1 && !line.contains("=")) {
        return Optional.of(new VariableTable(titles, separator));
      }
    }
    return Optional.empty();
  }

  CSVFormat format() {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .setTrim(true)
        .setCommentMarker('#')
        .get();
  }

  /** Returns a row's variable, unless the row is empty, a note alone or the header again. */
  Optional<Variable> variable(List<String> row) {
    Map<Column, String> cells = cells(row);
    if (cells.isEmpty() || row.equals(header)) {
      return Optional.empty();
    }
    String name = cells.getOrDefault(Column.NAME, "");
    try {
      return Optional.of(
          cells.containsKey(Column.CHOICES) ? choice(name, cells) : range(name, cells));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("variable " + name + ": " + e.getMessage(), e);
    }
  }

  /** A column that is not understood may have been meant to change the search, so it is refused. */
  private Map<Column, String> cells(List<String> row) {
    Map<Column, String> cells = new EnumMap<>(Column.class);
    for (int i = 0; i < row.size(); i++) {
      String cell = row.get(i);
      String title = i < header.size() ? header.get(i) : "";
      if (cell.isEmpty()) {
        continue;
      }
      if (title.isEmpty()) {
        throw new IllegalArgumentException(
            "'%s' is under no title; put quotes around a cell that holds '%s'"
                .formatted(cell, separator));
      }
      Column column = Column.titled(title).orElseThrow(() -> unknownColumn(title));
      if (column != Column.NOTE && cells.put(column, cell) != null) {
        throw new IllegalArgumentException("the column '" + title + "' is there twice");
      }
    }
    return cells;
  }

  private static IllegalArgumentException unknownColumn(String title) {
    return new IllegalArgumentException(
        "the column '" + title + "' is none of name, min, max, type, start, choices and note");
  }

  private static Variable choice(String name, Map<Column, String> cells) {
    if (cells.containsKey(Column.MIN) || cells.containsKey(Column.MAX)) {
      throw new IllegalArgumentException("give either min and max, or choices");
    }
    String choices = cells.getOrDefault(Column.CHOICES, "");
    char between = choices.contains("|") ? '|' : choices.contains(";") ? ';' : ',';
    String start = cells.getOrDefault(Column.START, "");
    return Variable.choice(name, VariableSyntax.split(choices, between), start);
  }

  private Variable range(String name, Map<Column, String> cells) {
    String type = cells.getOrDefault(Column.TYPE, "") + " " + cells.getOrDefault(Column.SCALE, "");
    boolean log = false;
    boolean whole = false;
    for (String word : type.toLowerCase(Locale.ROOT).split("[\\s:,;]+", -1)) {
      if (word.equals("log")) {
        log = true;
      } else if (WHOLE.contains(word)) {
        whole = true;
      } else if (!PLAIN.contains(word)) {
        throw new IllegalArgumentException("the type is '" + word + "', but must be log or int");
      }
    }
    String start = number(cells, Column.START);
    return Variable.range(
        name, number(cells, Column.MIN), number(cells, Column.MAX), log, whole, start);
  }

  /** Takes a decimal comma for a point, unless it could as well separate thousands. */
  private String number(Map<Column, String> cells, Column column) {
    String cell = cells.getOrDefault(column, "").replace('\u2212', '-');
    if (MAY_BE_THOUSANDS.matcher(cell).matches() && (cell.contains(",") || separator == ';')) {
      throw new IllegalArgumentException(
          "'%s' can be read in two ways; write %s or %s0"
              .formatted(cell, cell.replaceAll("[.,]", ""), cell.replace(',', '.')));
    }
    return cell.matches("[^.,]*,[^.,]*") ? cell.replace(',', '.') : cell;
  }
}
