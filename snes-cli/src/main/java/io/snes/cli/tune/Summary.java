package io.snes.cli.tune;

import io.snes.cli.output.Report;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.Best;
import io.snes.cli.store.Call;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.Plan;
import io.snes.cli.store.TuneFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** What the user is told before and after a search. */
record Summary(Plan plan, TuneFolder folder, Report report) {
  /** A value within this share of its range from an end counts as at that end. */
  private static final double EDGE = 0.01;

  void begin(CallLog log) {
    Task task = plan.task();
    report.line("Program", "%s", quoted(task.program().command()));
    report.line("Seed", "%d", task.seed());
    String resumed = log.count() == 0 ? "" : ", resumed after " + log.count() + " calls";
    report.line("Folder", "%s%s", folder.path(), resumed);
  }

  void end(Ending ending, CallLog log, Search search) {
    search.best(log).ifPresentOrElse(this::describe, () -> report.line("Best", "none yet"));
    report.line("Used", "%,d calls in %,.1f s", log.count(), log.elapsed());
    log.lastFailure().ifPresent(call -> describeFailures(log, call.outcome()));
    report.line("Stopped", "%s. %s", ending, ending.advice());
    search.best(log).ifPresent(this::advise);
    report.line("Saved", "%s; the resume command goes on from there", folder.path());
  }

  String allFailed(CallLog log) {
    Call call = log.lastFailure().orElseThrow();
    Task task = plan.task();
    List<String> command =
        task.program().arguments(task.texts(call.request().setting(), call.request().seed()));
    String where =
        task.program().templates().isEmpty()
            ? ""
            : " (in a folder of its own; {here} names the one you are in)";
    return "every call of the first generation failed. The last, %s%s: %s"
        .formatted(quoted(command), where, call.outcome().explanation());
  }

  private void describe(Best best) {
    Task task = plan.task();
    String basis = task.noisy() ? ", estimated from fresh calls" : "";
    String value =
        Double.isFinite(best.value()) ? Numbers.readable(best.value()) + basis : "not measured yet";
    report.line("Best", "%s%s", value, best.feasible() ? "" : " (infeasible)");
    for (int i = 0; i < task.variables().size(); i++) {
      Variable variable = task.variables().get(i);
      report.line("", "%s = %s", variable.name(), variable.text(best.setting().get(i)));
    }
    for (String name : task.measures()) {
      Double measure = best.measures().get(name);
      if (measure != null) {
        report.line("", "%s was %s", name, Numbers.readable(measure));
      }
    }
    Program program = task.program();
    Path directory =
        program.templates().isEmpty()
            ? Path.of(program.directory())
            : folder.bestFolder().toAbsolutePath();
    String move =
        directory.equals(Path.of("").toAbsolutePath())
            ? ""
            : "cd " + quoted(directory.toString()) + " && ";
    report.line(
        "Repeat", "%s%s", move, quoted(program.arguments(task.texts(best.setting(), task.seed()))));
  }

  private void describeFailures(CallLog log, Outcome last) {
    String cure =
        last.kind() == Outcome.Kind.TIMEOUT ? ". A longer --timeout lets such calls end." : "";
    report.line("Failed", "%,d calls; the last: %s%s", log.failures(), last.reason(), cure);
  }

  private void advise(Best best) {
    if (!best.feasible()) {
      report.line("Advice", "No setting met every --require; this one came closest.");
    }
    List<Variable> variables = plan.task().variables();
    for (int i = 0; i < variables.size(); i++) {
      if (isAtEdge(variables.get(i), best.setting().get(i))) {
        report.line(
            "Advice",
            "%s is at an end of its range; a wider --var may do better.",
            variables.get(i).name());
      }
    }
  }

  private static boolean isAtEdge(Variable variable, double value) {
    double share =
        variable.log()
            ? Math.log(value / variable.lower()) / Math.log(variable.upper() / variable.lower())
            : (value - variable.lower()) / (variable.upper() - variable.lower());
    return !variable.isChoice() && variable.size() > 2 && Math.min(share, 1 - share) < EDGE;
  }

  /** Writes a command so that a POSIX shell reads back the same arguments. */
  private static String quoted(List<String> command) {
    return command.stream().map(Summary::quoted).collect(Collectors.joining(" "));
  }

  private static String quoted(String argument) {
    return argument.matches("[\\w@%+=:,./-]+|[\\w=./-]*\\{\\w+}[\\w./-]*")
        ? argument
        : "'" + argument.replace("'", "'\\''") + "'";
  }
}
