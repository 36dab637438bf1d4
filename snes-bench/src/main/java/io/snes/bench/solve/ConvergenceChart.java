package io.snes.bench.solve;

import io.snes.cli.output.Charts;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a history: the best fitness beside the range of sigma. */
final class ConvergenceChart {
  private ConvergenceChart() {}

  static void write(String title, List<HistoryRow> rows, Path file) {
    Charts.save(file, () -> panels(title, rows));
  }

  private static List<XYChart> panels(String title, List<HistoryRow> rows) {
    XYChart fitness = panel(title, "fitness");
    // Where the fitness ends below zero, a few huge values at the start would flatten all the rest.
    boolean endsNegative = rows.stream().anyMatch(row -> row.best() < 0);
    List<HistoryRow> shown =
        rows.stream().filter(row -> endsNegative ? row.best() < 0 : row.best() > 0).toList();
    addLine(fitness, "best so far", shown, HistoryRow::best);

    XYChart sigma = panel("Step sizes", "sigma");
    addLine(sigma, "largest", rows, HistoryRow::maxSigma);
    addLine(sigma, "smallest", rows, HistoryRow::minSigma);
    Charts.chooseScale(fitness);
    Charts.chooseScale(sigma);
    return List.of(fitness, sigma);
  }

  private static XYChart panel(String title, String yTitle) {
    XYChart panel = Charts.panel(title, "evaluations", yTitle);
    panel.getStyler().setXAxisMin(0.0).setXAxisTickMarkSpacingHint(120);
    return panel;
  }

  private static void addLine(
      XYChart chart, String name, List<HistoryRow> rows, ToDoubleFunction<HistoryRow> value) {
    List<HistoryRow> finite =
        rows.stream().filter(row -> Double.isFinite(value.applyAsDouble(row))).toList();
    if (!finite.isEmpty()) {
      double[] x = finite.stream().mapToDouble(HistoryRow::evaluations).toArray();
      double[] y = finite.stream().mapToDouble(value).toArray();
      chart.addSeries(name, x, y).setMarker(SeriesMarkers.NONE);
    }
  }
}
