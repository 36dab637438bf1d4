package io.snes.cli.spec;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The user's command and templates, with their placeholders.
 *
 * @param directory where the search was begun, and where a call without templates runs
 */
public record Program(List<String> command, List<Template> templates, String directory) {
  /** Returns the program for a command typed in the working directory. */
  public static Program of(List<String> command, List<Path> templateFiles) throws IOException {
    List<Template> templates = new ArrayList<>();
    Map<Path, String> filledNames = new HashMap<>();
    for (Path file : templateFiles) {
      Template template = Template.read(file);
      if (filledNames.containsValue(template.name())) {
        throw new IllegalArgumentException("two templates are named " + template.name());
      }
      templates.add(template);
      filledNames.put(file.toRealPath(), template.name());
    }
    List<String> anchored = templates.isEmpty() ? command : anchor(command, filledNames);
    return new Program(anchored, templates, Path.of("").toAbsolutePath().toString());
  }

  /**
   * Rewrites a command that will run in another folder, so that it still finds the program and its
   * script, and so that a template's path means the filled copy. Later arguments may be outputs,
   * which calls must not share.
   */
  private static List<String> anchor(List<String> command, Map<Path, String> filledNames)
      throws IOException {
    List<String> anchored = new ArrayList<>();
    boolean mayBeScript = true;
    for (String argument : command) {
      boolean isProgram = anchored.isEmpty();
      File file = new File(argument);
      String filled = file.isFile() ? filledNames.get(file.toPath().toRealPath()) : null;
      boolean isRelative = !file.isAbsolute() && !argument.startsWith("{");
      boolean isCode =
          isProgram
              ? file.getParent() != null
              : mayBeScript && file.isFile() && !filledNames.containsValue(argument);
      if (filled != null) {
        anchored.add(filled);
      } else {
        anchored.add(isCode && isRelative ? "{here}" + File.separator + argument : argument);
      }
      // An interpreter's script is its first argument that is no option.
      mayBeScript &= isProgram || argument.startsWith("-");
    }
    return anchored;
  }

  /** Returns the command with its placeholders replaced. */
  public List<String> arguments(Map<String, String> values) {
    return command.stream().map(argument -> Placeholders.fill(argument, values)).toList();
  }

  /** Writes the filled templates into a folder, which is created if need be. */
  public void fillTemplates(Map<String, String> values, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Template template : templates) {
      Files.writeString(
          folder.resolve(template.name()), Placeholders.fill(template.text(), values));
    }
  }

  /** Returns the names of all placeholders. */
  public Set<String> placeholders() {
    Set<String> names = new HashSet<>();
    command.forEach(argument -> names.addAll(Placeholders.namesIn(argument)));
    templates.forEach(template -> names.addAll(Placeholders.namesIn(template.text())));
    return names;
  }
}
