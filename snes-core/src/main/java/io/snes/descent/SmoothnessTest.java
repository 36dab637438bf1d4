package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.DescentProbes;
import io.snes.distribution.DescentProbes.Neighbours;
import io.snes.distribution.DescentProbes.OnLine;
import io.snes.distribution.Distribution;
import io.snes.kernel.NormalStream;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether the objective is a smooth bowl as far as the samples reach. Then differences mean
 * something, and a descent is likely to end in the optimum that sampling would find too.
 *
 * <p>It evaluates points on random lines through a centre, from very near it out to the samples'
 * distance. The curvature between each three neighbours must be positive. Ripples, steps and noise
 * make it negative somewhere, and kinks make it vary widely.
 */
final class SmoothnessTest implements Stage {
  /** What it takes to pass. */
  enum Standard {
    CONVEX_ONCE(1, Double.POSITIVE_INFINITY),
    CONVEX_TWICE(2, Double.POSITIVE_INFINITY),
    NEARLY_QUADRATIC(3, 3);

    private final int lines;

    /** The greatest ratio of two curvatures on one line. */
    private final double maxRatio;

    Standard(int lines, double maxRatio) {
      this.lines = lines;
      this.maxRatio = maxRatio;
    }
  }

  /** The fewest points on a line that must have a cost. */
  private static final int MIN_POINTS = 5;

  // The distances of the points from the centre, in sigmas. Nearer than this, the curvature would
  // be lost in the rounding of a cost that is a float.
  private static final double NEAREST = 0.02;
  private static final double FARTHEST = 2;

  /** A line whose curvatures are within this ratio counts as a parabola. */
  private static final double PARABOLA_RATIO = 1.01;

  private final Distribution distribution;
  private final Axes axes;
  private final int size;
  private final long seed;
  private final double[] centre;
  private final Standard standard;

  private int linesPassed;
  private boolean failed;

  /** Evaluated only once, so that an objective that changes between populations fails. */
  private double centreCost = Double.NaN;

  /** Not saved: the curvature of the last line if that was a parabola, or else NaN. */
  private double parabolaCurvature = Double.NaN;

  /** Of the points of this line, so far. */
  private double[] costs = {};

  /** Begins a test with populations of this size. The seed chooses the lines. */
  SmoothnessTest(
      Distribution distribution, int size, long seed, double[] centre, Standard standard) {
    this.distribution = distribution;
    this.axes = new Axes(distribution.domain(), distribution.space());
    this.size = size;
    this.seed = seed;
    this.centre = centre;
    this.standard = standard;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Candidates ask() {
    double[] lengths = new double[size];
    Arrays.setAll(lengths, k -> length(costs.length + k));
    double[] direction = new double[centre.length];
    Arrays.setAll(direction, i -> direction(linesPassed, i));
    return new DescentProbes(axes, new OnLine(centre, direction, lengths), Neighbours.NONE);
  }

  /** Returns a coordinate of a line's direction, short enough that no bound bends the line. */
  private double direction(int line, int i) {
    if (!axes.isContinuous(i)) {
      return 0;
    }
    double room = Math.min(axes.room(i, centre[i], 1), axes.room(i, centre[i], -1));
    long random = NormalStream.splitMix(seed, (long) line * centre.length + i);
    double uniform = random * 0x1p-63;
    return uniform * Math.min(Math.sqrt(3) * distribution.sigma(i), room / FARTHEST);
  }

  /** Returns where point k lies on the line: ever farther from the centre, on alternate sides. */
  private double length(int k) {
    int first = linesPassed == 0 ? 1 : 0; // The first line begins with the centre itself.
    if (k < first) {
      return 0;
    }
    int outermost = (pointsPerLine() - 1 - first) / 2;
    int pair = (k - first) / 2;
    double share = (double) pair / outermost;
    double distance = NEAREST * StrictMath.pow(FARTHEST / NEAREST, share);
    return k % 2 == 0 ? distance : -distance;
  }

  private int pointsPerLine() {
    return (MIN_POINTS / size + 1) * size;
  }

  /** Takes the costs of the points that were asked for. */
  void tell(double[] told) {
    int known = costs.length;
    costs = Arrays.copyOf(costs, known + size);
    System.arraycopy(told, 0, costs, known, size);
    if (costs.length == pointsPerLine()) {
      centreCost = linesPassed == 0 ? costs[0] : centreCost;
      failed = !isBowl();
      linesPassed += failed ? 0 : 1;
      costs = new double[0];
    }
  }

  private boolean isBowl() {
    Map<Double, Double> profile = new TreeMap<>(Map.of(0.0, centreCost));
    for (int k = 0; k < costs.length; k++) {
      if (Double.isFinite(costs[k])) {
        profile.put(length(k), costs[k]);
      }
    }
    double[] t = profile.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    double[] f = profile.values().stream().mapToDouble(Double::doubleValue).toArray();
    double least = Double.POSITIVE_INFINITY;
    double greatest = 0;
    for (int k = 1; k + 1 < t.length; k++) {
      double curvature =
          Parabola.through(t[k - 1] - t[k], f[k - 1] - f[k], t[k + 1] - t[k], f[k + 1] - f[k])
              .curvature();
      least = Math.min(least, curvature);
      greatest = Math.max(greatest, curvature);
    }
    parabolaCurvature = greatest < PARABOLA_RATIO * least ? greatest : Double.NaN;
    return t.length >= MIN_POINTS && least > 0 && greatest < standard.maxRatio * least;
  }

  @Override
  public boolean isOver() {
    return failed || hasPassed();
  }

  boolean hasPassed() {
    return linesPassed == standard.lines;
  }

  double[] centre() {
    return centre;
  }

  /** Returns a finite cost once the test has passed. */
  double centreCost() {
    return centreCost;
  }

  /** Returns the line that has just passed if the objective was a parabola on it, or else null. */
  @Nullable QuadraticLine quadraticLine() {
    if (Double.isNaN(parabolaCurvature)) {
      return null;
    }
    double[] direction = new double[centre.length];
    Arrays.setAll(direction, i -> direction(linesPassed - 1, i));
    return new QuadraticLine(direction, parabolaCurvature);
  }

  void write(Output out) throws IOException {
    out.integer(seed);
    out.reals(centre);
    out.choice(standard);
    out.integer(linesPassed);
    out.real(centreCost);
    out.reals(costs);
  }

  /** Reads a test that has not failed. */
  static SmoothnessTest read(Input in, Distribution distribution, int size) throws IOException {
    SmoothnessTest test =
        new SmoothnessTest(
            distribution,
            size,
            in.integer(),
            in.finiteReals("centre", distribution.dimension()),
            in.choice(Standard.values(), "standard"));
    test.linesPassed = (int) in.upTo(test.standard.lines, "lines passed");
    test.centreCost = in.real();
    test.costs = in.reals("costs on the line");
    return test;
  }
}
