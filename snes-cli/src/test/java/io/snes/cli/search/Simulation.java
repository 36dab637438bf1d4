package io.snes.cli.search;

import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.ValueLocation;
import io.snes.cli.spec.VariableSyntax;
import io.snes.cli.store.Call;
import io.snes.cli.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Runs a search with one worker on a function, in place of a program. NaN is a failure. */
record Simulation(List<Call> calls) {
  static Simulation of(
      List<String> variables, long seed, int budget, ToDoubleFunction<Setting> function) {
    return new Simulation(List.of()).resume(variables, seed, budget, function);
  }

  /** Goes on until there are this many calls in all. */
  Simulation resume(
      List<String> variables, long seed, int budget, ToDoubleFunction<Setting> function) {
    Task task =
        new Task(
            variables.stream().map(VariableSyntax::parse).toList(),
            List.of(),
            new Program(List.of("true"), List.of(), List.of(), ".", false),
            ValueLocation.LAST_LINE,
            false,
            false,
            seed);
    Search search = new Search(task, new Limits(1, null, (long) budget, null, null), calls);
    List<Call> all = new ArrayList<>(calls);
    while (all.size() < budget) {
      Request request = search.next().orElseThrow();
      double value = function.applyAsDouble(request.setting());
      Outcome.Kind kind = Double.isNaN(value) ? Outcome.Kind.FAILED : Outcome.Kind.OK;
      Outcome outcome = new Outcome(kind, value, Map.of(), 0, "", "", "");
      all.add(new Call(all.size() + 1, request, outcome, 0, Call.Origin.RUN));
      search.tell(all.get(all.size() - 1));
    }
    return new Simulation(all);
  }

  /** Returns the lowest value of the first so many calls. */
  double best(int count) {
    return calls.stream()
        .limit(count)
        .filter(call -> call.outcome().isOk())
        .mapToDouble(call -> call.outcome().value())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  static double number(Setting setting, String name) {
    return Double.parseDouble(setting.variables().get(name));
  }
}
