package io.snes.cli.tune;

import io.snes.cli.output.Folders;
import io.snes.cli.output.RunFolder;
import io.snes.cli.spec.Constraint;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.ValueLocation;
import io.snes.cli.spec.Variable;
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
  @Mixin InputOptions inputs;

  @Option(
      names = "--value",
      paramLabel = "NAME",
      description = "The value is the last NAME=N, NAME: N or JSON field of that name.")
  @Nullable String valueName;

  @Option(
      names = "--value-pattern",
      paramLabel = "REGEX",
      description = "The value is the last match in any line, or the group in it.")
  @Nullable String valuePattern;

  @Option(
      names = "--result",
      paramLabel = "FILE",
      description = "Read the value from this file, which each call writes in a folder of its own.")
  @Nullable String resultFile;

  @Option(names = "--time", description = "The value is the seconds that the call takes.")
  boolean time;

  @Option(
      names = "--persistent",
      description =
          "Start the program once per worker, and write it each setting as a line of JSON.")
  boolean persistent;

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
          "The program and its arguments, in which {NAME} is replaced. By default its value is the"
              + " last line that it prints.")
  List<String> command;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Session session = new Session(task(), limits.first(), inputs.imports, spec);
    TuneFolder folder =
        new TuneFolder(output != null ? output : Folders.unused(Path.of("snes-run")));
    try (RunFolder unusedLock = folder.lockNew()) {
      session.run(folder, List.of());
    }
    return 0;
  }

  private Task task() throws IOException {
    List<Variable> variables = inputs.variables();
    List<Constraint> required = constraints.stream().map(Constraint::parse).toList();
    ValueLocation value = new ValueLocation(valueName, valuePattern, resultFile, time);
    String directory = Path.of("").toAbsolutePath().toString();
    Program program =
        new Program(command, inputs.templates, List.of(), directory, persistent)
            .readTemplates(Task.placeholderNames(variables));
    return new Task(variables, required, program, value, maximize, noisy, seed).anchored();
  }
}
