package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.DescentProbes.Move;
import io.snes.distribution.DescentProbes.Neighbours;
import io.snes.input.Checks;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Measures derivatives at one point by finite differences, over as many populations as that takes.
 * A probe without a finite cost is tried again, on the other side where it can be.
 */
final class Differences {
  /** What is measured. */
  enum Order {
    /** One probe along each axis gives the slope, since the curvature is known from before. */
    SLOPES,
    /** Two give the slope and the curvature. */
    CURVATURES,
    /** One more for each pair of axes gives all second derivatives. */
    HESSIAN;

    int probesPerAxis() {
      return this == SLOPES ? 1 : 2;
    }

    /** Returns the number of probes for n axes. */
    long probes(int n) {
      return (long) probesPerAxis() * n + (this == HESSIAN ? pairs(n) : 0);
    }
  }

  /** After this many probes, an axis or a pair of axes is given up. */
  private static final int MAX_TRIES = 4;

  private final Axes axes;
  private final double[] base;
  private final Order order;

  /** By axis: the step to its first probe, with its sign; zero if it is not to be probed. */
  private final double[] spacing;

  // By axis.
  private int[] tries;
  private int[] found;

  // Two places for each axis: the steps to its probes, and their costs.
  private double[] steps;
  private double[] costs;

  // By pair of axes, for the Hessian only. A cost is NaN until it is known.
  private int[] pairTries;
  private double[] pairCosts;

  /** Takes the length of the step to each axis's probes. Integers get none. */
  Differences(Axes axes, double[] base, double[] lengths, Order order) {
    int d = base.length;
    this.axes = axes;
    this.base = base;
    this.spacing = new double[d];
    Arrays.setAll(
        spacing, i -> axes.isContinuous(i) ? firstStep(axes, i, base[i], Math.abs(lengths[i])) : 0);
    this.order = order;
    this.tries = new int[d];
    this.found = new int[d];
    this.steps = new double[2 * d];
    this.costs = new double[2 * d];
    this.pairTries = new int[order == Order.HESSIAN ? pairs(d) : 0];
    this.pairCosts = new double[pairTries.length];
    Arrays.fill(pairCosts, Double.NaN);
  }

  /**
   * Returns the number of pairs among n axes. Pair (i, j), with j below i, is {@code pairs(i) + j}.
   */
  private static int pairs(int n) {
    return n * (n - 1) / 2;
  }

  /** Returns the step to an axis's first probe, towards a side that has room for two. */
  private static double firstStep(Axes axes, int i, double x, double length) {
    double up = axes.room(i, x, 1) / 2;
    double down = axes.room(i, x, -1) / 2;
    return up >= Math.min(length, down) ? Math.min(length, up) : -Math.min(length, down);
  }

  double[] base() {
    return base;
  }

  Order order() {
    return order;
  }

  /** Returns the next probes. Slots that are left over measure the curvature along some axes. */
  Neighbours ask(int count) {
    List<Move> moves = new ArrayList<>();
    for (int wanted = 1; wanted <= order.probesPerAxis(); wanted++) {
      addAxisProbes(moves, count, wanted, MAX_TRIES);
    }
    for (int i = 1; pairs(i) < pairCosts.length; i++) {
      for (int j = 0; j < i && moves.size() < count; j++) {
        if (lacksPair(i, j)) {
          moves.add(new Move(i, probe(i, 0), j, probe(j, 0)));
        }
      }
    }
    for (int wanted = order.probesPerAxis() + 1; wanted <= count + 2; wanted++) {
      addAxisProbes(moves, count, wanted, Integer.MAX_VALUE);
    }
    while (moves.size() < count) { // No axis has room for a probe.
      moves.add(new Move(0, base[0], 0, base[0]));
    }
    return count == 0 ? Neighbours.NONE : new Neighbours(base, moves);
  }

  private void addAxisProbes(List<Move> moves, int count, int wanted, int maxTries) {
    for (int i = 0; i < base.length && moves.size() < count; i++) {
      if (lacks(i, wanted, maxTries)) {
        double x = probe(i, tries[i] + wanted - 1 - found[i]);
        moves.add(new Move(i, x, i, x));
      }
    }
  }

  private boolean lacks(int i, int wanted, int maxTries) {
    return spacing[i] != 0 && found[i] < wanted && tries[i] < maxTries;
  }

  private boolean lacksPair(int i, int j) {
    int pair = pairs(i) + j;
    return spacing[i] != 0
        && spacing[j] != 0
        && Double.isNaN(pairCosts[pair])
        && pairTries[pair] < MAX_TRIES;
  }

  /** Returns an axis's probe: at 1, -1, 2, -2, ... spacings, or at 1, 2, ... beside a bound. */
  private double probe(int i, int attempt) {
    double h = spacing[i];
    boolean bothSides = axes.room(i, base[i], -h) >= Math.abs(h);
    int multiple = !bothSides ? attempt + 1 : (attempt / 2 + 1) * (attempt % 2 == 0 ? 1 : -1);
    return axes.moveByWholeFloats(i, base[i], multiple * h);
  }

