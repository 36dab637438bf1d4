package io.snes.cli.tune;

import io.snes.cli.output.RunFolder;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import io.snes.cli.store.Call;
import io.snes.cli.store.Fingerprints;
import io.snes.cli.store.Plan;
import io.snes.cli.store.Relocation;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that goes on with a saved search. */
@Command(
    name = "resume",
    description = {
      "Go on with a saved search. Options stay unless given; budgets count from its start.",
      "A --var replaces the variable of that name, or adds one."
    },
    sortOptions = false,
    abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ResumeCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FOLDER", description = "The folder that tune saved.")
  Path path;

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "After --, a new command, as for a variable that is added.")
  List<String> command = new ArrayList<>();

  @Mixin InputOptions inputs;
  @Mixin LimitOptions limits;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    // Or else a stray word, as in "resume run 500", would replace the command for good.
    if (!command.isEmpty() && !spec.commandLine().getParseResult().originalArgs().contains("--")) {
      throw new IllegalArgumentException(
          "'" + command.get(0) + "' is no option; put -- before a new command");
    }
    TuneFolder folder = new TuneFolder(path);
    try (RunFolder unusedLock = folder.lockExisting()) {
      Warnings warnings = new Warnings(spec);
      Plan saved = folder.plan(warnings);
      List<Call> calls = folder.calls(saved.task());
      List<Variable> variables = variables(saved.task());
      Task task = saved.task().with(variables, program(saved, variables)).anchored();
      checkAddedVariables(saved.task(), task);
      Session session = new Session(task, limits.over(saved.limits()), inputs.imports, spec);
      if (calls.stream().anyMatch(call -> call.outcome().isOk())) {
        warnOfChanges(saved, task.program(), warnings);
      }
      // An old journal can be read only with the saved variables, so it is renewed before they are.
      if (saved.folder() == null) {
        folder.replaceCalls(calls);
      }
      session.run(folder, calls);
    }
    return 0;
  }

  private List<Variable> variables(Task saved) throws IOException {
    Map<String, Variable> byName = new LinkedHashMap<>();
    saved.variables().forEach(variable -> byName.put(variable.name(), variable));
    Set<String> given = new HashSet<>();
    for (Variable variable : inputs.variables()) {
      if (!given.add(variable.name())) {
        throw new IllegalArgumentException("the name '" + variable.name() + "' is given twice");
      }
      byName.put(variable.name(), variable);
    }
    return List.copyOf(byName.values());
  }

  private Program program(Plan saved, List<Variable> variables) throws IOException {
    Program here = Relocation.find(saved, path);
    List<String> templatePaths =
        inputs.templates.stream().map(given -> Path.of(given).toAbsolutePath().toString()).toList();
    Program program =
        new Program(
            command.isEmpty() ? here.command() : command,
            templatePaths.isEmpty() ? here.templatePaths() : templatePaths,
            here.templates(),
            here.directory(),
            here.persistent());
    return !templatePaths.isEmpty() || program.hasTemplateFiles()
        ? program.readTemplates(Task.placeholderNames(variables))
        : program;
  }

  /** A misspelt name would add a variable, and set every earlier call aside for nothing. */
  private static void checkAddedVariables(Task saved, Task task) {
    List<String> earlier = saved.variables().stream().map(Variable::name).toList();
    for (Variable variable : task.variables()) {
      String name = variable.name();
      if (!earlier.contains(name) && !task.program().gets(variable)) {
        throw new IllegalArgumentException(
            "%s is none of %s; to add it, put {%s} into a template, or into a new command after --"
                .formatted(name, String.join(", ", earlier), name));
      }
    }
  }

  /** Only a warning, because mending a program that broke is a good reason to change it. */
  private void warnOfChanges(Plan saved, Program program, Warnings warnings) throws IOException {
    Map<String, String> now = Fingerprints.of(program);
    List<String> changed =
        saved.fingerprints().keySet().stream()
            .filter(
                file ->
                    now.containsKey(file) && !now.get(file).equals(saved.fingerprints().get(file)))
            .toList();
    if (!changed.isEmpty()) {
      warnings.accept(
          String.join(", ", changed)
              + " changed since this search last ran. The earlier values are kept;"
              + " if they no longer hold, tune anew in another folder");
    }
  }
}
