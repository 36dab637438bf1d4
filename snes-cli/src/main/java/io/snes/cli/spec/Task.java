package io.snes.cli.spec;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** What is searched for, and how the program is called for it. */
public record Task(
    List<Variable> variables,
    List<Constraint> constraints,
    Program program,
    ValueLocation value,
    boolean maximize,
    boolean noisy,
    long seed) {
  private static final List<String> BUILT_IN = List.of("seed", "here", "call");
  private static final List<String> COLUMNS =
      List.of("value", "status", "seconds", "reason", "stderr", "stdout");

  /** Refuses names that clash, placeholders that name nothing, and options that do not combine. */
  public Task {
    if (variables.isEmpty()) {
      throw new IllegalArgumentException("there is no variable; give one, as in --var x=0..1");
    }
    checkNames(variables, constraints);
    List<String> known = placeholderNames(variables);
    Set<String> used = new HashSet<>(program.placeholders());
    used.addAll(Placeholders.namesIn(value.file() == null ? "" : value.file()));
    for (String name : used) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "{%s} is unknown; use one of %s, or write {{%s}} to keep the braces"
                .formatted(name, String.join(", ", known), name));
      }
    }
    if (program.persistent()) {
      checkPersistent(variables, program, value);
    }
  }

  /** Returns the names that may stand in braces. */
  public static List<String> placeholderNames(List<Variable> variables) {
    List<String> names = new ArrayList<>(variables.stream().map(Variable::name).toList());
    names.addAll(BUILT_IN);
    return names;
  }

  private static void checkNames(List<Variable> variables, List<Constraint> constraints) {
    List<String> names = new ArrayList<>(variables.stream().map(Variable::name).toList());
    names.addAll(measuresOf(constraints));
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (BUILT_IN.contains(name) || COLUMNS.contains(name)) {
        throw new IllegalArgumentException("the name '" + name + "' is reserved; pick another");
      }
      if (!seen.add(name)) {
        throw new IllegalArgumentException("the name '" + name + "' is given twice");
      }
    }
  }

  private static void checkPersistent(
      List<Variable> variables, Program program, ValueLocation value) {
    if (!program.templates().isEmpty() || value.file() != null || value.time()) {
      throw new IllegalArgumentException(
          "a --persistent program reads each setting from its input and prints the value,"
              + " so it takes no --template, --result or --time");
    }
    for (Variable variable : variables) {
      if (!variable.isFixed() && program.placeholders().contains(variable.name())) {
        throw new IllegalArgumentException(
            "a --persistent program is started only once, so {%s} cannot be among its arguments;"
                    .formatted(variable.name())
                + " it gets each setting as a line of JSON on its input");
      }
    }
  }

  /** Returns this task with other variables and another program. */
  public Task with(List<Variable> newVariables, Program newProgram) {
    return new Task(newVariables, constraints, newProgram, value, maximize, noisy, seed);
  }

  /** Returns this task with a command that works in the calls' own folders, if they have such. */
  public Task anchored() {
    return usesCallFolders() ? with(variables, program.forOwnFolders()) : this;
  }

  /** Returns the names of the measures that the program must print, each once. */
  public List<String> measures() {
    return measuresOf(constraints);
  }

  private static List<String> measuresOf(List<Constraint> constraints) {
    return constraints.stream().map(Constraint::name).distinct().toList();
  }

  /** Returns the text of every placeholder. */
  public Map<String, String> texts(Setting setting, long callSeed, long call) {
    Map<String, String> texts = new HashMap<>(setting.variables());
    texts.put("seed", Long.toString(shortSeed(callSeed)));
    texts.put("here", program.directory());
    texts.put("call", Long.toString(call));
    return texts;
  }

  /** Returns a seed as the program gets it: cut to 31 bits, which any program takes. */
  public static long shortSeed(long callSeed) {
    return callSeed & Integer.MAX_VALUE;
  }

  /** Returns the line that a persistent program gets for a call. */
  public String jsonLine(Setting setting, long callSeed) {
    JsonObject json = new JsonObject();
    variables.forEach(variable -> json.add(variable.name(), variable.json(setting.text(variable))));
    if (noisy) {
      json.addProperty("seed", shortSeed(callSeed));
    }
    return json + "\n";
  }

  /** Returns whether each call runs in a folder of its own, where it finds or leaves files. */
  public boolean usesCallFolders() {
    return !program.templates().isEmpty() || value.file() != null;
  }

  /** Returns the file in which a call in this directory leaves its value, if it writes one. */
  public Optional<Path> resultFile(Map<String, String> texts, Path directory) {
    return Optional.ofNullable(value.file())
        .map(file -> directory.resolve(Placeholders.fill(file, texts)));
  }

  /** Returns whether all calls write their value to one and the same file. */
  public boolean sharesResultFile() {
    String file = value.file();
    return file != null
        && !Placeholders.namesIn(file).contains("call")
        && (file.startsWith("{here}") || file.startsWith("..") || Path.of(file).isAbsolute());
  }

  /**
   * Returns a setting of an earlier call as this task writes it, or nothing if it is none of this
   * task's: a value may be outside a range that was narrowed, or a variable may have been added.
   */
  public Optional<Setting> adopt(Setting earlier) {
    Map<String, String> texts = new HashMap<>();
    for (Variable variable : variables) {
      String text = earlier.variables().get(variable.name());
      OptionalDouble allowed = text == null ? OptionalDouble.empty() : variable.valueOf(text);
      allowed.ifPresent(number -> texts.put(variable.name(), variable.text(number)));
    }
    boolean complete = texts.size() == variables.size();
    return complete && texts.size() == earlier.variables().size()
        ? Optional.of(new Setting(texts))
        : Optional.empty();
  }

  /** Returns the calls that it takes to know every setting, or {@code Long.MAX_VALUE}. */
  public long mostCalls() {
    double settings = variables.stream().mapToDouble(Variable::size).reduce(1, (a, b) -> a * b);
    return noisy ? Long.MAX_VALUE : (long) settings;
  }

  /** Returns whether there are finitely many settings, and each needs one call. */
  public boolean isFinite() {
    return !noisy && variables.stream().allMatch(variable -> Double.isFinite(variable.size()));
  }

  /** Returns a value as something to minimise. */
  public double cost(double number) {
    return maximize ? -number : number;
  }

  /** Returns by how much these measures miss the constraints; 0 if they meet them all. */
  public double violation(Map<String, Double> measures) {
    return constraints.stream()
        .mapToDouble(c -> c.violation(measures.getOrDefault(c.name(), Double.NaN)))
        .reduce(0, Double::sum);
  }
}
