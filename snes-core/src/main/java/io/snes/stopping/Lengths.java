package io.snes.stopping;

import io.snes.distribution.Distribution;
import io.snes.space.Space;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The lengths by which a search's precision is judged. All come from the problem, so that no scale
 * of x is special. They are in the units of the samples: on a log scale they are logarithms.
 */
public record Lengths(Distribution distribution) {
  /** To widen a search is to take its sigmas this share of the way back to their extents. */
  static final double WIDE = 0.75;

  /** A sigma this many times below its coordinate's extent has narrowed. */
  private static final double NARROW = 100;

  /** A search has closed in once every sigma is below this fraction of its extent. */
  private static final double CLOSED_IN = 1e-6;

  /** A mean within this fraction of its extent may be heading for zero. */
  private static final double NEAR_ZERO = 0x1p-32;

  /** A variable is far out at this many times its start and its initial sigma. */
  private static final double FAR = 1e4;

  /** On a log scale that is an everyday ratio, so there it takes a ratio of 1e100. */
  private static final double FAR_ON_LOG_SCALE = 230;

  /** Sigma is widened by this factor at most, so an optimum at 1e-30 is not tested at 1e-8. */
  private static final double MAX_WIDENING = 1e12;

  public int dimension() {
    return distribution.dimension();
  }

  public Space space() {
    return distribution.space();
  }

  /** Returns the coordinates that pass a test. */
  public IntStream where(IntPredicate test) {
    return IntStream.range(0, dimension()).filter(test);
  }

  /** Returns the sample that gives coordinate i of a point. */
  public double sampleOf(int i, double[] point) {
    return space().toSample(i, point[i]);
  }

  public double[] start() {
    return distribution.domain().start();
  }

  public double initialSigma(int i) {
    return distribution.domain().sigma(i);
  }

  /** Returns how far the search was meant to look in a coordinate, or has had to go. */
  public double extent(int i) {
    return extentAt(i, distribution.mean(i));
  }

  private double extentAt(int i, double sample) {
    double travelled = Math.abs(sample - sampleOf(i, start()));
    return Math.max(initialSigma(i), travelled);
  }

  /** Returns the shortest step from a point that is worth trying. */
  public double shortestStep(int i, double[] point) {
    double y = sampleOf(i, point);
    double whole = space().leastStep(i, y);
    double sigma = Math.min(distribution.sigma(i), initialSigma(i));
    return whole > 0 ? whole : Math.max(2 * sigma, 8 * Math.ulp(y));
  }

  /** Says whether a coordinate is a whole number, as a choice is too. */
  public boolean isInteger(int i) {
    return space().leastStep(i, distribution.mean(i)) > 0;
  }

  public boolean isChoice(int i) {
    return distribution.domain().isChoice(i);
  }

  public boolean isLogScale(int i) {
    return space().isLog(i);
  }

  /** Says whether every variable is an integer. */
  public boolean isDiscrete() {
    return space().hasIntegers() && IntStream.range(0, dimension()).allMatch(this::isInteger);
  }

  /** Returns the way that a point has come from the start. */
  public double way(int i, double[] point) {
    return sampleOf(i, point) - sampleOf(i, start());
  }

  /** Says whether a way from the start is far longer than the start and sigma suggested. */
  public boolean isFar(int i, double way) {
    double expected = Math.max(initialSigma(i), Math.abs(sampleOf(i, start())));
    return Math.abs(way) > (isLogScale(i) ? FAR_ON_LOG_SCALE : FAR * expected);
  }

  /** Returns the coordinates in which a point is far from the start. */
  public int[] farOut(double[] point) {
    return where(i -> isFar(i, way(i, point))).toArray();
  }

  /** Returns a sigma, or zero if it is an integer's and can shrink no further. */
  public double looseSigma(int i) {
    return space().looseSigma(i, distribution.mean(i), distribution.sigma(i));
  }

  /** Says whether any sigma has narrowed. Those of variables that do not matter never do. */
  public boolean hasNarrowed() {
    return where(i -> NARROW * looseSigma(i) <= extent(i)).findAny().isPresent();
  }

  /** Says whether any sigma is tiny against its extent, but for those of integers. */
  boolean hasClosedInAnywhere() {
    return where(i -> !isInteger(i) && looseSigma(i) <= CLOSED_IN * extent(i))
        .findAny()
        .isPresent();
  }

  /** Says whether every sigma is tiny against its extent. */
  public boolean hasClosedIn() {
    // A stream would allocate, and some searches ask this in every generation.
    for (int i = 0; i < dimension(); i++) {
      if (looseSigma(i) > CLOSED_IN * extent(i)) {
        return false;
      }
    }
    return true;
  }

  /** Says whether a coordinate's mean is very near a zero that lies well within its bounds. */
  public boolean isNearZero(int i) {
    double reach = NEAR_ZERO * extent(i);
    return Math.abs(distribution.mean(i)) <= reach
        && space().isPlain(i)
        && space().toPoint(i, reach) == reach
        && space().toPoint(i, -reach) == -reach;
  }

  /** Returns a sigma that is a share of the way back to its extent, on a log scale. */
  double widened(int i, double[] point, double narrow, double share) {
    double sample = sampleOf(i, point);
    double extent = extentAt(i, sample);
    double sigma = Math.max(narrow, 4 * Math.ulp(sample));
    return sigma >= extent
        ? extent
        : sigma * Math.min(MAX_WIDENING, StrictMath.pow(extent / sigma, share));
  }

  /** Returns a value for each coordinate. */
  public double[] each(IntToDoubleFunction value) {
    double[] values = new double[dimension()];
    Arrays.setAll(values, value);
    return values;
  }

  /** Returns sigmas for a closer look at a point. */
  double[] narrowed(double[] point) {
    return each(i -> Math.min(distribution.sigma(i), extentAt(i, sampleOf(i, point))) / NARROW);
  }

  /** Returns the sigmas with which to go on from a point, at least as long as these steps. */
  double[] toGoOn(double[] point, IntToDoubleFunction steps) {
    double[] sigma = each(i -> widened(i, point, distribution.sigma(i), WIDE));
    // A point that the mean has left behind may lie in a basin far narrower than that.
    boolean leftBehind =
        IntStream.range(0, sigma.length)
            .anyMatch(i -> Math.abs(distribution.mean(i) - sampleOf(i, point)) > sigma[i]);
    double longest =
        IntStream.range(0, sigma.length)
            .mapToDouble(i -> steps.applyAsDouble(i) / extent(i))
            .max()
            .orElseThrow();
    double share = leftBehind && longest > 0 ? longest : Double.POSITIVE_INFINITY;
    Arrays.setAll(
        sigma, i -> Math.max(steps.applyAsDouble(i), Math.min(sigma[i], share * extent(i))));
    return sigma;
  }
}
