package io.snes.bench.quality;

import io.snes.cli.output.Charts;
import java.awt.Color;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws the cost of reaching the target against the size, one panel per problem. */
final class QualityCharts {
  private QualityCharts() {}

  /** Writes no file if no optimiser reached any target. */
  static void write(List<Row> rows, String unit, ToDoubleFunction<Outcome> cost, Path file) {
    Charts.save(file, () -> panels(rows, unit, cost));
  }

  private static List<XYChart> panels(List<Row> rows, String unit, ToDoubleFunction<Outcome> cost) {
    List<XYChart> panels = new ArrayList<>();
    for (String name : rows.stream().map(row -> row.task().name()).distinct().toList()) {
      XYChart panel = Charts.panel(name, "size", "median " + unit + " to target");
      panel.getStyler().setXAxisLogarithmic(true).setYAxisLogarithmic(true);
      panel.getStyler().setLegendSeriesLineLength(12); // Five names must fit on a line.
      List<Row> itsRows = rows.stream().filter(row -> row.task().name().equals(name)).toList();
      for (Optimiser optimiser : Optimiser.values()) {
        addLine(panel, optimiser, itsRows, row -> row.medianToTarget(optimiser, cost));
      }
      if (!panel.getSeriesMap().isEmpty()) {
        spanWholeDecades(panel);
        panels.add(panel);
      }
    }
    return panels;
  }

  /** A logarithmic axis labels only powers of ten, and a scale needs two labels. */
  private static void spanWholeDecades(XYChart panel) {
    Collection<XYSeries> lines = panel.getSeriesMap().values();
    panel.getStyler().setDecimalPattern("#,##0.######");
    panel.getStyler().setXAxisMin(decadeBelow(lines, XYSeries::getXMin));
    panel.getStyler().setXAxisMax(decadeAbove(lines, XYSeries::getXMax));
    panel.getStyler().setYAxisMin(decadeBelow(lines, XYSeries::getYMin));
    panel.getStyler().setYAxisMax(decadeAbove(lines, XYSeries::getYMax));
  }

  private static double decadeBelow(Collection<XYSeries> lines, ToDoubleFunction<XYSeries> end) {
    return Math.pow(
        10, Math.floor(Math.log10(lines.stream().mapToDouble(end).min().orElseThrow())));
  }

  private static double decadeAbove(Collection<XYSeries> lines, ToDoubleFunction<XYSeries> end) {
    return Math.pow(10, Math.ceil(Math.log10(lines.stream().mapToDouble(end).max().orElseThrow())));
  }

  private static void addLine(
      XYChart panel, Optimiser optimiser, List<Row> rows, ToDoubleFunction<Row> cost) {
    List<Row> solved =
        rows.stream().filter(row -> Double.isFinite(cost.applyAsDouble(row))).toList();
    if (!solved.isEmpty()) {
      double[] sizes = solved.stream().mapToDouble(row -> row.task().size()).toArray();
      Color colour = new Color(optimiser.rgb);
      panel
          .addSeries(optimiser.label, sizes, solved.stream().mapToDouble(cost).toArray())
          .setMarker(SeriesMarkers.CIRCLE)
          .setMarkerColor(colour)
          .setLineColor(colour);
    }
  }
}
