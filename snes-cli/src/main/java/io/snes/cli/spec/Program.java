package io.snes.cli.spec;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The user's command and templates, with their placeholders.
 *
 * @param templatePaths the files and folders that {@code --template} named
 * @param templates what they held when they were last read
 * @param directory where the search was begun, and where a call without a folder of its own runs
 * @param persistent whether the program is started once per worker, and not once per call
 */
public record Program(
    List<String> command,
    List<String> templatePaths,
    List<Template> templates,
    String directory,
    boolean persistent) {
  private static final String HERE = "{here}" + File.separator;
  private static final Pattern SCRIPT =
      Pattern.compile("(?i).*\\.(py|sh|bash|pl|rb|r|jl|js|mjs|ts|lua|php|tcl|awk|jar|java)");

  /** Refuses an empty command. */
  public Program {
    if (command.isEmpty()) {
      throw new IllegalArgumentException("there is no command");
    }
  }

  /** Returns this program with its templates read from their files. */
  public Program readTemplates(Collection<String> placeholderNames) throws IOException {
    Map<String, Template> byName = new HashMap<>();
    List<Template> read = new ArrayList<>();
    for (String path : templatePaths) {
      for (Template template : Template.read(Path.of(directory), path, placeholderNames)) {
        Template other = byName.putIfAbsent(template.name(), template);
        if (other == null) {
          read.add(template);
        } else if (!other.source().equals(template.source())) {
          throw new IllegalArgumentException(
              "the templates %s and %s would both be written to %s"
                  .formatted(other.source(), template.source(), template.name()));
        }
      }
    }
    return new Program(command, templatePaths, read, directory, persistent);
  }

  /** Returns whether there are templates, and their files are still there to be read again. */
  public boolean hasTemplateFiles() {
    return !templatePaths.isEmpty()
        && templatePaths.stream().allMatch(path -> Files.exists(Path.of(directory).resolve(path)));
  }

  /** Returns this program in another directory, with the absolute paths that led into the old. */
  public Program movedTo(Path other) {
    String from = directory + File.separator;
    String to = other + File.separator;
    return new Program(
        withPrefix(command, from, to),
        withPrefix(templatePaths, from, to),
        templates,
        other.toString(),
        persistent);
  }

  private static List<String> withPrefix(List<String> texts, String from, String to) {
    return texts.stream()
        .map(text -> text.startsWith(from) ? to + text.substring(from.length()) : text)
        .toList();
  }

  /**
   * Rewrites the command for calls in folders of their own, so that it still finds the program and
   * its script, and so that a template's path means the filled copy. Other arguments stay, because
   * they may be outputs, which calls must not share.
   */
  public Program forOwnFolders() {
    List<String> rewritten = new ArrayList<>();
    for (int i = 0; i < command.size(); i++) {
      String argument = command.get(i);
      // A program without a path, such as "make", is looked up in PATH.
      boolean lookedUp = i == 0 && !isCode(0);
      Optional<Template> template =
          templateAt(argument).filter(found -> !lookedUp || found.isExecutable());
      if (template.isPresent()) {
        String name = template.get().name();
        rewritten.add(i == 0 || name.isEmpty() ? "." + File.separator + name : name);
      } else {
        boolean relative = !new File(argument).isAbsolute() && !argument.startsWith("{");
        rewritten.add(relative && isCode(i) ? HERE + argument : argument);
      }
    }
    return new Program(rewritten, templatePaths, templates, directory, persistent);
  }

  /** Finds the template that an argument names, by its source or by the name of its copy. */
  private Optional<Template> templateAt(String argument) {
    if (argument.isEmpty() || argument.startsWith("{")) {
      return Optional.empty();
    }
    Path path = fileOf(argument).toPath().normalize();
    return templates.stream()
        .filter(
            t -> path.equals(fileOf(t.source()).toPath()) || path.equals(fileOf(t.name()).toPath()))
        .findFirst();
  }

  /** Returns the files that the command runs: the program, if a path names it, and its scripts. */
  public List<Path> codeFiles() {
    List<Path> files = new ArrayList<>();
    for (int i = 0; i < command.size(); i++) {
      if (isCode(i) && fileOf(command.get(i)).isFile()) {
        files.add(fileOf(command.get(i)).toPath().normalize());
      }
    }
    return files;
  }

  /** An interpreter's script is its first argument that is no option, or has a script's ending. */
  private boolean isCode(int position) {
    String argument = command.get(position);
    if (position == 0) {
      return new File(argument).getParent() != null;
    }
    boolean first = command.subList(1, position).stream().allMatch(a -> a.startsWith("-"));
    File file = fileOf(argument);
    return file.isFile() && (first || SCRIPT.matcher(argument).matches() || file.canExecute());
  }

  private File fileOf(String argument) {
    String path = argument.startsWith(HERE) ? argument.substring(HERE.length()) : argument;
    return new File(path).isAbsolute() ? new File(path) : new File(directory, path);
  }

  /**
   * Returns the command with its placeholders replaced. An argument that an empty choice leaves
   * empty is dropped, so that a flag can be optional.
   */
  public List<String> arguments(Map<String, String> values) {
    List<String> arguments = new ArrayList<>();
    for (String argument : command) {
      String filled = Placeholders.fill(argument, values);
      if (!filled.isEmpty() || argument.isEmpty()) {
        arguments.add(filled);
      }
    }
    return arguments;
  }

  /** Writes the filled templates into a folder, which is created if need be. */
  public void fillTemplates(Map<String, String> values, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Template template : templates) {
      template.write(values, Path.of(directory), folder.toAbsolutePath());
    }
  }

  /** Returns whether a variable reaches the program. */
  public boolean gets(Variable variable) {
    return persistent || placeholders().contains(variable.name());
  }

  /** Returns the names of all placeholders. */
  public Set<String> placeholders() {
    Set<String> names = new HashSet<>();
    command.forEach(argument -> names.addAll(Placeholders.namesIn(argument)));
    for (Template template : templates) {
      if (template.text() != null) {
        names.addAll(Placeholders.namesIn(template.text()));
      }
    }
    return names;
  }
}
