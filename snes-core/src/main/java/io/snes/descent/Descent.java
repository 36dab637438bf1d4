package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.descent.Differences.Order;
import io.snes.distribution.Candidates;
import io.snes.distribution.DescentProbes;
import io.snes.distribution.DescentProbes.Neighbours;
import io.snes.distribution.DescentProbes.OnLine;
import io.snes.distribution.Distribution;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A quasi-Newton descent. It repeats three things: {@link Differences} measure the gradient, the
 * {@link Model} proposes a step, and a {@link LineSearch} finds its length. It ends when its {@link
 * Gains} dry up.
 *
 * <p>With few variables, a population for the line search alone would be half the price of a step.
 * The line search then shares one with the differences at the end of the whole step, which are
 * thrown away if another length turns out far better.
 */
final class Descent implements Stage {
  /**
   * Up to this many variables, the whole Hessian is measured once: for a quadratic, at the start.
   */
  private static final int MAX_HESSIAN = 50;

  /**
   * For any other objective, the Hessian is measured only after one step for every so many
   * variables. An easy problem is solved before that, and so does not pay for it.
   */
  private static final int VARIABLES_PER_STEP_BEFORE_HESSIAN = 8;

  /**
   * A whole step whose line search shares a population is taken if it gains this share of what the
   * best length does.
   */
  private static final double GOOD_ENOUGH = 0.1;

  /**
   * No step is made if more than this share of the curvature along the axes is negative. A random
   * line averages the ripples of many variables away, so the smoothness test can miss them.
   */
  private static final double MAX_CONCAVE_SHARE = 0.2;

  // A valley can lead to infinity, so the steps are limited to these and a number per variable.
  private static final int MAX_STEPS = 500;
  private static final int MAX_STEPS_PER_VARIABLE = 20;

  /** A step below this many initial sigmas is not made, or an optimum at zero would never end. */
  private static final double LEAST_STEP = 0x1p-54;

  /** The arrays of d numbers that a descent holds at once, besides its inverse Hessian's. */
  private static final int ARRAYS = 24;

  private final Distribution distribution;
  private final Axes axes;
  private final Batching batching;

  /** The number of variables that can move. */
  private final int variables;

  /** Null unless the objective seems to be a quadratic, whose Hessian can be measured. */
  private final @Nullable QuadraticLine quadratic;

  private final Spacing spacing;
  private Model model;
  private Gains gains;
  private double[] point;
  private double cost;
  private long gradients;

  // What the next population is for. The descent is over when both are null.
  private @Nullable LineSearch line;
  private @Nullable Differences differences;

  /** Begins at a point whose cost is finite. */
  Descent(
      Distribution distribution,
      Batching batching,
      double[] point,
      double cost,
      @Nullable QuadraticLine quadratic) {
    this.distribution = distribution;
    this.axes = new Axes(distribution.domain(), distribution.space());
    this.batching = batching;
    this.variables = (int) IntStream.range(0, point.length).filter(axes::isContinuous).count();
    this.spacing = new Spacing(distribution, axes);
    this.model = new Model(distribution, axes, point);
    this.gains = new Gains(cost);
    this.point = point;
    this.cost = cost;
    this.quadratic = point.length <= MAX_HESSIAN ? quadratic : null;
    this.differences = differencesAt(point);
  }

  static long bytes(int d) {
    return (long) Double.BYTES * d * (ARRAYS + 2 * InverseHessian.capacity(d));
  }

  /** Returns the memory that it is yet to take, at most. */
  long bytesToCome() {
    int d = point.length;
    return (long) Double.BYTES * d * 2 * Math.max(0, InverseHessian.capacity(d) - gradients);
  }

  @Override
  public boolean isOver() {
    return line == null && differences == null;
  }

  @Override
  public Candidates ask() {
    int onLine = lineSlots();
    return new DescentProbes(
        axes,
        line == null ? OnLine.NONE : line.ask(onLine),
        differences == null ? Neighbours.NONE : differences.ask(size() - onLine));
  }

  @Override
  public int size() {
    int onLine = lineSlots();
    return onLine + (differences == null ? 0 : batching.probesBeside(onLine, differences));
  }

  private int lineSlots() {
    if (line == null) {
      return 0;
    }
    return differences == null
        ? batching.onLine()
        : batching.onLineBeside(differences.order().probes(variables));
  }

  /**
   * Takes the costs of the population that was asked for.
   *
   * @param negligible a gain that is too small to matter to the user
   */
  void tell(double[] costs, double negligible) {
    int onLine = lineSlots();
    if (differences != null) {
      differences.tell(Arrays.copyOfRange(costs, onLine, costs.length));
    }
    if (line != null) {
      line.tell(Arrays.copyOf(costs, onLine));
      followLine(line, costs[0]);
    }
    if (line == null && differences != null && isEnough(differences)) {
      followGradient(differences, negligible);
    }
  }

  /** A quadratic whose variables are not coupled needs only the diagonal of its Hessian. */
  private boolean isEnough(Differences measured) {
    return measured.isComplete()
        || (gradients == 0
            && quadratic != null
            && measured.missingOnAxes() == 0
            && quadratic.showsNoCoupling(measured, cost));
  }

