package io.snes.cli.tune;

import io.snes.Snes;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The variables as the library's coordinates. A range is one coordinate. Choices have no order, so
 * each has a score of its own, and the highest wins; but of two, one bit picks.
 */
final class Encoding {
  private final Task task;

  /** Each coordinate, as the range that it is. */
  private final List<Variable> coordinates = new ArrayList<>();

  Encoding(Task task) {
    this.task = task;
    for (Variable variable : task.variables()) {
      if (isScored(variable)) {
        for (int k = 0; k < variable.choices().size(); k++) {
          coordinates.add(score(variable, k));
        }
      } else {
        coordinates.add(variable);
      }
    }
  }

  private static boolean isScored(Variable variable) {
    return variable.choices().size() > 2;
  }

  private static Variable score(Variable variable, int choice) {
    boolean favoured = variable.start() != null && variable.start() == choice;
    return new Variable(variable.name(), 0, 1, false, false, List.of(), favoured ? 0.7 : 0.5);
  }

  /** Returns a search that starts with a sixth of each range as its sigma. */
  Snes.Builder newSearch() {
    double[] start = each(Variable::first);
    return (task.maximize() ? Snes.maximizing(start) : Snes.minimizing(start))
        .bounds(each(Variable::lower), each(Variable::upper))
        .sigma(each(Encoding::sigma))
        .integers(where(Variable::whole))
        .logScale(where(Variable::log));
  }

  private static double sigma(Variable range) {
    double width =
        range.log()
            ? StrictMath.log(range.upper()) - StrictMath.log(range.lower())
            : range.upper() - range.lower();
    // A narrower one would seldom leave a whole number.
    return range.whole() && !range.log() ? Math.max(width / 6, 0.5) : width / 6;
  }

  private double[] each(ToDoubleFunction<Variable> number) {
    return coordinates.stream().mapToDouble(number).toArray();
  }

  private int[] where(Predicate<Variable> test) {
    return IntStream.range(0, coordinates.size())
        .filter(i -> test.test(coordinates.get(i)))
        .toArray();
  }

  Setting decode(double[] point) {
    List<Variable> variables = task.variables();
    double[] values = new double[variables.size()];
    int at = 0;
    for (int i = 0; i < values.length; i++) {
      int scores = isScored(variables.get(i)) ? variables.get(i).choices().size() : 0;
      values[i] = scores > 0 ? highest(point, at, scores) : point[at];
      at += Math.max(1, scores);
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
