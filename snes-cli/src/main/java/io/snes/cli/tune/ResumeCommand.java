package io.snes.cli.tune;

import io.snes.cli.store.Plan;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that goes on with a saved search. */
@Command(
    name = "resume",
    description =
        "Go on with a saved search. Options stay unless given; budgets count from its start.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ResumeCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FOLDER", description = "The folder that tune saved.")
  Path path;

  @Mixin LimitOptions limits;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (TuneFolder folder = TuneFolder.open(path)) {
      Plan saved = folder.plan();
      new Session(new Plan(saved.task(), limits.over(saved.limits()), saved.began()), spec)
          .run(folder);
    }
    return 0;
  }
}
