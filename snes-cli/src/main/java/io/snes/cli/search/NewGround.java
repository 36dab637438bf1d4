package io.snes.cli.search;

import io.snes.cli.spec.Setting;
import io.snes.cli.store.Call;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the settings to try when a range has been widened or a choice added. Earlier calls crowd at
 * the old end of the range, and a search that is told only those would creep away from it.
 */
final class NewGround {

  /** A value within this share of the earlier calls' span from its end is at that end. */
  private static final double EDGE = 0.1;

  /** Where the new part of a range is tried, as shares of the way from the old end to the new. */
  private static final double[] SHARES = {0.1, 0.4, 1};

  private NewGround() {}

  /** Returns the best setting with one variable moved to where no call has been, in each way. */
  static List<Setting> around(Setting best, List<Call> calls, Encoding encoding) {
    List<Setting> settings = new ArrayList<>();
    List<double[]> points =
        calls.stream().map(c -> encoding.encode(c.request().setting())).toList();
    double[] centre = encoding.encode(best);
    for (int i = 0; i < centre.length; i++) {
      int coordinate = i;
      Set<Double> tried = points.stream().map(p -> p[coordinate]).collect(Collectors.toSet());
      Axis axis = encoding.axes().get(i);
      for (double value :
          axis.variable().isChoice() ? newChoices(axis, tried) : beyond(axis, centre[i], tried)) {
        double[] point = centre.clone();
        point[i] = value;
        settings.add(encoding.decode(point));
      }
    }
    return settings;
  }

  private static List<Double> newChoices(Axis axis, Set<Double> tried) {
    List<Double> choices = new ArrayList<>();
    for (int k = 0; k <= axis.upper(); k++) {
      choices.add((double) k);
    }
    choices.removeAll(tried);
    return choices;
  }

  private static List<Double> beyond(Axis axis, double best, Set<Double> tried) {
    DoubleSummaryStatistics span = tried.stream().mapToDouble(axis::shareOf).summaryStatistics();
    double margin = EDGE * (span.getMax() - span.getMin());
    double at = axis.shareOf(best);
    List<Double> values = new ArrayList<>();
    for (double share : SHARES) {
      if (at <= span.getMin() + margin && span.getMin() > margin) {
        values.add(axis.at(span.getMin() * (1 - share)));
      }
      if (at >= span.getMax() - margin && 1 - span.getMax() > margin) {
        values.add(axis.at(span.getMax() + (1 - span.getMax()) * share));
      }
    }
    return values;
  }
}
