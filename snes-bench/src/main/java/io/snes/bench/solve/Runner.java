package io.snes.bench.solve;

import io.snes.Backend;
import io.snes.Progress;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.bench.problems.Problem;
import io.snes.cli.output.CtrlC;
import io.snes.cli.output.Display;
import io.snes.cli.output.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** Runs a new or resumed search to its end: shows it, saves it and reports the result. */
final class Runner {
  private final ProblemId id;
  private final Problem problem;
  private final RunOptions options;
  private final History history;
  private final Report report;
  private final Display display;
  private final Snes snes;
  private @Nullable SolveFolder folder;
  private long savedAt;
  private double firstBest = Double.NaN;

  Runner(
      ProblemId id,
      Problem problem,
      Snes.Builder search,
      RunOptions options,
      History history,
      CommandSpec command) {
    this.id = id;
    this.problem = problem;
    this.options = options;
    this.history = history;
    this.report = new Report(command.commandLine().getOut());
    this.display = Display.suiting(command);
    options.applyTo(search);
    this.snes = search.listener(this::onGeneration).build();
  }

  Result resultSoFar() {
    return snes.result();
  }

  /** Runs the search, keeping it in the folder if there is one. */
  void run(@Nullable SolveFolder output) throws IOException {
    folder = output;
    CtrlC ctrlC = new CtrlC(snes::cancel);
    try (ctrlC) {
      // Saving at once finds a folder that cannot be written before any work is at stake.
      save();
      report.line("Problem", "%s (d = %,d)", id, problem.dimension());
      report.line("Seed", "%d", snes.result().seed());
      Result result;
      try (display) {
        result = snes.run(problem.objective());
      }
      report(result);
      if (folder == null && result.stopReason() == StopReason.CANCELLED) {
        try (SolveFolder rescue = SolveFolder.create(Files.createTempDirectory("snes-"), id)) {
          folder = rescue;
          saveLast();
        }
      } else {
        saveLast();
      }
    }
  }

  private boolean onGeneration(Progress progress) {
    HistoryRow row = HistoryRow.of(progress);
    history.add(row);
    if (Double.isNaN(firstBest)) {
      firstBest = progress.best();
    }
    display.show(new SolveStatus(row, firstBest, options));
    if (TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - savedAt) >= options.saveSeconds) {
      try {
        save();
      } catch (IOException e) {
        throw new UncheckedIOException("cannot save the search: " + e, e);
      }
    }
    return true;
  }

  private void save() throws IOException {
    if (folder != null) {
      folder.save(snes, history, id);
    }
    savedAt = System.nanoTime();
  }

  private void saveLast() throws IOException {
    if (folder == null) {
      report.line("Saved", "nothing; --output FOLDER keeps the best point and lets you resume");
      return;
    }
    folder.save(snes, history, id);
    folder.saveBest(snes.result().point());
    report.line("Saved", "%s; the resume command goes on from there", folder);
  }

  private void report(Result result) {
    Backend used = snes.backend();
    boolean stayed = options.backend == Backend.AUTO && used == Backend.SCALAR;
    report.line(
        "Backend",
        "%s%s",
        used.name().toLowerCase(Locale.ROOT),
        stayed ? "; auto takes the vector kernel only after it has warmed up and won a race" : "");
    report.line("Best", "%s%s", result.value(), result.isFeasible() ? "" : " (infeasible)");
    report.line(
        "Used", "%,d evaluations in %,d generations", result.evaluations(), result.generations());
    report.line("Stopped", "%s. %s", result.stopReason(), result.advice());
  }
}
