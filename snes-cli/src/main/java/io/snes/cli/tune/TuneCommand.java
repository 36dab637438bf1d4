package io.snes.cli.tune;

import io.snes.cli.output.Folders;
import io.snes.cli.spec.Constraint;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.spec.VariableFile;
import io.snes.cli.spec.VariableSyntax;
import io.snes.cli.store.Plan;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that begins a search. */
@Command(
    name = "tune",
    description = "Search for the setting at which a program prints the lowest number.",
    sortOptions = false,
    abbreviateSynopsis = true,
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = "%nExample: tune --var rate=1e-5..1:log --var kind=a,b -- ./train.sh {rate} {kind}")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class TuneCommand implements Callable<Integer> {
  @Option(
      names = "--var",
      paramLabel = "NAME=VALUES",
      description = {
        "A range, LOW..HIGH[:log][:int], or choices, A,B,C.",
        "Either may end in :start=VALUE."
      })
  List<String> variables = new ArrayList<>();

  @Option(
      names = "--vars",
      paramLabel = "FILE",
      description = "A CSV file with the columns name, min, max, type, start and choices.")
  List<Path> variableFiles = new ArrayList<>();

  @Option(
      names = "--template",
      paramLabel = "FILE",
      description = "Run each call in a folder of its own, with this file filled in.")
  List<Path> templates = new ArrayList<>();

  @Option(
      names = "--require",
      paramLabel = "CONSTRAINT",
      description = "'NAME<=N', 'NAME>=N' or 'NAME=N~TOLERANCE'. The program prints NAME=NUMBER.")
  List<String> constraints = new ArrayList<>();

  @Option(names = "--maximize", description = "Search for the highest number.")
  boolean maximize;

  @Option(names = "--noisy", description = "The value varies by chance. Pass the program {seed}.")
  boolean noisy;

  @Option(names = "--seed", paramLabel = "N", description = "Default: a random one, printed.")
  long seed = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "A new or empty folder for the results. Default: snes-run.")
  @Nullable Path output;

  @Mixin LimitOptions limits;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description =
          "The program and its arguments, in which {NAME} is replaced. Its value is the last line that it prints.")
  List<String> command;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Plan plan = new Plan(task(), limits.first(), System.currentTimeMillis());
    Session session = new Session(plan, spec);
    try (TuneFolder folder =
        TuneFolder.create(output != null ? output : Folders.unused(Path.of("snes-run")))) {
      session.run(folder);
    }
    return 0;
  }

  private Task task() throws IOException {
    List<Variable> all = new ArrayList<>();
    for (Path file : variableFiles) {
      all.addAll(VariableFile.read(file));
    }
    variables.forEach(text -> all.add(VariableSyntax.parse(text)));
    List<Constraint> required = constraints.stream().map(Constraint::parse).toList();
    return new Task(all, required, Program.of(command, templates), maximize, noisy, seed);
  }
}
