package io.snes.property;

import io.snes.Objective;
import io.snes.Trial;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A problem's objective that takes note of what it is asked. */
final class Witness implements Objective.WithTrial {
  private final Problem problem;
  private long calls;
  private double bestCost = Double.POSITIVE_INFINITY;
  private @Nullable String forbidden;

  Witness(Problem problem) {
    this.problem = problem;
  }

  @Override
  public double evaluate(double[] x, Trial trial) {
    calls++;
    for (int i = 0; i < x.length && forbidden == null; i++) {
      if (!problem.variables().get(i).allows(x[i])) {
        forbidden = "x[%s] in call %s of %s".formatted(i, calls, Arrays.toString(x));
      }
    }
    double fitness = problem.evaluate(x, trial);
    double cost = Math.signum(problem.scale()) * fitness;
    if (cost < bestCost && problem.isFeasible(x)) {
      bestCost = cost;
    }
    return fitness;
  }

  long calls() {
    return calls;
  }

  /** Returns the best fitness of any feasible point; an infinitely bad one if there was none. */
  double bestFitness() {
    return Math.signum(problem.scale()) * bestCost;
  }

  /** Describes the first candidate that was not finite, whole or within its bounds. */
  Optional<String> forbiddenCandidate() {
    return Optional.ofNullable(forbidden);
  }
}
