package io.snes.cli.spec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads {@code --vars}: a {@link VariableTable}, or one variable a line as {@code --var} has it.
 */
public final class VariableFile {
  private VariableFile() {}

  /** Returns the variables, or throws an {@link IllegalArgumentException} that names the line. */
  public static List<Variable> read(Path file) throws IOException {
    List<String> lines = Table.lines("--vars", file);
    try {
      Optional<Table> table = Table.find(lines, "#", VariableTable::isHeader);
      List<Variable> variables = table.isPresent() ? rows(table.get(), lines) : oneALine(lines);
      if (variables.isEmpty()) {
        throw new IllegalArgumentException("it holds no variable");
      }
      return variables;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  private static List<Variable> rows(Table table, List<String> lines) {
    VariableTable variables = new VariableTable(table);
    for (Table.Row row : table.rowsAbove(lines)) {
      String line = lines.get((int) row.line() - 1).strip();
      boolean isAssignment =
          line.matches("\"?[\\p{L}_][^\\s=,;]* *=.*") && !line.startsWith("sep=");
      if (isAssignment || isSearchable(row, variables)) {
        throw Table.onLine(
            row.line(),
            "a variable stands above the header; make it a row below, or begin a remark with #");
      }
    }
    return variables.variables();
  }

  private static boolean isSearchable(Table.Row row, VariableTable variables) {
    try {
      return variables.variable(row).filter(variable -> !variable.isFixed()).isPresent();
    } catch (IllegalArgumentException justATitle) {
      return false;
    }
  }

  private static List<Variable> oneALine(List<String> lines) {
    List<Variable> variables = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (!line.contains("=")) {
        throw Table.onLine(
            i + 1, "expected a header such as name,min,max or a line such as x=0..1");
      }
      try {
        // Or else a remark would become part of the last choice.
        variables.add(VariableSyntax.parse(line.replaceFirst("\\s+#\\s.*", "")));
      } catch (IllegalArgumentException e) {
        throw Table.onLine(i + 1, String.valueOf(e.getMessage()));
      }
    }
    return variables;
  }
}
