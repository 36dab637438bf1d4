package io.snes.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import io.snes.cli.output.Folders;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;

/** The calls for people and spreadsheets, a row each. */
final class EvaluationsCsv {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final Path file;
  private final Task task;

  EvaluationsCsv(Path file, Task task) {
    this.file = file;
    this.task = task;
  }

  /** Writes the file anew. One that has other contents, such as a user's notes, is moved aside. */
  void rewrite(List<Call> calls, Consumer<Path> movedTo) throws IOException {
    Folders.replace(
        file,
        fresh -> {
          try (Writer out = Files.newBufferedWriter(fresh)) {
            out.write(header());
            for (Call call : calls) {
              out.write(row(call));
            }
          }
          if (Files.exists(file) && !isStartOf(fresh)) {
            movedTo.accept(Files.move(file, Folders.unused(file)));
          }
        });
  }

  private boolean isStartOf(Path whole) throws IOException {
    long firstDifference = Files.mismatch(file, whole);
    return firstDifference < 0 || firstDifference == Files.size(file);
  }

  /**
   * Opens the file for each row, since a spreadsheet that saves it puts a new file in its place.
   */
  void append(Call call) throws IOException {
    Files.write(file, row(call).getBytes(UTF_8), APPEND);
  }

  private String header() {
    List<String> cells = new ArrayList<>(List.of("call"));
    task.variables().forEach(variable -> cells.add(variable.name()));
    cells.add("value");
    cells.addAll(task.measures());
    cells.addAll(List.of("status", "seconds"));
    if (task.noisy()) {
      cells.add("seed");
    }
    cells.addAll(List.of("reason", "stderr"));
    return line(cells);
  }

  private String row(Call call) {
    Outcome outcome = call.outcome();
    Map<String, String> texts = task.texts(call.request().setting(), call.request().seed());
    List<String> cells = new ArrayList<>(List.of(Long.toString(call.number())));
    for (Variable variable : task.variables()) {
      cells.add(texts.get(variable.name()));
    }
    cells.add(outcome.isOk() ? Numbers.readable(outcome.value()) : "");
    for (String name : task.measures()) {
      Double measure = outcome.measures().get(name);
      cells.add(measure == null ? "" : Numbers.readable(measure));
    }
    boolean infeasible = outcome.isOk() && task.violation(outcome.measures()) > 0;
    cells.add(infeasible ? "infeasible" : outcome.kind().name().toLowerCase(Locale.ROOT));
    cells.add(Numbers.plain(Math.round(outcome.seconds() * 1e4) / 1e4));
    if (task.noisy()) {
      cells.add(texts.get("seed"));
    }
    cells.addAll(List.of(outcome.reason(), outcome.stderr()));
    return line(cells);
  }

  private static String line(List<String> cells) {
    return CSVFormat.DEFAULT.format(cells.stream().map(EvaluationsCsv::inert).toArray()) + "\n";
  }

  /** An apostrophe keeps a spreadsheet from running text as a formula. */
  private static String inert(String cell) {
    boolean mayRun = !cell.isEmpty() && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0;
    return mayRun && Numbers.parse(cell).isEmpty() ? "'" + cell : cell;
  }
}
