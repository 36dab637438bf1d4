package io.snes.property;

import io.snes.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A random problem whose answer is known. Its <em>gap</em> is 0 at the optimum and at least 0 at
 * every feasible point. The fitness is {@code offset + scale * gap}, so a negative scale asks for a
 * maximum.
 */
record Problem(
    List<Variable> variables, Shape shape, Limit limit, Fault fault, double scale, double offset) {

  /** The standard deviation of noise, in units of the gap. */
  static final double NOISE = 0.05;

  private static final double EQUAL_WITHIN = 1e-6;

  /** What keeps the search from a part of the space. Each is about the mean of the offsets. */
  enum Limit {
    NONE,
    /** A constraint that does not hold the optimum back. */
    SLACK,
    /** A constraint on which the optimum lies. */
    ACTIVE,
    EQUALITY,
    /** As ACTIVE, but the constraint is NaN well beyond its limit. */
    ACTIVE_THEN_NAN,
    IMPOSSIBLE,
    /** The value is NaN in a region away from the optimum. */
    NAN_REGION,
    /** The value is NaN right beyond the optimum. */
    NAN_WALL
  }

  /** What makes two calls at one point differ. */
  enum Fault {
    NONE,
    NOISE,
    /** Noise from {@link Trial#seed()}, which a generation shares. */
    SHARED_NOISE,
    /** One call in four returns NaN. */
    LOST_CALLS
  }

  static Problem draw(Dice dice) {
    int d = (int) (dice.oneIn(15) ? dice.magnitude(16, 301) : dice.magnitude(1, 16));
    Variable.Mix mix = Variable.Mix.draw(dice);
    List<Variable> variables = new ArrayList<>();
    for (int i = 0; i < d; i++) {
      variables.add(Variable.draw(dice, mix, i == 0));
    }
    double size = dice.oneIn(3) ? dice.magnitude(1e-30, 1e30) : 1;
    return new Problem(
        variables,
        dice.anyOf(Shape.values()),
        dice.mostlyFirst(Limit.values(), 3),
        dice.mostlyFirst(Fault.values(), 5),
        dice.oneIn(4) ? -size : size,
        dice.oneIn(2) ? 0 : size * dice.normal() * dice.magnitude(1, 1e4));
  }

  int dimension() {
    return variables.size();
  }

  double[] each(ToDoubleFunction<Variable> property) {
    return variables.stream().mapToDouble(property).toArray();
  }

  int[] where(Predicate<Variable> trait) {
    return IntStream.range(0, dimension()).filter(i -> trait.test(variables.get(i))).toArray();
  }

  /** The objective. Its randomness follows from the trial, so a resumed search meets the same. */
  double evaluate(double[] x, Trial trial) {
    double[] u = offsets(x);
    double level = mean(u);
    switch (limit) {
      case SLACK -> trial.requireAtMost(level, 1);
      case ACTIVE -> trial.requireAtLeast(level, 0);
      case EQUALITY -> trial.requireNear(level, EQUAL_WITHIN, EQUAL_WITHIN);
      case ACTIVE_THEN_NAN -> trial.requireAtLeast(level < -1 ? Double.NaN : level, 0);
      case IMPOSSIBLE -> trial.requireAtMost(1 + level * level, 0);
      default -> {}
    }
    long call = trial.generation() * 1_000_003 + trial.index();
    double error =
        switch (fault) {
          case NONE -> 0;
          case NOISE -> NOISE * new Dice(call).normal();
          case SHARED_NOISE -> NOISE * new Dice(trial.seed()).normal();
          case LOST_CALLS -> new Dice(call).oneIn(4) ? Double.NaN : 0;
        };
    return fitness(gapOfOffsets(u) + error);
  }

  double fitness(double gap) {
    return offset + scale * gap;
  }

  double gap(double[] x) {
    return gapOfOffsets(offsets(x));
  }

  private double gapOfOffsets(double[] u) {
    double level = mean(u);
    if ((limit == Limit.NAN_REGION && level < -1) || (limit == Limit.NAN_WALL && level < 0)) {
      return Double.NaN;
    }
    double gap = shape.at(u) + (pressesOnLimit() ? level : 0);
    for (int i = 0; i < u.length; i++) {
      gap += variables.get(i).slope() * u[i];
    }
    return gap;
  }

  private boolean pressesOnLimit() {
    return limit == Limit.ACTIVE
        || limit == Limit.EQUALITY
        || limit == Limit.ACTIVE_THEN_NAN
        || limit == Limit.NAN_WALL;
  }

  boolean isFeasible(double[] x) {
    double level = mean(offsets(x));
    return switch (limit) {
      case NONE, NAN_REGION, NAN_WALL -> true;
      case SLACK -> level <= 1;
      case ACTIVE, ACTIVE_THEN_NAN -> level >= 0;
      case EQUALITY -> Math.abs(level - EQUAL_WITHIN) <= EQUAL_WITHIN;
      case IMPOSSIBLE -> false;
    };
  }

  boolean isNoisy() {
    return fault == Fault.NOISE || fault == Fault.SHARED_NOISE;
  }

  /** Says whether every local optimum is global. Coupled integers make others. */
  boolean hasOneMinimum() {
    boolean coupled = shape.isCoupled() || pressesOnLimit();
    return shape.hasOneMinimum() && !(coupled && where(Variable::integer).length > 0);
  }

  /** Returns the gap that rounding the variables and the fitness by one place can make. */
  double rounding(boolean floats) {
    double[] u = new double[dimension()];
    for (int i = 0; i < u.length; i++) {
      Variable v = variables.get(i);
      double ulp = floats ? Math.ulp((float) v.optimum()) : Math.ulp(v.optimum());
      u[i] = v.integer() ? 0 : v.offset(v.optimum() + ulp);
    }
    return gapWithin(u) + Math.ulp(offset) / Math.abs(scale);
  }

  /** Returns about the largest gap of a point that is so many units off in each variable. */
  double gapWithin(double units) {
    return gapWithin(each(variable -> units));
  }

  private double gapWithin(double[] u) {
    double slopes = pressesOnLimit() ? mean(u) : 0;
    for (int i = 0; i < u.length; i++) {
      slopes += Math.abs(variables.get(i).slope()) * u[i];
    }
    for (int i = 0; i < u.length; i += 2) {
      u[i] = -u[i]; // Across a valley, and not along it.
    }
    return shape.at(u) + slopes;
  }

  private double[] offsets(double[] x) {
    double[] u = new double[x.length];
    Arrays.setAll(u, i -> variables.get(i).offset(x[i]));
    return u;
  }

  private static double mean(double[] u) {
    double sum = 0;
    for (double v : u) {
      sum += v;
    }
    return sum / u.length;
  }

  @Override
  public String toString() {
    return "%s d=%s limit=%s fault=%s integers=%s choices=%s logs=%s ignored=%s bounded=%s offset=%.0e"
        .formatted(
            shape,
            dimension(),
            limit,
            fault,
            where(Variable::integer).length,
            where(Variable::isChoice).length,
            where(Variable::logScale).length,
            where(Variable::ignored).length,
            where(v -> Double.isFinite(v.lower()) || Double.isFinite(v.upper())).length,
            offset / scale);
  }
}
