package io.snes.cli.spec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is searched for. It cannot change once the search has begun. */
public record Task(
    List<Variable> variables,
    List<Constraint> constraints,
    Program program,
    boolean maximize,
    boolean noisy,
    long seed) {
  private static final List<String> BUILT_IN = List.of("seed", "here");
  private static final List<String> COLUMNS =
      List.of("call", "value", "status", "seconds", "reason", "stderr");

  /** Refuses names that clash, and placeholders that name nothing. */
  public Task {
    if (variables.isEmpty()) {
      throw new IllegalArgumentException("there is no variable; give one, as in --var x=0..1");
    }
    List<String> known = new ArrayList<>(variables.stream().map(Variable::name).toList());
    List<String> names = new ArrayList<>(known);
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
    known.addAll(BUILT_IN);
    for (String name : program.placeholders()) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "{%s} is unknown; use one of %s, or write {{%s}} to keep the braces"
                .formatted(name, String.join(", ", known), name));
      }
    }
  }

  /** Returns the names of the measures that the program must print, each once. */
  public List<String> measures() {
    return measuresOf(constraints);
  }

  private static List<String> measuresOf(List<Constraint> constraints) {
    return constraints.stream().map(Constraint::name).distinct().toList();
  }

  /** Returns the text of every placeholder. Seeds are cut to 31 bits, which any program takes. */
  public Map<String, String> texts(Setting setting, long callSeed) {
    Map<String, String> texts = new HashMap<>();
    for (int i = 0; i < variables.size(); i++) {
      texts.put(variables.get(i).name(), variables.get(i).text(setting.get(i)));
    }
    texts.put("seed", Long.toString(callSeed & Integer.MAX_VALUE));
    texts.put("here", program.directory());
    return texts;
  }

  /** Returns the calls that it takes to know every setting, or {@code Long.MAX_VALUE}. */
  public long mostCalls() {
    double settings = variables.stream().mapToDouble(Variable::size).reduce(1, (a, b) -> a * b);
    return noisy ? Long.MAX_VALUE : (long) settings;
  }

  /** Returns whether every variable is whole or a choice, and each setting needs one call. */
  public boolean isFinite() {
    return !noisy && variables.stream().allMatch(Variable::whole);
  }

  /** Returns the setting from which the search sets out. */
  public Setting start() {
    return new Setting(variables.stream().mapToDouble(Variable::first).toArray());
  }

  /** Returns a value as something to minimise. */
  public double cost(double value) {
    return maximize ? -value : value;
  }

  /** Returns by how much these measures miss the constraints; 0 if they meet them all. */
  public double violation(Map<String, Double> measures) {
    return constraints.stream()
        .mapToDouble(c -> c.violation(measures.getOrDefault(c.name(), Double.NaN)))
        .sum();
  }
}
