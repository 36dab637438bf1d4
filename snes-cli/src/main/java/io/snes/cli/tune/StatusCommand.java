package io.snes.cli.tune;

import io.snes.cli.output.Report;
import io.snes.cli.output.RunFolder;
import io.snes.cli.spec.Task;
import io.snes.cli.store.History;
import io.snes.cli.store.Plan;
import io.snes.cli.store.Relocation;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that shows a search. It writes nothing, so it is safe while the search runs. */
@Command(name = "status", description = "Show a running or finished search.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class StatusCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FOLDER", description = "The folder that tune saved.")
  Path path;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    TuneFolder folder = new TuneFolder(path);
    Plan plan = folder.plan(new Warnings(spec));
    Task task = plan.task().with(plan.task().variables(), Relocation.find(plan, path));
    boolean running = RunFolder.isInUse(path);
    History history = new History(task, folder.calls(task));
    Report report = new Report(spec.commandLine().getOut());
    Summary summary = new Summary(task, plan.limits(), folder, report);
    summary.program();
    summary.result(task.noisy() ? folder.savedBest(task) : history.best(), history);
    if (running) {
      report.line("State", "running");
    } else {
      report.line("Stopped", "%s", folder.ending().orElse("no reason was saved. Resume to go on."));
    }
    return 0;
  }
}
