package io.snes;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.stopping.Rules;
import java.io.IOException;
import java.util.function.UnaryOperator;

/**
 * The settings that end or confine a search. They are saved, and may change on resume. A builder
 * changes its own copy alone.
 */
final class Limits implements Cloneable {
  /** NaN for none. */
  private double target = Double.NaN;

  private long maxEvaluations = Long.MAX_VALUE;
  private long maxGenerations = Long.MAX_VALUE;
  private long maxNanos = Long.MAX_VALUE;
  private int restarts;
  private double minSigma = Kernel.MIN_SIGMA;
  private double maxSigma = Kernel.MAX_SIGMA;
  private Rules rules = Rules.DEFAULT;

  Limits copy() {
    try {
      return (Limits) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  void setTarget(double fitness) {
    Checks.require(!Double.isNaN(fitness), "target", fitness, "a number");
    target = fitness;
  }

  void setMaxEvaluations(long evaluations) {
    maxEvaluations = evaluations;
  }

  void setMaxGenerations(long generations) {
    maxGenerations = generations;
  }

  void setMaxNanos(long nanos) {
    maxNanos = nanos;
  }

  void setRestarts(int restarts) {
    this.restarts = restarts;
  }

  void setSigmaRange(double min, double max) {
    Checks.require(min >= 0 && min <= Kernel.MAX_SIGMA, "min", min, "between 0 and 1e306");
    Checks.require(
        max >= Math.max(min, Kernel.MIN_SIGMA), "max", max, "positive and at least min, " + min);
    minSigma = Math.max(min, Kernel.MIN_SIGMA);
    maxSigma = Math.min(max, Kernel.MAX_SIGMA);
  }

  void changeRules(UnaryOperator<Rules> change) {
    rules = change.apply(rules);
  }

  double target() {
    return target;
  }

  long maxEvaluations() {
    return maxEvaluations;
  }

  long maxGenerations() {
    return maxGenerations;
  }

  long maxNanos() {
    return maxNanos;
  }

  int restarts() {
    return restarts;
  }

  double minSigma() {
    return minSigma;
  }

  double maxSigma() {
    return maxSigma;
  }

  Rules rules() {
    return rules;
  }

  void write(Output out) throws IOException {
    out.real(target);
    out.integer(maxEvaluations);
    out.integer(maxGenerations);
    out.integer(maxNanos);
    out.integer(restarts);
    out.real(minSigma);
    out.real(maxSigma);
    rules.write(out);
  }

  static Limits read(Input in) throws IOException {
    Limits limits = new Limits();
    limits.target = in.real();
    limits.maxEvaluations = in.count("maxEvaluations");
    limits.maxGenerations = in.count("maxGenerations");
    limits.maxNanos = in.count("maxTime");
    limits.restarts = in.smallCount("restarts");
    limits.setSigmaRange(in.real(), in.real());
    limits.rules = Rules.read(in);
    return limits;
  }
}