  /** Takes the costs of the probes that were asked for. */
  void tell(double[] told) {
    List<Move> moves = ask(told.length).moves();
    for (int k = 0; k < told.length; k++) {
      Move move = moves.get(k);
      if (move.i() == move.j()) {
        recordAxis(move.i(), axes.step(move.i(), base[move.i()], move.x()), told[k]);
      } else {
        int pair = pairs(move.i()) + move.j();
        pairTries[pair]++;
        pairCosts[pair] = Double.isFinite(told[k]) ? told[k] : Double.NaN;
      }
    }
  }

  private void recordAxis(int i, double step, double cost) {
    tries[i]++;
    boolean isWanted = found[i] == 0 || (found[i] == 1 && step != steps[2 * i]);
    if (isWanted && step != 0 && Double.isFinite(cost)) {
      steps[2 * i + found[i]] = step;
      costs[2 * i + found[i]] = cost;
      found[i]++;
    }
  }

  boolean isComplete() {
    return missingOnAxes() + missingPairs() == 0;
  }

  /** Returns the number of probes that are still needed along single axes. */
  int missingOnAxes() {
    int missing = 0;
    for (int i = 0; i < base.length; i++) {
      missing += lacks(i, order.probesPerAxis(), MAX_TRIES) ? order.probesPerAxis() - found[i] : 0;
    }
    return missing;
  }

  int missingPairs() {
    int missing = 0;
    for (int i = 1; pairs(i) < pairCosts.length; i++) {
      for (int j = 0; j < i; j++) {
        missing += lacksPair(i, j) ? 1 : 0;
      }
    }
    return missing;
  }

  /** Returns the parabola along an axis. It is level if no probe there gave a slope. */
  Parabola along(int i, double baseCost, double knownCurvature) {
    double rise = costs[2 * i] - baseCost;
    Parabola parabola =
        found[i] < 2
            ? Parabola.withCurvature(steps[2 * i], rise, knownCurvature)
            : Parabola.through(steps[2 * i], rise, steps[2 * i + 1], costs[2 * i + 1] - baseCost);
    boolean isKnown = found[i] > 0 && Double.isFinite(parabola.slope());
    return isKnown ? parabola : new Parabola(0, knownCurvature);
  }

  /** Says whether the costs of an axis's probes are at least a function of their steps. */
  boolean isAbove(int i, DoubleUnaryOperator least) {
    return IntStream.range(2 * i, 2 * i + found[i])
        .allMatch(k -> costs[k] >= least.applyAsDouble(steps[k]));
  }

  /** Returns the mixed second derivative of axis i and an earlier axis j; NaN if it is unknown. */
  double mixedDerivative(int i, int j, double baseCost) {
    double a = axes.step(i, base[i], probe(i, 0));
    double b = axes.step(j, base[j], probe(j, 0));
    double apart = along(i, baseCost, 0).riseAt(a) + along(j, baseCost, 0).riseAt(b);
    return (pairCosts[pairs(i) + j] - baseCost - apart) / a / b;
  }

  /** Says whether most probes that are finer than a float made no difference to the cost. */
  boolean showsFloats(double baseCost) {
    int votes = 0;
    for (int i = 0; i < base.length; i++) {
      if (found[i] > 0 && Math.abs(spacing[i]) < axes.resolution(i, base[i], true)) {
        votes += costs[2 * i] == baseCost ? 1 : -1;
      }
    }
    return votes > 0;
  }

  /** Returns the share of all the second differences, by size, that is negative. */
  double concaveShare(double baseCost) {
    double negative = 0;
    double total = 0;
    for (double second : secondDifferences(baseCost)) {
      negative += Math.max(0, -second);
      total += Math.abs(second);
    }
    return negative / total;
  }

  /** Returns the unit to which the costs were rounded. */
  double rounding() {
    return Rounding.unit(costs);
  }

  /**
   * Returns how far the lowest quarter of the second differences lie below zero. Errors in the
   * costs scatter them to both sides, so this is the size of errors that outweigh the curvature.
   */
  double scatter(double baseCost) {
    double[] sorted = order == Order.SLOPES ? new double[0] : secondDifferences(baseCost);
    Arrays.sort(sorted);
    return sorted.length == 0 ? 0 : -sorted[sorted.length / 4];
  }

  private double[] secondDifferences(double baseCost) {
    return IntStream.range(0, base.length)
        .filter(i -> found[i] == 2)
        .mapToDouble(i -> along(i, baseCost, 0).curvature() * spacing[i] * spacing[i])
        .toArray();
  }

  void write(Output out) throws IOException {
    out.reals(base);
    out.reals(spacing);
    out.choice(order);
    out.integers(tries);
    out.integers(found);
    out.reals(steps);
    out.reals(costs);
    out.integers(pairTries);
    out.reals(pairCosts);
  }

  static Differences read(Input in, Axes axes) throws IOException {
    int d = axes.dimension();
    Differences read =
        new Differences(
            axes,
            in.finiteReals("base", d),
            in.finiteReals("spacing", d),
            in.choice(Order.values(), "order"));
    read.tries = counts(in, "tries", d);
    read.found = counts(in, "probes found", d);
    read.steps = in.reals("steps", 2 * d);
    read.costs = in.finiteReals("costs", 2 * d);
    read.pairTries = counts(in, "tries of pairs", read.pairTries.length);
    read.pairCosts = in.reals("costs of pairs", read.pairCosts.length);
    return read;
  }

  private static int[] counts(Input in, String name, int length) throws IOException {
    int[] counts = in.integers(name);
    Checks.length(name, counts.length, length);
    return counts;
  }
}
