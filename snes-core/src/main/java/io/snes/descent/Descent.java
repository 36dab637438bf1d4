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
final class Descent {
  /**
   * Up to this many variables, the whole Hessian is measured once: at the start for a quadratic,
   * and otherwise after the first step, which has shown what spacing suits it.
   */
  private static final int MAX_HESSIAN = 50;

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

  /** The first spacing of the differences, and the widest, in sigmas. */
  private static final double WIDEST_SPACING = 0.1;

  // Later spacings make the curvature raise the cost by a share of each axis's part of the last
  // gain, and by at least a multiple of the costs' errors.
  private static final double RISE_PER_GAIN = 1e-9;
  private static final double RISE_PER_ERROR = 1e3;

  /** Each poor step in a row multiplies that rise by this, in case the spacing was to blame. */
  private static final double RISE_PER_POOR_STEP = 1e3;

  /** Above this relative error in the costs, a wider spacing is no cure. */
  private static final double MAX_NOISE = 1e-5;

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

  private Model model;
  private Gains gains;
  private double[] point;
  private double cost;
  private long gradients;

  /** The unit to which the costs are rounded. */
  private double rounding;

  /** The relative size of errors that are no rounding, such as those of an iterative solver. */
  private double noise;

  /** Whether the objective has turned out to round its points to floats. */
  private boolean floats;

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

  boolean isOver() {
    return line == null && differences == null;
  }

  Candidates ask() {
    int onLine = lineSlots();
    return new DescentProbes(
        axes,
        line == null ? OnLine.NONE : line.ask(onLine),
        differences == null ? Neighbours.NONE : differences.ask(size() - onLine));
  }

  /** Returns the size of the next population. */
  int size() {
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
            && measured.hasAllAxes()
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
    if (findsFloats(measured) || findsNoise(measured)) {
      differences = differencesAt(point);
      return;
    }
    differences = null;
    if (gradients == 0 && measured.concaveShare(cost) > MAX_CONCAVE_SHARE) {
      return;
    }
    rounding = measured.rounding();
    gains.record(cost, model.update(measured, cost), Math.max(negligible, 4 * error()));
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

  /**
   * Says whether errors in the costs swamped the differences. If so, it takes note of their size.
   */
  private boolean findsNoise(Differences measured) {
    if (gradients == 0 || measured.order() == Order.SLOPES || noise >= MAX_NOISE) {
      return false;
    }
    double scatter = measured.scatter(cost);
    if (!(scatter > 10 * rise())) {
      return false;
    }
    noise = Math.min(MAX_NOISE, scatter / Math.abs(cost));
    return true;
  }

  /** Says whether the differences failed because the points were rounded, and takes note of it. */
  private boolean findsFloats(Differences measured) {
    boolean isNews = !floats && measured.showsFloats(cost);
    floats |= isNews;
    return isNews;
  }

  private boolean isWorthMaking(double[] step) {
    return Arrays.stream(step).allMatch(Double::isFinite)
        && IntStream.range(0, step.length).anyMatch(i -> Math.abs(step[i]) > leastStep(i));
  }

  private double leastStep(int i) {
    return Math.max(
        axes.resolution(i, point[i], floats), LEAST_STEP * distribution.domain().sigma(i));
  }

  /** Curvatures are measured anew after 4, 16, 64, ... steps, and after any poor one. */
  private Order nextOrder() {
    if (gradients == (quadratic == null ? 1 : 0) && point.length <= MAX_HESSIAN) {
      return Order.HESSIAN;
    }
    boolean isPowerOfFour =
        Long.bitCount(gradients) == 1 && Long.numberOfTrailingZeros(gradients) % 2 == 0;
    return gradients == 0 || (gradients > 1 && isPowerOfFour) || gains.poorSteps() > 0
        ? Order.CURVATURES
        : Order.SLOPES;
  }

  private Differences differencesAt(double[] base) {
    double rise = rise();
    double[] spacing = new double[base.length];
    Arrays.setAll(spacing, i -> axes.isContinuous(i) ? spacing(i, base[i], rise) : 0);
    return new Differences(axes, base, spacing, nextOrder());
  }

  /** Returns how much the curvature along an axis is to add to the cost of its probe. */
  private double rise() {
    return Math.max(RISE_PER_GAIN * gains.lastGain() / variables, RISE_PER_ERROR * error())
        * StrictMath.pow(RISE_PER_POOR_STEP, gains.poorSteps());
  }

  private double error() {
    return Math.max(rounding, noise * Math.abs(cost));
  }

  /** Returns the step to an axis's first probe, on a side that has room for two. */
  private double spacing(int i, double x, double rise) {
    double h = WIDEST_SPACING * distribution.sigma(i);
    if (model.inverseCurvature(i) > 0) {
      h = Math.min(h, Math.sqrt(rise) * Math.sqrt(model.inverseCurvature(i)));
    }
    // A spacing is either two floats wide, or so much less than one that findsFloats can tell.
    double floatWide = 2 * axes.resolution(i, x, true);
    h = floats || h > floatWide / 16 ? Math.max(h, floatWide) : h;
    h = Math.max(h, 16 * axes.resolution(i, x, false));
    double up = axes.room(i, x, 1) / 2;
    double down = axes.room(i, x, -1) / 2;
    return up >= Math.min(h, down) ? Math.min(h, up) : -Math.min(h, down);
  }

  /** Says whether it ended on its first differences, which showed that the objective is no bowl. */
  boolean wasRefused() {
    return isOver() && gradients == 0;
  }

  /** Returns the lowest point so far. */
  double[] point() {
    return point;
  }

  /** Returns about how far a coordinate is from the optimum; infinity if nothing is known of it. */
  double uncertainty(int i) {
    if (model.inverseCurvature(i) == 0) {
      return Double.POSITIVE_INFINITY;
    }
    double share = Math.max(gains.promise(), error()) / variables;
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
    out.real(rounding);
    out.real(noise);
    out.flag(floats);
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
    read.rounding = in.real();
    read.noise = in.real();
    read.floats = in.flag("floats");
    read.line = in.flag("line search") ? LineSearch.read(in, d) : null;
    read.differences = in.flag("differences") ? Differences.read(in, read.axes) : null;
    return read;
  }
}
