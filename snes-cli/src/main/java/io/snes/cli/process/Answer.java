package io.snes.cli.process;

import io.snes.cli.process.Outcome.Kind;
import io.snes.cli.spec.Numbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What a call has printed, as far as it matters: the last line, the measures, which are fields such
 * as {@code stress=12.5} on any line, and the end of standard error. Thread-safe.
 */
final class Answer {
  private static final int STDERR_CHARACTERS = 1000;
  private static final int QUOTED_CHARACTERS = 80;
  private static final Pattern FIELD =
      Pattern.compile("(?<![^\\s,;])([^\\s,;=]++) *= *(\\S+?)[,;]?(?!\\S)");

  private final List<String> wanted;
  private final Map<String, String> fields = new HashMap<>();
  private final StringBuilder stderr = new StringBuilder();
  private String last = "";

  Answer(List<String> measures) {
    this.wanted = measures;
  }

  synchronized void takeOutput(String line) {
    String rest = wanted.isEmpty() ? line : FIELD.matcher(line).replaceAll(this::takeField).strip();
    if (!rest.isEmpty()) {
      last = rest;
    }
  }

  private String takeField(MatchResult field) {
    if (!wanted.contains(field.group(1))) {
      return Matcher.quoteReplacement(field.group());
    }
    fields.put(field.group(1), field.group(2));
    return "";
  }

  synchronized void takeError(String line) {
    stderr.append(stderr.isEmpty() ? "" : " | ").append(line);
    stderr.delete(0, Math.max(0, stderr.length() - STDERR_CHARACTERS));
    if (Character.isLowSurrogate(stderr.charAt(0))) {
      stderr.deleteCharAt(0);
    }
  }

  /** Returns the outcome of a call that exited with code 0. */
  synchronized Outcome outcome(double seconds) {
    OptionalDouble value = number(last);
    if (value.isEmpty()) {
      String reason =
          last.isEmpty() ? "printed no number" : "the last line is no number: " + quoted(last);
      return failure(Kind.FAILED, reason, seconds);
    }
    Map<String, Double> measures = new HashMap<>();
    for (String name : wanted) {
      String field = fields.get(name);
      if (field == null) {
        return failure(Kind.FAILED, "printed no " + name + "=NUMBER", seconds);
      }
      OptionalDouble measure = number(field);
      if (measure.isEmpty()) {
        return failure(Kind.FAILED, name + " is no number: " + quoted(field), seconds);
      }
      measures.put(name, measure.getAsDouble());
    }
    return new Outcome(Kind.OK, value.getAsDouble(), Map.copyOf(measures), seconds, "", "");
  }

  synchronized Outcome failure(Kind kind, String reason, double seconds) {
    return new Outcome(kind, Double.NaN, Map.of(), seconds, reason, stderr.toString());
  }

  /** Fortran writes the exponent of a double with a D. */
  private static OptionalDouble number(String text) {
    return Numbers.parse(text.replace('D', 'E'));
  }

  private static String quoted(String text) {
    return "'" + StringUtils.abbreviate(text, QUOTED_CHARACTERS) + "'";
  }
}
