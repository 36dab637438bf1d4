package io.snes.cli.tune;

import io.snes.cli.output.CtrlC;
import io.snes.cli.output.Display;
import io.snes.cli.output.Report;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.Plan;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;

/** One process's part of a search, new or resumed: sets it up, runs it and reports. */
final class Session {
  private final Plan plan;
  private final CommandSpec command;

  /** Refuses what can be refused before there is a folder. */
  Session(Plan plan, CommandSpec command) {
    this.plan = plan;
    this.command = command;
    checkLocale(plan.task());
  }

  /** The JVM would pass a question mark for each character that the locale lacks. */
  private static void checkLocale(Task task) {
    Charset charset = Charset.forName(System.getProperty("native.encoding"));
    List<String> texts = new ArrayList<>(task.program().command());
    task.variables().forEach(variable -> texts.addAll(variable.choices()));
    texts.add(task.program().directory());
    for (String text : texts) {
      if (!charset.newEncoder().canEncode(text)) {
        throw new IllegalArgumentException(
            "'%s' cannot be passed on in this locale's %s; set LC_ALL=C.UTF-8"
                .formatted(text, charset));
      }
    }
  }

  void run(TuneFolder folder) throws IOException, InterruptedException {
    Search search = Search.of(plan, folder.checkpoint());
    Summary summary = new Summary(plan, folder, new Report(command.commandLine().getOut()));
    folder.save(plan);
    warnOfUnusedVariables();
    warnOfIdleWorkers(search);
    try (CallLog log = folder.openLog(plan.task(), this::warn)) {
      Workers workers = new Workers(plan, folder, log.lastNumber());
      CtrlC ctrlC = new CtrlC(workers::stop);
      try (ctrlC) {
        summary.begin(log);
        Ending ending;
        try (workers;
            Saver saver = new Saver(plan.task(), folder, log, search);
            Display display = Display.suiting(command)) {
          workers.endLeftovers();
          ending = new Tuner(plan, search, log, workers, saver, display).run();
        }
        if (ending == Ending.ALL_FAILED) {
          throw new IOException(summary.allFailed(log));
        }
        summary.end(ending, log, search);
      } catch (IOException e) {
        if (log.best().isEmpty()) {
          folder.forgetFalseStart();
        }
        throw e;
      }
    }
  }

  private void warnOfUnusedVariables() {
    Set<String> used = plan.task().program().placeholders();
    for (Variable variable : plan.task().variables()) {
      if (!used.contains(variable.name())) {
        warn(
            "the program never gets "
                + variable.name()
                + ": there is no {"
                + variable.name()
                + "}");
      }
    }
  }

  /** The population was fitted to the workers with which the search began. */
  private void warnOfIdleWorkers(Search search) {
    if (!plan.task().isFinite() && !plan.task().noisy() && search.ending().isEmpty()) {
      int generation = search.ask().size();
      if (generation < plan.limits().workers()) {
        warn("until a restart, this search has calls for only " + generation + " of the --workers");
      }
    }
  }

  private void warn(String message) {
    command.commandLine().getErr().println("snes: warning: " + message);
  }
}
