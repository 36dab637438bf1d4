package io.snes.property;

import io.snes.Result;
import io.snes.StopReason;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What the docs promise of a finished search. */
final class Promises {
  private final Problem problem;
  private final Options options;
  private final Witness witness;
  private final Result result;
  private final double[] point;
  private final double gap;
  private final List<String> broken = new ArrayList<>();

  private Promises(Problem problem, Options options, Witness witness, Result result) {
    this.problem = problem;
    this.options = options;
    this.witness = witness;
    this.result = result;
    this.point = result.point();
    this.gap = problem.gap(point);
  }

  /** Returns a few words on each promise that a search broke. */
  static List<String> brokenBy(Problem problem, Options options, Witness witness, Result result) {
    Promises promises = new Promises(problem, options, witness, result);
    promises.checkCalls();
    promises.checkPoint();
    if (problem.isNoisy()) {
      promises.checkNoisyResult();
    } else {
      promises.checkValue();
      promises.checkEnding();
    }
    return promises.broken;
  }

  private void expect(boolean kept, String otherwise) {
    if (!kept) {
      broken.add(otherwise);
    }
  }

  private void checkCalls() {
    witness.forbiddenCandidate().ifPresent(which -> broken.add("forbidden candidate: " + which));
    long calls = witness.calls() - (options.knownPoint() ? 1 : 0);
    expect(calls <= options.budget(), "over budget");
    expect(calls == result.evaluations(), "calls miscounted");
  }

  private void checkPoint() {
    expect(
        IntStream.range(0, point.length).allMatch(i -> problem.variables().get(i).allows(point[i])),
        "forbidden result");
    if (witness.calls() > 0) {
      expect(result.isFeasible() == problem.isFeasible(point), "isFeasible is wrong");
    }
    if (claimsSuccess()) {
      expect(problem.isFeasible(point), "success at an infeasible point");
    }
  }

  private boolean claimsSuccess() {
    return result.stopReason() == StopReason.CONVERGED
        || result.stopReason() == StopReason.TARGET_REACHED;
  }

  private void checkValue() {
    if (options.noisy()) {
      return; // The result is the mean, and its value an estimate.
    }
    if (Double.isFinite(witness.bestFitness())) {
      expect(result.value() == witness.bestFitness(), "not the best value seen");
    }
    if (!Double.isNaN(result.value())) {
      expect(result.value() == problem.fitness(gap), "not the value of the point");
    }
  }

  private void checkEnding() {
    double rounding = problem.rounding(options.driver() == Driver.FLOATS);
    boolean solved = problem.isFeasible(point) && gap <= rounding;
    // Far fewer candidates than the default wander, and seldom find their way back to an optimum.
    boolean wanders =
        options.population() > 0 && options.population() < Math.max(4, 2 * Math.log(point.length));
    boolean near = gap <= problem.gapWithin(wanders ? 1e-4 : 1e-6) + 1e3 * rounding;
    switch (result.stopReason()) {
      case TARGET_REACHED -> expect(gap <= options.targetGap() + rounding, "target not reached");
      case CONVERGED -> {
        expect(!problem.hasOneMinimum() || near, "CONVERGED too early");
        expect(!gainsByAWholeStep(1e-9 + 1e3 * rounding), "CONVERGED beside a better integer");
      }
      case STAGNATED -> expect(!solved || wanders || isOnSharpRidge(), "STAGNATED though solved");
      case FLAT_FITNESS -> expect(!problem.hasOneMinimum() || near, "FLAT on a slope");
      case NO_USABLE_FITNESS ->
          expect(!Double.isFinite(witness.bestFitness()), "NO_USABLE_FITNESS after a usable one");
      case MAX_EVALUATIONS -> {}
      default -> broken.add("no cause for " + result.stopReason());
    }
    if (!options.noisy()) {
      expect(!result.advice().contains("different values"), "noise reported where there is none");
    }
  }

  /** There a widened search may fail to come back. Rounding to floats makes a valley as jagged. */
  private boolean isOnSharpRidge() {
    return problem.shape() == Shape.RIDGE
        || (problem.shape() == Shape.VALLEY && options.driver() == Driver.FLOATS);
  }

  private boolean gainsByAWholeStep(double margin) {
    for (int i : problem.where(Variable::integer)) {
      for (int step : new int[] {-1, 1}) {
        double[] neighbour = point.clone();
        neighbour[i] += step;
        if (problem.variables().get(i).allows(neighbour[i])
            && problem.isFeasible(neighbour)
            && problem.gap(neighbour) < gap - margin) {
          return true;
        }
      }
    }
    return false;
  }

  private void checkNoisyResult() {
    expect(result.stopReason() != StopReason.CONVERGED, "CONVERGED under noise");
    expect(result.stopReason() != StopReason.DIVERGED, "no cause for DIVERGED");
    if (options.noisy() && result.stopReason() == StopReason.TARGET_REACHED) {
      expect(gap <= options.targetGap() + Problem.NOISE, "target reached by luck");
    }
    if (options.noisy() && Double.isFinite(witness.bestFitness())) {
      expect(!Double.isNaN(gap), "no value at the result");
      expect(result.isFeasible(), "infeasible though a feasible point was seen");
    }
    if (options.noisy() && result.standardError() > 0 && options.budget() >= 1000) {
      double error = Math.abs(result.value() - problem.fitness(gap));
      double rounding = 1e-9 * Math.abs(result.value());
      expect(
          error <= 6 * result.standardError() + rounding, "not an estimate of the point's value");
    }
  }
}
