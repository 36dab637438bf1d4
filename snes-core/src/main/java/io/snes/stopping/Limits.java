package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import java.io.IOException;
import java.util.function.UnaryOperator;

/**
 * The settings that end or confine a search. They are saved, and may change on resume. A builder
 * changes its own copy alone.
 */
public final class Limits implements Cloneable {
  /** NaN for none. */
  private double target = Double.NaN;

  private long maxEvaluations = Long.MAX_VALUE;
  private long maxGenerations = Long.MAX_VALUE;
  private long maxNanos = Long.MAX_VALUE;
  private int restarts;
  private double minSigma = Kernel.MIN_SIGMA;
  private double maxSigma = Kernel.MAX_SIGMA;
  private StopSettings rules = StopSettings.DEFAULT;

  public Limits copy() {
    try {
      return (Limits) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  public void setTarget(double fitness) {
    Checks.require(!Double.isNaN(fitness), "target", fitness, "a number");
    target = fitness;
  }

  public void setMaxEvaluations(long evaluations) {
    maxEvaluations = evaluations;
  }

  public void setMaxGenerations(long generations) {
    maxGenerations = generations;
  }

  public void setMaxNanos(long nanos) {
    maxNanos = nanos;
  }

  public void setRestarts(int restarts) {
    this.restarts = restarts;
  }

  public void setSigmaRange(double min, double max) {
    Checks.require(min >= 0 && min <= Kernel.MAX_SIGMA, "min", min, "between 0 and 1e306");
    Checks.require(
        max >= Math.max(min, Kernel.MIN_SIGMA), "max", max, "positive and at least min, " + min);
    minSigma = Math.max(min, Kernel.MIN_SIGMA);
    maxSigma = Math.min(max, Kernel.MAX_SIGMA);
  }

  public void changeRules(UnaryOperator<StopSettings> change) {
    rules = change.apply(rules);
  }

  public double target() {
    return target;
  }

  public long maxEvaluations() {
    return maxEvaluations;
  }

  public long maxGenerations() {
    return maxGenerations;
  }

  public long maxNanos() {
    return maxNanos;
  }

  public int restarts() {
    return restarts;
  }

  public double minSigma() {
    return minSigma;
  }

  public double maxSigma() {
    return maxSigma;
  }

  public StopSettings rules() {
    return rules;
  }

  public void write(Output out) throws IOException {
    out.real(target);
    out.integer(maxEvaluations);
    out.integer(maxGenerations);
    out.integer(maxNanos);
    out.integer(restarts);
    out.real(minSigma);
    out.real(maxSigma);
    rules.write(out);
  }

  public static Limits read(Input in) throws IOException {
    Limits limits = new Limits();
    limits.target = in.real();
    limits.maxEvaluations = in.count("maxEvaluations");
    limits.maxGenerations = in.count("maxGenerations");
    limits.maxNanos = in.count("maxTime");
    limits.restarts = in.smallCount("restarts");
    limits.setSigmaRange(in.real(), in.real());
    limits.rules = StopSettings.read(in);
    return limits;
  }
}
