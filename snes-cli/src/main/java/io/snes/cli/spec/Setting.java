package io.snes.cli.spec;

import java.util.Map;
import java.util.Objects;

/**
 * A value for each variable, by name and as the program gets it. So it keeps its meaning when the
 * variables of a search change.
 */
public record Setting(Map<String, String> variables) {
  /** Copies the map. */
  public Setting {
    variables = Map.copyOf(variables);
  }

  /** Returns the text of a variable, which this setting must have. */
  public String text(Variable variable) {
    return Objects.requireNonNull(variables.get(variable.name()), variable.name());
  }

  /** Returns the value of a variable, which must allow this setting's text. */
  public double value(Variable variable) {
    return variable.valueOf(text(variable)).orElseThrow();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Setting setting && variables.equals(setting.variables);
  }

  /** The map's own code is a plain sum, which gives settings of small numbers only a few codes. */
  @Override
  public int hashCode() {
    long sum = 0;
    for (Map.Entry<String, String> entry : variables.entrySet()) {
      long both = ((long) entry.getKey().hashCode() << 32) + entry.getValue().hashCode();
      long mixed = both * 0x9E3779B97F4A7C15L;
      sum += (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    }
    return Long.hashCode(sum);
  }
}
