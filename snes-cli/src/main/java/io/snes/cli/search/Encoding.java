package io.snes.cli.search;

import io.snes.Snes;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The settings of a task as the library's points, with a coordinate for each free variable. */
final class Encoding {
  private final Task task;
  private final List<Axis> axes;

  Encoding(Task task) {
    this.task = task;
    this.axes = task.variables().stream().filter(v -> !v.isFixed()).map(Axis::new).toList();
  }

  List<Axis> axes() {
    return axes;
  }

  /** Returns a search around a setting, within the ranges. */
  Snes.Builder newSearch(Setting centre) {
    double[] start = encode(centre);
    return (task.maximize() ? Snes.maximizing(start) : Snes.minimizing(start))
        .bounds(each(Axis::lower), each(Axis::upper))
        .sigma(each(Axis::sigma))
        .integers(where(axis -> axis.isWhole() && !axis.variable().isChoice()))
        .choices(where(axis -> axis.variable().isChoice()))
        .logScale(where(axis -> axis.variable().log()));
  }

  private double[] each(ToDoubleFunction<Axis> number) {
    return axes.stream().mapToDouble(number).toArray();
  }

  private int[] where(Predicate<Axis> test) {
    return IntStream.range(0, axes.size()).filter(i -> test.test(axes.get(i))).toArray();
  }

  double[] encode(Setting setting) {
    return each(axis -> axis.encode(setting.text(axis.variable())));
  }

  Setting decode(double[] point) {
    Map<String, String> texts = new HashMap<>();
    for (Variable variable : task.variables()) {
      if (variable.isFixed()) {
        texts.put(variable.name(), variable.text(0));
      }
    }
    for (int i = 0; i < point.length; i++) {
      texts.put(axes.get(i).variable().name(), axes.get(i).decode(point[i]));
    }
    return new Setting(texts);
  }
}
