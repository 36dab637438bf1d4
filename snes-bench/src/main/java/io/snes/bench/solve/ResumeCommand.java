package io.snes.bench.solve;

import io.snes.Result;
import io.snes.Snes;
import io.snes.bench.problems.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that goes on with a saved search. The folder, not the user, names the problem. */
@Command(
    name = "resume",
    description = "Go on with a saved search. Budgets count from its start.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ResumeCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FOLDER", description = "The folder that solve saved.")
  Path path;

  @Mixin RunOptions options;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    try (SolveFolder folder = SolveFolder.open(path)) {
      ProblemId id = folder.problem();
      Problem problem = id.name().create(id.size());
      History history = folder.history();
      Runner runner =
          new Runner(id, problem, Snes.resuming(folder.checkpoint()), options, history, spec);
      Result saved = runner.resultSoFar();
      if (!belongsTo(problem, saved)) {
        throw new IOException(folder.checkpoint() + " is not a search on " + id);
      }
      // A process that died while saving leaves a history that is ahead of its checkpoint.
      history.dropAfter(saved.generations());
      runner.run(folder);
    }
    return 0;
  }

  /** Catches a checkpoint copied in from another run, and an objective that has since changed. */
  private static boolean belongsTo(Problem problem, Result saved) {
    double[] best = saved.point();
    return best.length == problem.dimension()
        && (Double.isNaN(saved.value()) || problem.objective().evaluate(best) == saved.value());
  }
}
