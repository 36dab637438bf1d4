package io.snes.cli.spec;

import io.snes.cli.spec.Table.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A table with a variable in each row, under a header such as {@code name,min,max,type}. */
final class VariableTable {
  /** What a column means, with a regular expression for its titles. */
  private enum Column {
    NAME("name|(var|variable|param|parameter|hyperparameter)( name)?"),
    MIN("(min|minimum|low|lower)( bound| limit| value)?|from|lb"),
    MAX("(max|maximum|high|upper)( bound| limit| value)?|to|ub"),
    TYPE("(data )?type|dtype|kind"),
    SCALE("scale|distribution|prior"),
    LOG("(is )?log( ?scale)?|logarithmic"),
    INT("(is )?(int|integer)"),
    START("(start|default|init|initial)( value| guess)?|value"),
    STEP("step( size)?|increment"),
    SIGMA("sigma"),
    CHOICES("choices|values|options|categories"),
    IGNORED("notes?|comments?|remarks?|description|units?|index|id|no\\.?|#|unnamed: \\d+");

    private final String titles;

    Column(String titles) {
      this.titles = titles;
    }

    static Optional<Column> titled(String title) {
      for (Column column : values()) {
        if (Table.key(title).matches(column.titles)) {
          return Optional.of(column);
        }
      }
      return Optional.empty();
    }
  }

  private final Table table;

  VariableTable(Table table) {
    this.table = table;
  }

  static boolean isHeader(List<String> titles) {
    List<Column> columns = titles.stream().flatMap(t -> Column.titled(t).stream()).toList();
    return columns.contains(Column.NAME)
        && columns.size() > 1
        && titles.stream().noneMatch(title -> title.contains("="));
  }

  List<Variable> variables() {
    List<Variable> variables = new ArrayList<>();
    table.forEachRow(
        row -> {
          if (!isTotal(row, variables)) {
            variable(row).ifPresent(variables::add);
          }
        });
    return variables;
  }

  /**
   * A variable may be called "total" too. So such a row is passed over only if it holds no range,
   * or holds the sums of the ends above it.
   */
  private boolean isTotal(Row row, List<Variable> above) {
    if (!row.looksLikeSummary()) {
      return false;
    }
    Map<Column, String> cells = cells(row);
    String name = cells.get(Column.NAME);
    if (name == null || name.contains(" ") || name.endsWith(":")) {
      return true;
    }
    if (!cells.containsKey(Column.MIN) || !cells.containsKey(Column.MAX)) {
      return !cells.containsKey(Column.CHOICES) && Character.isUpperCase(name.charAt(0));
    }
    boolean sums = above.size() > 1 && isSum(Column.MIN, row) && isSum(Column.MAX, row);
    if (!sums && name.startsWith("Total")) {
      throw new IllegalArgumentException(
          "'%s' looks like a row of sums; delete it, or give the variable another name"
              .formatted(name));
    }
    return sums;
  }

  private boolean isSum(Column column, Row total) {
    double sum = 0;
    for (Row row : table.rows().subList(0, table.rows().indexOf(total))) {
      sum += Numbers.parse(number(cells(row), column)).orElse(0);
    }
    double stated = Numbers.parse(number(cells(total), column)).orElse(Double.NaN);
    return Math.abs(stated - sum) <= 1e-6 * Math.abs(sum);
  }

  /** Returns a row's variable, unless the row is a note alone. */
  Optional<Variable> variable(Row row) {
    Map<Column, String> cells = cells(row);
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    String name = cells.getOrDefault(Column.NAME, "");
    try {
      return Optional.of(
          cells.containsKey(Column.CHOICES) ? choice(name, cells) : rangeOrFixed(name, cells));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("variable " + name + ": " + e.getMessage(), e);
    }
  }

