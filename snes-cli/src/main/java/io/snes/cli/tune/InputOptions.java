package io.snes.cli.tune;

import io.snes.cli.spec.Variable;
import io.snes.cli.spec.VariableFile;
import io.snes.cli.spec.VariableSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The variables, templates and earlier results, which both tune and resume take. */
final class InputOptions {
  @Option(
      names = "--var",
      paramLabel = "NAME=VALUES",
      description = {
        "A range, LOW..HIGH[:log][:int][:step=N]; choices, A,B,C; or one fixed value.",
        "Add :start=VALUE to try that first, and :sigma=N to say how far from it to look."
      })
  List<String> variableTexts = new ArrayList<>();

  @Option(
      names = "--vars",
      paramLabel = "FILE",
      description = "A CSV file with the columns name, min, max, type, start and choices.")
  List<Path> variableFiles = new ArrayList<>();

  @Option(
      names = "--template",
      paramLabel = "PATH",
      description = "Run each call in a folder of its own, with this file or folder filled in.")
  List<String> templates = new ArrayList<>();

  @Option(
      names = "--import",
      paramLabel = "FILE",
      description = "A CSV file of earlier results, with a column for each variable and 'value'.")
  List<Path> imports = new ArrayList<>();

  List<Variable> variables() throws IOException {
    List<Variable> all = new ArrayList<>();
    for (Path file : variableFiles) {
      all.addAll(VariableFile.read(file));
    }
    variableTexts.forEach(text -> all.add(VariableSyntax.parse(text)));
    return all;
  }
}
