package io.snes.cli.tune;

import io.snes.cli.Commands;
import io.snes.cli.output.CtrlC;
import io.snes.cli.output.Display;
import io.snes.cli.output.Report;
import io.snes.cli.search.Ending;
import io.snes.cli.search.Search;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.Call;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.Fingerprints;
import io.snes.cli.store.History;
import io.snes.cli.store.Plan;
import io.snes.cli.store.ResultsFile;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** One process's part of a search, new or resumed: sets it up, runs it and reports. */
final class Session {
  private final Task task;
  private final Limits limits;
  private final List<ResultsFile> imports = new ArrayList<>();
  private final CommandSpec command;
  private final Warnings warnings;

  /** Refuses what can be refused before anything is written. */
  Session(Task task, Limits limits, List<Path> importFiles, CommandSpec command)
      throws IOException {
    this.task = task;
    this.limits = limits;
    this.command = command;
    this.warnings = new Warnings(command);
    checkLocale();
    if (limits.workers() > 1 && task.sharesResultFile()) {
      throw new IllegalArgumentException(
          "several --workers would all write one --result file; name a file in the call's own"
              + " folder, or put {call} into its name");
    }
    if (!Files.isDirectory(Path.of(task.program().directory()))) {
      throw new IOException(task.program().directory() + ", where the calls ran, is gone");
    }
    for (Path file : importFiles) {
      imports.add(ResultsFile.read(file, task));
    }
  }

  /** The JVM would pass a question mark for each character that the locale lacks. */
  private void checkLocale() {
    Charset charset = Charset.forName(System.getProperty("native.encoding"));
    List<String> texts = new ArrayList<>(task.program().command());
    task.variables().forEach(variable -> texts.addAll(variable.choices()));
    texts.add(task.program().directory());
    for (String text : texts) {
      if (!charset.newEncoder().canEncode(text)) {
        throw new IllegalArgumentException(Commands.localeAdvice(text));
      }
    }
  }

  /** Runs the search in a folder that the caller has locked, and whose journal has these calls. */
  void run(TuneFolder folder, List<Call> earlier) throws IOException, InterruptedException {
    String place = folder.path().toRealPath().toString();
    folder.save(new Plan(task, limits, place, Fingerprints.of(task.program())));
    warnOfUnusedVariables();
    Summary summary = new Summary(task, limits, folder, new Report(command.commandLine().getOut()));
    try (CallLog log = folder.openLog(task, earlier, warnings)) {
      summary.begin(log.history());
      for (ResultsFile file : imports) {
        summary.imported(file, Importer.add(file, task, log));
      }
      try {
        search(folder, log, summary);
      } catch (IOException e) {
        // If the folder is gone, the screen is the only place that is left for the result.
        if (!task.noisy() && log.history().best().isPresent() && !Files.exists(folder.path())) {
          summary.result(log.history().best(), log.history());
        }
        folder.checkStillThere();
        throw e;
      }
    }
  }

  private void search(TuneFolder folder, CallLog log, Summary summary)
      throws IOException, InterruptedException {
    Search search = Search.goingOn(task, limits, log.history(), folder);
    folder.forgetResult();
    Workers workers = new Workers(task, limits, folder, log.history().lastNumber());
    try (CtrlC unusedHook = new CtrlC(workers::stop)) {
      Outage outage = new Outage(log.history());
      Ending ending;
      try (workers;
          Saver saver = new Saver(task, folder, log, search);
          Display display = Display.suiting(command)) {
        workers.endLeftovers();
        ending = new Tuner(task, limits, search, log, workers, outage, saver, display).run();
      }
      folder.saveEnding(ending + ". " + ending.advice());
      History history = log.history();
      if (ending == Ending.ALL_FAILED || ending == Ending.OUTAGE) {
        String why = summary.whyGivenUp(ending, history);
        log.withdraw(outage.lostCalls());
        if (ending == Ending.OUTAGE) {
          summary.result(search.best(), log.history());
        }
        throw new IOException(why);
      }
      summary.end(ending, search.best(), history);
    }
  }

  private void warnOfUnusedVariables() {
    for (Variable variable : task.variables()) {
      if (!task.program().gets(variable)) {
        warnings.accept(
            "the program never gets %1$s: there is no {%1$s}".formatted(variable.name()));
      }
    }
  }
}
