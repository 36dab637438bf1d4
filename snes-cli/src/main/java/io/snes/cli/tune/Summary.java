package io.snes.cli.tune;

import io.snes.cli.output.Report;
import io.snes.cli.process.Outcome;
import io.snes.cli.search.Ending;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.Best;
import io.snes.cli.store.Call;
import io.snes.cli.store.History;
import io.snes.cli.store.ResultsFile;
import io.snes.cli.store.TuneFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the user is told before and after a search. */
record Summary(Task task, Limits limits, TuneFolder folder, Report report) {
  /** A value within this share of its range from an end counts as at that end. */
  private static final double EDGE = 0.01;

  void program() {
    Path directory = Path.of(task.program().directory());
    String where = directory.equals(Path.of("").toAbsolutePath()) ? "" : ", in " + directory;
    report.line("Program", "%s%s", quoted(task.program().command()), where);
    report.line("Seed", "%d", task.seed());
  }

  void begin(History history) {
    program();
    String resumed = history.spent() == 0 ? "" : ", resumed after " + history.spent() + " calls";
    report.line("Folder", "%s%s", folder.path(), resumed);
    long kept = history.all().stream().filter(c -> c.origin() != Call.Origin.WITHDRAWN).count();
    if (history.applying().size() < kept) {
      report.line(
          "",
          "%d of the %d earlier results apply to these variables",
          history.applying().size(),
          kept);
    }
  }

  void imported(ResultsFile file, Importer.Counts counts) {
    report.line(
        "Import",
        "%d results from %s%s%s%s",
        counts.used(),
        file.file(),
        ifAny(counts.outside(), "more are outside the variables" + firstOutside(file)),
        ifAny(counts.known(), "were known already"),
        ifAny(file.withoutValue(), "rows have no value"));
  }

  private String firstOutside(ResultsFile file) {
    for (ResultsFile.Result row : file.results()) {
      for (Variable variable : task.variables()) {
        String text = row.setting().variables().getOrDefault(variable.name(), "");
        if (variable.valueOf(text).isEmpty()) {
          return ", such as %s='%s'".formatted(variable.name(), text);
        }
      }
    }
    return "";
  }

  private static String ifAny(int count, String remark) {
    return count == 0 ? "" : "; " + count + " " + remark;
  }

  void end(Ending ending, Optional<Best> best, History history) {
    result(best, history);
    report.line("Stopped", "%s. %s", ending, ending.advice());
    best.ifPresent(this::advise);
    report.line("Saved", "%s; the resume command goes on from there", folder.path());
  }

  void result(Optional<Best> best, History history) {
    best.ifPresentOrElse(found -> describe(found, history), () -> report.line("Best", "none yet"));
    boolean unspent = limits.maxEvaluations() != null && history.spent() < limits.budget();
    String budget =
        unspent ? String.format(Locale.ROOT, ", of a budget of %,d", limits.budget()) : "";
    report.line("Used", "%,d calls in %,.1f s%s", history.spent(), history.elapsed(), budget);
    history.lastFailure().ifPresent(call -> describeFailures(history, call.outcome()));
  }

  /** Returns the error that ends a search whose program does not work. */
  String whyGivenUp(Ending ending, History history) {
    Call call = history.lastFailure().orElseThrow();
    String where =
        task.usesCallFolders() ? " (in a folder of its own; {here} names the one you are in)" : "";
    String command = commandFor(call.request().setting(), call.request().seed(), call.number());
    return "%s The last call, %s%s, failed: %s"
        .formatted(ending.advice(), command, where, call.outcome().explanation());
  }

  private void describe(Best best, History history) {
    report.line("Best", "%s%s", valueOf(best, history), best.feasible() ? "" : " (infeasible)");
    for (Variable variable : task.variables()) {
      String text = best.setting().text(variable);
      report.line("", "%s = %s", variable.name(), text.isEmpty() ? "(empty)" : text);
    }
    for (String name : task.measures()) {
      Double measure = best.measures().get(name);
      if (measure != null) {
        report.line("", "%s was %s", name, Numbers.readable(measure));
      }
    }
    Path directory =
        task.usesCallFolders()
            ? folder.bestFolder().toAbsolutePath()
            : Path.of(task.program().directory());
    String move =
        directory.equals(Path.of("").toAbsolutePath())
            ? ""
            : "cd " + quoted(directory.toString()) + " && ";
    report.line("Repeat", "%s%s", move, commandFor(best.setting(), task.seed(), 0));
  }

  private String valueOf(Best best, History history) {
    if (!Double.isFinite(best.value())) {
      return "not measured yet";
    }
    String value = Numbers.readable(best.value());
    if (!task.noisy()) {
      boolean imported = history.bestCall().orElseThrow().origin() == Call.Origin.IMPORTED;
      return imported ? value + " (imported)" : value;
    }
    String error =
        Double.isFinite(best.standardError())
            ? String.format(Locale.ROOT, " with a standard error of %.2g", best.standardError())
            : "";
    return value + error + ", estimated from fresh calls";
  }

  /** Returns what a shell would have to run for this call. */
  private String commandFor(Setting setting, long seed, long call) {
    String command = quoted(task.program().arguments(task.texts(setting, seed, call)));
    return task.program().persistent()
        ? "printf '%s\\n' " + quoted(task.jsonLine(setting, seed).strip()) + " | " + command
        : command;
  }

  private void describeFailures(History history, Outcome last) {
    report.line("Failed", "%,d calls; the last: %s", history.failures(), last.explanation());
    if (last.kind() == Outcome.Kind.TIMEOUT) {
      report.line("", "A longer --timeout lets such calls end.");
    }
  }

  private void advise(Best best) {
    if (task.value().time() && !task.noisy()) {
      report.line(
          "Advice", "Timings vary, so this call may have been lucky; --noisy allows for that.");
    }
    if (!best.feasible()) {
      report.line("Advice", "No setting met every --require; this one came closest.");
    }
    for (Variable variable : task.variables()) {
      if (isAtEdge(variable, best.setting().value(variable))) {
        report.line(
            "Advice",
            "%s is at an end of its range; resume with a wider --var to look beyond.",
            variable.name());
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
