package io.snes.cli.spec;

import io.snes.Trial;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A limit on a measure that the program prints as {@code name=number}. */
public record Constraint(String name, Relation relation, double limit, double tolerance) {
  private static final Pattern SYNTAX = Pattern.compile("([^<>=]*)(?:([<>])=(.*)|=(.*)~(.*))");

  /** How the measure must stand to the limit. */
  public enum Relation {
    AT_MOST,
    AT_LEAST,
    NEAR
  }

  /** Reads {@code stress<=30000}, {@code recall>=0.9} or {@code total=1~0.001}. */
  public static Constraint parse(String text) {
    try {
      Matcher parts = SYNTAX.matcher(text);
      if (!parts.matches()) {
        throw new IllegalArgumentException("expected NAME<=N, NAME>=N or NAME=N~TOLERANCE");
      }
      String name = parts.group(1).strip();
      Placeholders.checkName(name);
      if (parts.group(2) != null) {
        Relation relation = parts.group(2).equals("<") ? Relation.AT_MOST : Relation.AT_LEAST;
        return new Constraint(name, relation, Numbers.require("the limit", parts.group(3)), 0);
      }
      double tolerance = Numbers.require("the tolerance", parts.group(5));
      if (tolerance < 0) {
        throw new IllegalArgumentException("the tolerance is negative");
      }
      double wanted = Numbers.require("the wanted value", parts.group(4));
      return new Constraint(name, Relation.NEAR, wanted, tolerance);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("--require " + text + ": " + e.getMessage(), e);
    }
  }

  /** Tells the library of this constraint. */
  public void stateIn(Trial trial, double measure) {
    switch (relation) {
      case AT_MOST -> trial.requireAtMost(measure, limit);
      case AT_LEAST -> trial.requireAtLeast(measure, limit);
      case NEAR -> trial.requireNear(measure, limit, tolerance);
    }
  }

  /** Returns by how much a measure misses, as a share of the limit if there is one; else 0. */
  public double violation(double measure) {
    double excess =
        switch (relation) {
          case AT_MOST -> measure - limit;
          case AT_LEAST -> limit - measure;
          case NEAR -> Math.abs(measure - limit) - tolerance;
        };
    return Math.max(0, excess) / (limit == 0 ? 1 : Math.abs(limit));
  }
}
