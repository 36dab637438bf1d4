package io.snes.cli.store;

import static java.util.stream.Collectors.partitioningBy;

import io.snes.cli.output.Charts;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws the progress, then each variable against the value. Failed calls get a cross. */
final class TuneChart {
  /** More dots than this add time and no insight. */
  private static final int MOST_DOTS = 2000;

  /** This many panels make an image of 110 MB in the heap. */
  private static final int MOST_VARIABLES = 100;

  private static final int LONGEST_LABEL = 14;
  private static final Color FEASIBLE = new Color(0x700055CC, true);
  private static final Color INFEASIBLE = new Color(0x70999999, true);
  private static final Color OFF_SCALE = new Color(0x70AA00AA, true);
  private static final Color FAILED = new Color(0xB0CC0000, true);
  private static final Color BEST = new Color(0xE05500);

  private final Task task;
  private final List<Call> calls;
  private final ValueWindow window;

  // Indices into the calls: those to draw with and without a value, and those that set a record.
  private final List<Integer> dots;
  private final List<Integer> failures;
  private final List<Integer> records = new ArrayList<>();

  TuneChart(Task task, List<Call> calls) {
    this.task = task;
    this.calls = calls;
    int[] valued =
        IntStream.range(0, calls.size()).filter(i -> calls.get(i).outcome().isOk()).toArray();
    this.window =
        ValueWindow.of(Arrays.stream(valued).mapToDouble(this::value).toArray(), task.maximize());
    this.dots = thinned(valued);
    this.failures =
        thinned(
            IntStream.range(0, calls.size()).filter(i -> !calls.get(i).outcome().isOk()).toArray());
    double least = Double.POSITIVE_INFINITY;
    for (int i : valued) {
      // In a noisy search the best call is only the luckiest.
      if (!task.noisy() && isFeasible(i) && task.cost(value(i)) < least) {
        least = task.cost(value(i));
        records.add(i);
      }
    }
  }

  private static List<Integer> thinned(int[] indices) {
    int stride = 1 + indices.length / MOST_DOTS;
    return IntStream.range(0, indices.length)
        .filter(k -> k % stride == 0)
        .mapToObj(k -> indices[k])
        .toList();
  }

  List<XYChart> panels() {
    List<XYChart> panels = new ArrayList<>();
    if (!dots.isEmpty()) {
      panels.add(progress());
      task.variables().stream()
          .filter(variable -> !variable.isFixed())
          .limit(MOST_VARIABLES)
          .forEach(variable -> panels.add(against(variable)));
      panels.forEach(Charts::chooseScale);
    }
    return panels;
  }

  private XYChart progress() {
    XYChart panel = scatter("Progress", "calls", i -> i + 1);
    panel.getStyler().setXAxisMin(0.0).setXAxisTickMarkSpacingHint(120);
    if (!records.isEmpty()) {
      List<Integer> x = new ArrayList<>(records.stream().map(i -> i + 1).toList());
      List<Double> y = new ArrayList<>(records.stream().map(this::height).toList());
      x.add(calls.size());
      y.add(y.get(y.size() - 1));
      panel
          .addSeries("best so far", x, y)
          .setXYSeriesRenderStyle(XYSeriesRenderStyle.Step)
          .setMarker(SeriesMarkers.NONE)
          .setLineColor(BEST);
    }
    return panel;
  }

  private XYChart against(Variable variable) {
    IntToDoubleFunction x = i -> calls.get(i).request().setting().value(variable);
    XYChart panel = scatter(variable.name(), variable.name(), x);
    if (!records.isEmpty()) {
      addDots(panel, "best", records.subList(records.size() - 1, records.size()), x, BEST);
    }
    // A logarithmic axis labels only powers of ten.
    panel
        .getStyler()
        .setXAxisLogarithmic(variable.log() && variable.upper() >= 100 * variable.lower());
    double margin = variable.isChoice() ? 0.5 : 0;
    panel.getStyler().setXAxisMin(variable.lower() - margin).setXAxisMax(variable.upper() + margin);
    if (variable.isChoice()) {
      Map<Double, String> labels = new HashMap<>();
      panel
          .getStyler()
          .setxAxisTickLabelsFormattingFunction(
              at -> {
                // XChart loops until all labels differ, so each gets its own number of zero-width
                // spaces.
                String distinction = "\u200B".repeat(labels.size() + 1);
                return labels.computeIfAbsent(at, unused -> choiceAt(variable, at) + distinction);
              });
    }
    return panel;
  }

  private static String choiceAt(Variable variable, double at) {
    long index = Math.round(at);
    boolean isChoice = Math.abs(at - index) < 1e-6 && index >= 0 && index <= variable.upper();
    String text = isChoice ? variable.text((double) index) : " ";
    return text.isEmpty() ? "(empty)" : StringUtils.abbreviate(text, LONGEST_LABEL);
  }

  private XYChart scatter(String title, String xTitle, IntToDoubleFunction x) {
    XYChart panel = Charts.panel(title, xTitle, "value");
    panel.getStyler().setMarkerSize(6);
    Map<Boolean, List<Integer>> fits =
        dots.stream().collect(partitioningBy(i -> height(i) == value(i)));
    List<Integer> inside = fits.getOrDefault(true, List.of());
    addDots(panel, "off the scale", fits.getOrDefault(false, List.of()), x, OFF_SCALE);
    addDots(
        panel, "infeasible", inside.stream().filter(i -> !isFeasible(i)).toList(), x, INFEASIBLE);
    addDots(panel, "calls", inside.stream().filter(this::isFeasible).toList(), x, FEASIBLE);
    addDots(panel, "failed", failures, x, FAILED);
    return panel;
  }

  private void addDots(
      XYChart panel, String name, List<Integer> shown, IntToDoubleFunction x, Color colour) {
    if (!shown.isEmpty()) {
      panel
          .addSeries(
              name,
              shown.stream().map(x::applyAsDouble).toList(),
              shown.stream().map(this::height).toList())
          .setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter)
          .setMarker(colour.equals(FAILED) ? SeriesMarkers.CROSS : SeriesMarkers.CIRCLE)
          .setMarkerColor(colour);
    }
  }

  private double value(int call) {
    return calls.get(call).outcome().value();
  }

  /** A failed call stands at the bad end of the scale. */
  private double height(int call) {
    if (!calls.get(call).outcome().isOk()) {
      return task.maximize() ? window.low() : window.high();
    }
    return window.clamp(value(call));
  }

  private boolean isFeasible(int call) {
    return task.violation(calls.get(call).outcome().measures()) == 0;
  }
}