  /** A column that is not understood may have been meant to change the search, so it is refused. */
  private Map<Column, String> cells(Row row) {
    Map<Column, String> cells = new EnumMap<>(Column.class);
    for (int i = 0; i < table.header().size(); i++) {
      String cell = row.cell(i);
      String title = table.header().get(i);
      // pandas and R write their row numbers in a first column without a title.
      if (cell.isEmpty() || (i == 0 && title.isEmpty())) {
        continue;
      }
      if (title.isEmpty()) {
        throw table.underNoTitle(cell);
      }
      Column column = Column.titled(title).orElseThrow(() -> unknownColumn(title));
      boolean blank = column != Column.NAME && cell.matches("NA|N/A|n/a|NaN|nan|-");
      if (column != Column.IGNORED && !blank && cells.put(column, cell) != null) {
        throw new IllegalArgumentException("the column '" + title + "' is there twice");
      }
    }
    return cells;
  }

  private static IllegalArgumentException unknownColumn(String title) {
    return new IllegalArgumentException(
        "the column '%s' is none of name, min, max, type, log, step, start, sigma, choices and note"
            .formatted(title));
  }

  private static Variable choice(String name, Map<Column, String> cells) {
    if (cells.containsKey(Column.MIN) || cells.containsKey(Column.MAX)) {
      throw new IllegalArgumentException("give either min and max, or choices");
    }
    String choices = cells.getOrDefault(Column.CHOICES, "");
    // In this column brackets can only be those of a list, as pandas writes it: ['a', 'b'].
    if (choices.matches("\\[[^\\]]*]")) {
      choices = choices.substring(1, choices.length() - 1).replace('\'', '"');
    }
    if (choices.matches("[-+\\d.eE ]*\\d *\\.\\. *[-+.\\d].*")) {
      throw new IllegalArgumentException("give a range as min and max, and not under choices");
    }
    char between = choices.contains("|") ? '|' : choices.contains(";") ? ';' : ',';
    Misspellings.check(name, choices, between);
    return Variable.choice(name, VariableSyntax.split(choices, between), cells.get(Column.START));
  }

  private Variable rangeOrFixed(String name, Map<Column, String> cells) {
    String lower = number(cells, Column.MIN);
    String upper = number(cells, Column.MAX);
    Map<String, String> options = options(cells);
    if (lower.isEmpty() && upper.isEmpty() && cells.containsKey(Column.START)) {
      return Variable.choice(name, List.of(number(cells, Column.START)), null);
    }
    double low = Numbers.require("the lower end", lower);
    return low == Numbers.require("the upper end", upper)
        ? Variable.choice(name, List.of(Numbers.plain(low)), options.get("start"))
        : VariableSyntax.range(name, lower, upper, options);
  }

  /** Returns the options of a range, by the names that {@code --var} has for them. */
  private Map<String, String> options(Map<Column, String> cells) {
    Map<String, String> options = new HashMap<>();
    String type = cells.getOrDefault(Column.TYPE, "") + " " + cells.getOrDefault(Column.SCALE, "");
    for (String word : type.toLowerCase(Locale.ROOT).split("[\\s:,;_-]+", -1)) {
      if (word.matches("log(10|2|uniform|arithmic)?")) {
        options.put("log", "");
      } else if (word.matches("int(eger|32|64)?|long")) {
        options.put("int", "");
      } else if (!word.matches(
          "|float(32|64)?|double|real|number|continuous|linear|uniform|fixed")) {
        throw new IllegalArgumentException(
            "the type is '" + word + "', but that of a range must be float, int or log");
      }
    }
    for (Column column : List.of(Column.LOG, Column.INT)) {
      if (isYes(cells.getOrDefault(column, "no"))) {
        options.put(column.name().toLowerCase(Locale.ROOT), "");
      }
    }
    for (Column column : List.of(Column.START, Column.STEP, Column.SIGMA)) {
      if (cells.containsKey(column)) {
        options.put(column.name().toLowerCase(Locale.ROOT), number(cells, column));
      }
    }
    return options;
  }

  private static boolean isYes(String cell) {
    if (!cell.matches("(?i)true|t|yes|y|x|1|1\\.0|log|int|false|f|no|n|0|0\\.0")) {
      throw new IllegalArgumentException("'" + cell + "' must be yes or no");
    }
    return !cell.matches("(?i)[fn0].*");
  }

  private String number(Map<Column, String> cells, Column column) {
    return table.number(cells.getOrDefault(column, ""));
  }
}
