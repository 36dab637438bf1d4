package io.snes.stopping;

import io.snes.distribution.Distribution;
import io.snes.kernel.Kernel;
import io.snes.space.Space;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The lengths by which a search's precision is judged. All come from the problem, none from us. */
record Lengths(Distribution distribution) {
  /** Costs within this fraction of each other may differ by rounding alone. */
  private static final double ROUNDING = 0x1p-46;

  /** A sigma this many times below its coordinate's extent has closed in on something. */
  private static final double NARROW = 100;

  private static final double MAX_WIDENING = 1e12;

  /** Returns the least change of a cost that counts. */
  static double margin(double cost, StopSettings rules) {
    return Math.max(ROUNDING, rules.fitnessTolerance()) * Math.abs(cost);
  }

  int dimension() {
    return distribution.dimension();
  }

  Space space() {
    return distribution.space();
  }

  double sampleOf(int i, double[] point) {
    return space().toSample(i, point[i]);
  }

  /** Returns how far the search was meant to look in a coordinate, or has had to go. */
  double extent(int i) {
    return extent(i, distribution.mean(i));
  }

  private double extent(int i, double mean) {
    double travelled = Math.abs(mean - sampleOf(i, distribution.domain().start()));
    return Math.max(distribution.domain().sigma(i), Math.max(travelled, 0x1p-20 * Math.abs(mean)));
  }

  /** Returns the shortest step from a point that is worth trying; zero for a fixed coordinate. */
  double unit(int i, double[] point) {
    if (distribution.domain().isFixed(i)) {
      return 0;
    }
    double y = sampleOf(i, point);
    double whole = space().leastStep(i, y);
    return whole > 0 ? whole : Math.max(2 * distribution.sigma(i), 8 * Math.ulp(y));
  }

  boolean isInteger(int i) {
    return space().leastStep(i, distribution.mean(i)) > 0;
  }

  boolean isAllFixed() {
    return IntStream.range(0, dimension()).allMatch(distribution.domain()::isFixed);
  }

  /** Says whether there are whole numbers, and nothing else that can change. */
  boolean isDiscrete() {
    return space().hasIntegers()
        && IntStream.range(0, dimension())
            .allMatch(i -> isInteger(i) || distribution.domain().isFixed(i));
  }

  /** Returns the part of a sigma that can still shrink. */
  double looseSigma(int i) {
    return space().looseSigma(i, distribution.mean(i), distribution.sigma(i));
  }

  /** Returns sigmas for a search around a point: a share of the way from these to their extents. */
  double[] widenedAround(double[] point, IntToDoubleFunction narrow, double share) {
    double[] sigma = new double[point.length];
    Arrays.setAll(
        sigma,
        i ->
            widened(
                narrow.applyAsDouble(i), sampleOf(i, point), extent(i, sampleOf(i, point)), share));
    return sigma;
  }

  /** Returns a sigma that is a share of the way to an extent, on a log scale. */
  private static double widened(double narrow, double sample, double extent, double share) {
    double sigma = Math.max(narrow, 4 * Math.ulp(sample));
    return sigma * Math.max(1, Math.min(MAX_WIDENING, StrictMath.pow(extent / sigma, share)));
  }

  /** Returns the sigmas for a new descent from a point, at least as long as these steps. */
  double[] toGoOn(double[] point, IntToDoubleFunction steps) {
    double[] sigma = new double[point.length];
    Arrays.setAll(
        sigma, i -> widened(distribution.sigma(i), sampleOf(i, point), extent(i), ReturnTest.WIDE));
    // A point that the descent had left behind may lie in a basin far narrower than that.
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

  /** Says whether the search has closed in on anything, in any coordinate. */
  boolean hasNarrowed() {
    for (int i = 0; i < dimension(); i++) {
      if (!distribution.domain().isFixed(i) && NARROW * looseSigma(i) <= extent(i)) {
        return true;
      }
    }
    return false;
  }

  /** Says whether a coordinate's mean is within a fraction of its extent of an unbounded zero. */
  boolean isNearZero(int i, double fraction) {
    double reach = fraction * extent(i);
    return Math.abs(distribution.mean(i)) <= reach
        && space().isPlain(i)
        && space().toPoint(i, reach) == reach
        && space().toPoint(i, -reach) == -reach;
  }

  /** Says whether every sigma is below a fraction of its extent. */
  boolean isWithinExtent(double fraction) {
    return IntStream.range(0, dimension()).allMatch(i -> looseSigma(i) <= fraction * extent(i));
  }

  /**
   * Says whether every sigma is within the tolerance of its coordinate.
   *
   * @param digits a tolerance that holds whatever the initial sigma was
   * @param zeroScale scales what counts as zero, where no relative tolerance would ever be met
   */
  boolean isResolved(double tolerance, double digits, double zeroScale) {
    double finest = Math.max(digits, Math.min(tolerance, StopSettings.DEFAULT.sigmaTolerance()));
    for (int i = 0; i < dimension(); i++) {
      double sigma = looseSigma(i);
      double magnitude = Math.abs(distribution.mean(i));
      // A tolerance that the initial sigma already meets says nothing of where the optimum is.
      boolean meant = tolerance > finest && tolerance * magnitude < distribution.domain().sigma(i);
      // Updates lift a sigma a little off its floor again.
      if (sigma > Math.max((meant ? tolerance : finest) * magnitude, 1e3 * Kernel.MIN_SIGMA)
          && !(tolerance > 0 && isClosedOnZero(i, sigma, zeroScale))) {
        return false;
      }
    }
    return true;
  }

  private boolean isClosedOnZero(int i, double sigma, double zeroScale) {
    return sigma <= Zeros.CLOSED * zeroScale * extent(i) && isNearZero(i, Zeros.NEAR * zeroScale);
  }
}
