package io.snes.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import io.snes.cli.output.Folders;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.Call.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The calls for people and spreadsheets, a row each. */
final class EvaluationsCsv {
  private final Path file;
  private final Task task;
  private final List<String> header = new ArrayList<>(List.of("call"));

  EvaluationsCsv(Path file, Task task) {
    this.file = file;
    this.task = task;
    task.variables().forEach(variable -> header.add(variable.name()));
    header.add("value");
    header.addAll(task.measures());
    header.addAll(List.of("status", "seconds"));
    if (task.noisy()) {
      header.add("seed");
    }
    header.addAll(List.of("reason", "stderr", "stdout"));
  }

  /** Writes the file anew. One that has other contents, such as a user's notes, is moved aside. */
  void rewrite(List<Call> calls, Consumer<Path> movedTo) throws IOException {
    Folders.replace(
        file,
        fresh -> {
          try (Writer out = Files.newBufferedWriter(fresh)) {
            out.write(line(header));
            for (Call call : calls) {
              out.write(call.origin() == Origin.WITHDRAWN ? "" : line(cells(call)));
            }
          }
          if (Files.exists(file) && !isStartOf(fresh) && !holdsOnly(calls)) {
            movedTo.accept(Files.move(file, Folders.unused(file)));
          }
        });
  }

  /** A crash can leave the file cut off anywhere. */
  private boolean isStartOf(Path whole) throws IOException {
    long firstDifference = Files.mismatch(file, whole);
    return firstDifference < 0 || firstDifference == Files.size(file);
  }

  /**
   * Returns whether each cell says what the journal says. An unedited file may still have fewer
   * columns, rows that were withdrawn since, or numbers as another release wrote them.
   */
  private boolean holdsOnly(List<Call> calls) {
    Map<String, Call> byNumber = new HashMap<>();
    calls.forEach(call -> byNumber.put(Long.toString(call.number()), call));
    try (CSVParser rows =
        CSVParser.parse(file, UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
      List<String> titles = rows.getHeaderNames();
      if (!header.containsAll(titles)) {
        return false;
      }
      for (CSVRecord row : rows) {
        Call call = byNumber.get(row.get(0));
        if (call == null || !row.isConsistent() || !agree(row, titles, cells(call))) {
          return false;
        }
      }
      return true;
    } catch (IOException | UncheckedIOException | IllegalArgumentException notOurs) {
      return false;
    }
  }

  private boolean agree(CSVRecord row, List<String> titles, List<String> cells) {
    for (String title : titles) {
      String found = Formulas.unescape(row.get(title));
      String expected = Formulas.unescape(cells.get(header.indexOf(title)));
      boolean sameNumber =
          Numbers.parse(found).isPresent() && Numbers.parse(found).equals(Numbers.parse(expected));
      if (!found.equals(expected) && !sameNumber) {
        return false;
      }
    }
    return true;
  }

  /**
   * Opens the file for each row, since a spreadsheet that saves it puts a new file in its place.
   */
  void append(Call call) throws IOException {
    Files.write(file, line(cells(call)).getBytes(UTF_8), APPEND);
  }

  private List<String> cells(Call call) {
    Outcome outcome = call.outcome();
    List<String> cells = new ArrayList<>(List.of(Long.toString(call.number())));
    for (Variable variable : task.variables()) {
      cells.add(call.request().setting().variables().getOrDefault(variable.name(), ""));
    }
    cells.add(outcome.isOk() ? Numbers.readable(outcome.value()) : "");
    for (String name : task.measures()) {
      Double measure = outcome.measures().get(name);
      cells.add(measure == null ? "" : Numbers.readable(measure));
    }
    boolean infeasible = outcome.isOk() && task.violation(outcome.measures()) > 0;
    cells.add(infeasible ? "infeasible" : outcome.kind().name().toLowerCase(Locale.ROOT));
    boolean ran = call.origin() != Origin.IMPORTED;
    cells.add(ran ? Numbers.plain(Math.round(outcome.seconds() * 1e4) / 1e4) : "");
    if (task.noisy()) {
      cells.add(ran ? Long.toString(Task.shortSeed(call.request().seed())) : "");
    }
    cells.addAll(List.of(outcome.reason(), outcome.stderr(), outcome.stdout()));
    return cells;
  }

  private static String line(List<String> cells) {
    return CSVFormat.DEFAULT.format(cells.stream().map(Formulas::escape).toArray()) + "\n";
  }
}
