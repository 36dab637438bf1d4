package io.snes.noise;

import java.util.Arrays;

/** Some values, and their statistics. Every statistic of an empty sample is NaN. */
final class Sample {
  /** The interquartile range of a standard normal distribution. */
  static final double NORMAL_QUARTILE_RANGE = 1.349;

  /** The share of the values at either end that makes up a tail. */
  private static final double TAIL = 0.05;

  /**
   * A heavy tail begins this many interquartile ranges from the median. A normal tail begins at
   * 1.2, that of Student's t with three degrees of freedom at 1.5, and Cauchy's at 3.2.
   */
  private static final double HEAVY_TAIL = 1.8;

  private final double[] sorted;

  private Sample(double[] values, boolean withInfinities) {
    double[] kept = new double[values.length];
    int count = 0;
    for (double value : values) {
      if (withInfinities ? !Double.isNaN(value) : Double.isFinite(value)) {
        kept[count++] = value;
      }
    }
    sorted = count == kept.length ? kept : Arrays.copyOf(kept, count);
    Arrays.sort(sorted);
  }

  /** Leaves out every NaN. */
  static Sample of(double... values) {
    return new Sample(values, true);
  }

  /** Leaves out every NaN and infinity. */
  static Sample ofFinite(double... values) {
    return new Sample(values, false);
  }

  int size() {
    return sorted.length;
  }

  double lowest() {
    return quantile(0);
  }

  double highest() {
    return quantile(1);
  }

  double median() {
    return quantile(0.5);
  }

  /** Returns the interquartile range, a measure of spread that outliers do not change. */
  double quartileRange() {
    return quantile(0.75) - quantile(0.25);
  }

  private double quantile(double share) {
    if (sorted.length == 0) {
      return Double.NaN;
    }
    double place = share * (sorted.length - 1);
    double below = sorted[(int) place];
    double above = sorted[(int) Math.ceil(place)];
    return below == above || Double.isInfinite(below)
        ? below
        : below + (place - (int) place) * (above - below);
  }

  /** Takes Kahan's compensated sum around a middle value, so that equal values give that value. */
  double average() {
    double middle = sorted.length == 0 ? Double.NaN : sorted[sorted.length / 2];
    double sum = 0;
    double excess = 0;
    for (double value : sorted) {
      double term = value - middle - excess;
      double next = sum + term;
      excess = (next - sum) - term;
      sum = next;
    }
    return middle + (sum - excess) / sorted.length;
  }

  /** Returns the standard deviation; NaN for a single value. */
  double deviation() {
    return distanceFrom(average()) / Math.sqrt(sorted.length - 1);
  }

  /** Returns the root of the sum of the squared differences from a value, without overflow. */
  double distanceFrom(double centre) {
    double unit = farthestFrom(centre);
    double squares = 0;
    for (int k = 0; unit > 0 && k < sorted.length; k++) {
      double difference = (sorted[k] - centre) / unit;
      squares += difference * difference;
    }
    return unit * Math.sqrt(squares);
  }

  double farthestFrom(double centre) {
    return Math.max(highest() - centre, centre - lowest());
  }

  /**
   * Says whether the tails are too heavy for an average to settle, as with Cauchy noise.
   *
   * <p>Both tails must be heavy and reach far beyond where they begin, and the values must not be
   * skewed. So rare large losses, which make one long tail, always count in an average.
   */
  boolean hasHeavyTails() {
    double median = median();
    double lower = median - quantile(TAIL);
    double upper = quantile(1 - TAIL) - median;
    return Math.min(lower, upper) > HEAVY_TAIL * quartileRange()
        && quartileRange() > 0
        && farthestFrom(median) > 2 * Math.max(lower, upper)
        && !Residuals.NONE.plus(this).skewed();
  }
}
