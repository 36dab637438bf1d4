package io.snes.bench.quality;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A Markdown table, line by line, so that it can be printed as it is measured. */
final class Table {
  private final Suite suite;
  private final List<Optimiser> columns;

  Table(Suite suite, List<Task> tasks) {
    this.suite = suite;
    columns =
        tasks.stream().flatMap(task -> task.optimisers().stream()).distinct().sorted().toList();
  }

  List<String> header() {
    List<String> titles = new ArrayList<>(List.of("Problem", "Size"));
    columns.forEach(optimiser -> titles.add(optimiser.label));
    titles.add("Gain");
    return List.of(join(titles), "|---|" + "--:|".repeat(titles.size() - 1));
  }

  String line(Row row) {
    List<String> cells = new ArrayList<>();
    cells.add(row.task().name());
    cells.add(String.format(Locale.ROOT, "%,d", row.task().size()));
    columns.forEach(optimiser -> cells.add(cell(row, optimiser)));
    double gain = suite.gain(row);
    cells.add(Double.isNaN(gain) ? "" : String.format(Locale.ROOT, "%.2f", gain));
    return join(cells);
  }

  private static String cell(Row row, Optimiser optimiser) {
    List<Outcome> runs = row.runs(optimiser);
    if (runs.isEmpty()) {
      return "";
    }
    String successes = runs.stream().filter(Outcome::success).count() + "/" + runs.size();
    double evaluations = row.medianToTarget(optimiser, Outcome::evaluations);
    if (Double.isInfinite(evaluations)) {
      double best = row.median(optimiser, Outcome::best);
      return String.format(Locale.ROOT, "*f = %.4g* (%s)", best, successes);
    }
    double millis = 1e3 * row.medianToTarget(optimiser, Outcome::seconds);
    return String.format(
        Locale.ROOT, "%,.0f (%s, %,.0f ms)", evaluations, successes, Math.ceil(millis));
  }

  private static String join(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }
}
