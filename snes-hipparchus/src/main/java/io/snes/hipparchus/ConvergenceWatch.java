package io.snes.hipparchus;

import io.snes.Listener;
import io.snes.Objective;
import io.snes.Progress;
import java.util.Arrays;
import org.hipparchus.optim.ConvergenceChecker;
import org.hipparchus.optim.PointValuePair;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.jspecify.annotations.Nullable;

/**
 * Shows a checker the best points of consecutive generations, with the start as generation zero.
 * The best point so far would not do: it often stays the same, which a checker takes for
 * convergence. For the same reason it is not shown generations of probes.
 */
final class ConvergenceWatch implements Listener {
  private final ConvergenceChecker<PointValuePair> checker;
  private final GoalType goal;
  private @Nullable PointValuePair previous;
  private @Nullable PointValuePair current;
  private boolean converged;

  ConvergenceWatch(ConvergenceChecker<PointValuePair> checker, GoalType goal) {
    this.checker = checker;
    this.goal = goal;
  }

  /** Returns the objective to run, which must leave its argument unchanged. */
  Objective watching(Objective objective) {
    return x -> {
      double value = objective.evaluate(x);
      observe(x, value);
      return value;
    };
  }

  private synchronized void observe(double[] x, double value) {
    if (previous == null) {
      previous = new PointValuePair(x, value);
    } else if (!Double.isNaN(value) && (current == null || beats(x, value, current))) {
      current = new PointValuePair(x, value);
    }
  }

  private boolean beats(double[] x, double value, PointValuePair best) {
    double bestValue = best.getValue();
    if (value == bestValue) {
      // Threads finish in any order, so the order of arrival must not settle a tie.
      return Arrays.compare(x, best.getPointRef()) < 0;
    }
    return goal == GoalType.MINIMIZE ? value < bestValue : value > bestValue;
  }

  @Override
  public synchronized boolean onGeneration(Progress progress) {
    if (!progress.isSample()) {
      current = null;
    } else if (previous != null && current != null) {
      // A relative tolerance finds any value close to an infinite one.
      converged =
          Double.isFinite(previous.getValue())
              && Double.isFinite(current.getValue())
              && checker.converged((int) progress.generation(), previous, current);
      previous = current;
      current = null;
    }
    return !converged;
  }

  synchronized boolean hasConverged() {
    return converged;
  }
}
