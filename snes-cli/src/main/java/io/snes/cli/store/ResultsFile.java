package io.snes.cli.store;

import io.snes.cli.process.Outcome;
import io.snes.cli.process.Outcome.Kind;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Table;
import io.snes.cli.spec.Table.Row;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The earlier results that {@code --import} reads: a CSV file with a column for each variable, for
 * each measure, and for the value. Other columns are passed over.
 *
 * @param withoutValue how many rows were left out because they have no value yet
 */
public record ResultsFile(Path file, List<Result> results, int withoutValue) {
  /** One row. Its setting may lie outside the task's ranges. */
  public record Result(Setting setting, Outcome outcome) {}

  /** Reads the file, or throws an {@link IllegalArgumentException} that names the line. */
  public static ResultsFile read(Path file, Task task) throws IOException {
    List<String> lines = Table.lines("--import", file);
    try {
      // A remark needs a space after its #, since a cell such as #ff0000 may come first in a row.
      Table table =
          Table.find(lines, "# ", titles -> isHeader(titles, task))
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "expected a header with the names of the variables and 'value'"));
      Reader reader = new Reader(task, table, "imported from " + file.getFileName());
      table.forEachRow(reader::take);
      if (reader.results.isEmpty()) {
        throw new IllegalArgumentException("it holds no result");
      }
      return new ResultsFile(file, reader.results, reader.withoutValue);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  private static boolean isHeader(List<String> titles, Task task) {
    return titles.size() > 1
        && task.variables().stream().anyMatch(v -> !columnsOf(v.name(), titles).isEmpty());
  }

  /** Prefers the exact name, as x and X may be two variables. Optuna writes params_x for x. */
  private static List<Integer> columnsOf(String name, List<String> titles) {
    List<Integer> exact =
        IntStream.range(0, titles.size()).filter(i -> titles.get(i).equals(name)).boxed().toList();
    List<String> keys = List.of(Table.key(name), Table.key("params_" + name));
    return !exact.isEmpty()
        ? exact
        : IntStream.range(0, titles.size())
            .filter(i -> keys.contains(Table.key(titles.get(i))))
            .boxed()
            .toList();
  }

  /** Turns the rows of one table into results. */
  private static final class Reader {
    private static final String FAILED_STATUS = "(?i)fail(ed|ure)?|timeout|error|crashed";
    private static final String UNFINISHED_STATUS = "(?i)pruned|running|waiting|pending";
    private static final String NOT_A_NUMBER = "(?i)[-+]?(nan|inf|infinity)|#[a-z/0!]+";
    private static final String MISSING = "(?i)|-|na|n/a|null|none";

    private final Task task;
    private final Table table;
    private final String note;
    private final int valueColumn;
    private final int statusColumn;
    private final Map<String, Integer> columns = new HashMap<>();
    private final List<Result> results = new ArrayList<>();
    private int withoutValue;

    Reader(Task task, Table table, String note) {
      this.task = task;
      this.table = table;
      this.note = note;
      for (Variable variable : task.variables()) {
        columns.put(
            variable.name(), variable.isFixed() ? find(variable.name()) : require(variable.name()));
      }
      task.measures().forEach(name -> columns.put(name, require(name)));
      String own = task.value().time() ? "seconds" : task.value().name();
      this.valueColumn =
          find("value") < 0 && own != null && find(own) >= 0 ? find(own) : require("value");
      this.statusColumn =
          find("status") < 0 && !columns.containsKey("state") ? find("state") : find("status");
    }

    /** Returns -1 if there is no such column. */
    private int find(String name) {
      List<Integer> found = columnsOf(name, table.header());
      if (found.size() > 1) {
        throw new IllegalArgumentException("the column '" + name + "' is there twice");
      }
      return found.isEmpty() ? -1 : found.get(0);
    }

    private int require(String name) {
      if (find(name) < 0) {
        throw new IllegalArgumentException(
            "there is no column '%s' among %s".formatted(name, String.join(", ", table.header())));
      }
      return find(name);
    }

    private String cell(Row row, String name) {
      return Formulas.unescape(row.cell(columns.getOrDefault(name, -1)));
    }

    void take(Row row) {
      String value = row.cell(valueColumn);
      String status = row.cell(statusColumn);
      if (isSummary(row)) {
        return;
      }
      if (status.matches(FAILED_STATUS) || value.matches(NOT_A_NUMBER)) {
        Kind kind = status.equalsIgnoreCase("timeout") ? Kind.TIMEOUT : Kind.FAILED;
        add(row, kind, Double.NaN, Map.of());
      } else if (value.matches(MISSING) || status.matches(UNFINISHED_STATUS)) {
        withoutValue++;
      } else {
        Map<String, Double> measures = new HashMap<>();
        task.measures().forEach(name -> measures.put(name, number(name, cell(row, name))));
        add(row, Kind.OK, number("the value", value), measures);
      }
    }

    /** A row such as "Total" is no result, unless that word is one of the choices. */
    private boolean isSummary(Row row) {
      return row.looksLikeSummary()
          && task.variables().stream().noneMatch(v -> v.choices().contains(row.firstText()));
    }

    private void add(Row row, Kind kind, double value, Map<String, Double> measures) {
      Map<String, String> texts = new HashMap<>();
      for (Variable variable : task.variables()) {
        String cell = cell(row, variable.name());
        if (variable.isFixed() && columns.getOrDefault(variable.name(), -1) < 0) {
          texts.put(variable.name(), variable.text(0));
        } else if (variable.isChoice()) {
          texts.put(variable.name(), choice(variable, cell));
        } else if (!cell.isEmpty()) {
          texts.put(variable.name(), Numbers.plain(number(variable.name(), cell)));
        }
      }
      Outcome outcome = new Outcome(kind, value, Map.copyOf(measures), 0, note, "", "");
      results.add(new Result(new Setting(texts), outcome));
    }

    /** A spreadsheet turns true into TRUE, and 0.5 into 0,5. */
    private String choice(Variable variable, String cell) {
      if (variable.choices().contains(cell)) {
        return cell;
      }
      List<String> alike = variable.choices().stream().filter(cell::equalsIgnoreCase).toList();
      return alike.size() == 1 ? alike.get(0) : table.number(cell);
    }

    private double number(String what, String cell) {
      return Numbers.require(what, table.number(cell));
    }
  }
}
