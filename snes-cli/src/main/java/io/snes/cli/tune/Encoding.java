package io.snes.cli.tune;

import io.snes.Snes;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.util.List;

/**
 * The variables as the library's coordinates. A range is one coordinate. Choices have no order, so
 * each has a score of its own, and the highest wins.
 */
final class Encoding {
  private final Task task;

  Encoding(Task task) {
    this.task = task;
  }

  private static int width(Variable variable) {
    return variable.isChoice() ? variable.choices().size() : 1;
  }

  /** Returns a search that starts with a quarter of each range as its sigma. */
  Snes.Builder newSearch() {
    int dimension = task.variables().stream().mapToInt(Encoding::width).sum();
    double[] start = new double[dimension];
    double[] sigma = new double[dimension];
    double[] lower = new double[dimension];
    double[] upper = new double[dimension];
    int at = 0;
    for (Variable v : task.variables()) {
      for (int k = 0; k < width(v); k++, at++) {
        lower[at] = v.isChoice() ? 0 : v.log() ? Math.log(v.lower()) : v.lower();
        upper[at] = v.isChoice() ? 1 : v.log() ? Math.log(v.upper()) : v.upper();
        start[at] = v.isChoice() ? 0.5 : v.log() ? Math.log(v.first()) : v.first();
        sigma[at] = (upper[at] - lower[at]) / 4;
      }
    }
    Snes.Builder search = task.maximize() ? Snes.maximizing(start) : Snes.minimizing(start);
    return search.sigma(sigma).bounds(lower, upper).seed(task.seed());
  }

  Setting decode(double[] point) {
    List<Variable> variables = task.variables();
    double[] values = new double[variables.size()];
    int at = 0;
    for (int i = 0; i < values.length; i++) {
      Variable v = variables.get(i);
      double x = v.log() ? Math.exp(point[at]) : point[at];
      values[i] =
          v.isChoice()
              ? highest(point, at, width(v))
              : Math.max(v.lower(), Math.min(v.upper(), v.whole() ? Math.rint(x) : x));
      at += width(v);
    }
    return new Setting(values);
  }

  private static int highest(double[] scores, int from, int count) {
    int highest = 0;
    for (int k = 1; k < count; k++) {
      if (scores[from + k] > scores[from + highest]) {
        highest = k;
      }
    }
    return highest;
  }
}