  private void followLine(LineSearch search, double wholeStepCost) {
    Differences shared = differences;
    differences = null;
    if (!search.isFinished() && !(shared != null && search.hasGained())) {
      return;
    }
    line = null;
    if (!search.hasGained()) {
      gains.recordFailure();
      model.resetTo(point);
      differences = gains.haveDriedUp() ? null : differencesAt(point);
    } else if (shared != null
        && Double.isFinite(wholeStepCost)
        && cost - wholeStepCost >= GOOD_ENOUGH * (cost - search.bestCost())) {
      point = shared.base();
      cost = wholeStepCost;
      differences = shared;
    } else {
      point = search.pointAt(search.bestLength(), axes);
      cost = search.bestCost();
      differences = differencesAt(point);
    }
  }

  private void followGradient(Differences measured, double negligible) {
    if (spacing.learnFrom(measured, cost, gains)) {
      differences = differencesAt(point);
      return;
    }
    differences = null;
    if (gradients == 0 && measured.concaveShare(cost) > MAX_CONCAVE_SHARE) {
      return;
    }
    gains.record(cost, model.update(measured, cost), Math.max(negligible, 4 * spacing.error(cost)));
    gradients++;
    double[] step = model.newtonStep();
    boolean hasStepsLeft = gradients < MAX_STEPS + (long) MAX_STEPS_PER_VARIABLE * variables;
    if (gains.haveDriedUp() || !hasStepsLeft || !isWorthMaking(step)) {
      return;
    }
    line = new LineSearch(model.origin(), step, cost);
    if (batching.onLineBeside(nextOrder().probes(variables)) > 0) {
      differences = differencesAt(line.pointAt(1, axes));
    }
  }

  private boolean isWorthMaking(double[] step) {
    return Arrays.stream(step).allMatch(Double::isFinite)
        && IntStream.range(0, step.length).anyMatch(i -> Math.abs(step[i]) > leastStep(i));
  }

  private double leastStep(int i) {
    return Math.max(spacing.resolution(i, point[i]), LEAST_STEP * distribution.domain().sigma(i));
  }

  /** Curvatures are measured anew after 4, 16, 64, ... steps, and after any poor one. */
  private Order nextOrder() {
    int beforeHessian =
        quadratic != null ? 0 : Math.max(1, variables / VARIABLES_PER_STEP_BEFORE_HESSIAN);
    if (gradients == beforeHessian && point.length <= MAX_HESSIAN) {
      return Order.HESSIAN;
    }
    boolean isPowerOfFour =
        Long.bitCount(gradients) == 1 && Long.numberOfTrailingZeros(gradients) % 2 == 0;
    return gradients == 0 || (gradients > 1 && isPowerOfFour) || gains.poorSteps() > 0
        ? Order.CURVATURES
        : Order.SLOPES;
  }

  private Differences differencesAt(double[] base) {
    return new Differences(axes, base, spacing.at(base, cost, gains, model), nextOrder());
  }

  /** Says whether it ended on its first differences, which showed that the objective is no bowl. */
  boolean wasRefused() {
    return isOver() && gradients == 0;
  }

  /** Returns the lowest point so far. */
  double[] point() {
    return point;
  }

  /**
   * Returns the cost after a step along an axis, if it rises by this share of what the model
   * predicts, less an allowance for rounding.
   */
  double expectedCost(int i, double step, double share) {
    return cost + share * Math.max(0, model.along(i).riseAt(step)) - 4 * spacing.error(cost);
  }

  /** Returns about how far a coordinate is from the optimum; infinity if nothing is known of it. */
  double uncertainty(int i) {
    if (model.inverseCurvature(i) == 0) {
      return Double.POSITIVE_INFINITY;
    }
    double share = Math.max(gains.promise(), spacing.error(cost)) / variables;
    double distance = Math.sqrt(share) * Math.sqrt(model.inverseCurvature(i));
    return distance > leastStep(i) ? distance : leastStep(i);
  }

  void write(Output out) throws IOException {
    out.reals(point);
    out.real(cost);
    out.flag(quadratic != null);
    if (quadratic != null) {
      quadratic.write(out);
    }
    model.write(out);
    gains.write(out);
    out.integer(gradients);
    spacing.write(out);
    out.flag(line != null);
    if (line != null) {
      line.write(out);
    }
    out.flag(differences != null);
    if (differences != null) {
      differences.write(out);
    }
  }

  static Descent read(Input in, Distribution distribution, Batching batching) throws IOException {
    int d = distribution.dimension();
    Descent read =
        new Descent(
            distribution,
            batching,
            in.finiteReals("point", d),
            in.real(),
            in.flag("quadratic") ? QuadraticLine.read(in, d) : null);
    read.model = Model.read(in, distribution, read.axes);
    read.gains = Gains.read(in);
    read.gradients = in.count("gradients");
    read.spacing.read(in);
    read.line = in.flag("line search") ? LineSearch.read(in, d) : null;
    read.differences = in.flag("differences") ? Differences.read(in, read.axes) : null;
    return read;
  }
}
