package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** Sums up twenty generations in a row, to show whether their costs still fall. */
final class Stretch {
  private static final int HALF = 10;

  /** A cost this many interquartile ranges from its generation's median is an outlier. */
  private static final double FAR = 30;

  /** A population of ten has an unevenness of about 0.35 by chance. */
  private static final double UNEVEN = 0.5;

  private int generations;

  /** The average median of the first half, less that of the second. */
  private double fall;

  // Averages over the second half.
  private double quartileRange;
  private double average;

  /**
   * The average change of the logarithm of the standard deviation, from one generation to the next.
   */
  private double unevenness;

  private double lastDeviation;
  private double lastMedian;
  private double narrowest = Double.POSITIVE_INFINITY;
  private boolean outlier;

  /** Takes the finite costs of a generation. */
  void add(Sample costs) {
    lastMedian = costs.median();
    double deviation = costs.deviation();
    if (deviation > 0 && lastDeviation > 0) {
      unevenness += Math.abs(StrictMath.log(deviation / lastDeviation)) / (2 * HALF - 1);
    }
    lastDeviation = deviation;
    if (generations++ < HALF) {
      fall += lastMedian / HALF;
    } else {
      fall -= lastMedian / HALF;
      quartileRange += costs.quartileRange() / HALF;
      average += costs.average() / HALF;
      narrowest = Math.min(narrowest, costs.quartileRange());
    }
    outlier |= costs.farthestFrom(lastMedian) > FAR * costs.quartileRange();
  }

  boolean isComplete() {
    return generations == 2 * HALF;
  }

  /** Says whether the median fell from half to half by so many interquartile ranges. */
  boolean fellBy(double ranges) {
    return fall > ranges * quartileRange;
  }

  /** Returns the usual interquartile range of a generation's costs. */
  double quartileRange() {
    return quartileRange;
  }

  /** Returns the least interquartile range of a recent generation. */
  double narrowest() {
    return narrowest;
  }

  double average() {
    return average;
  }

  double lastMedian() {
    return lastMedian;
  }

  /** Says whether costs differ far more in some generations than in others, which ranks hide. */
  boolean isUneven() {
    return unevenness > UNEVEN;
  }

  boolean hadOutlier() {
    return outlier;
  }

  void write(Output out) throws IOException {
    out.integer(generations);
    out.real(fall);
    out.real(quartileRange);
    out.real(average);
    out.real(unevenness);
    out.real(lastDeviation);
    out.real(lastMedian);
    out.real(narrowest);
    out.flag(outlier);
  }

  static Stretch read(Input in) throws IOException {
    Stretch stretch = new Stretch();
    stretch.generations = (int) in.upTo(2 * HALF, "the generations of a stretch");
    stretch.fall = in.real();
    stretch.quartileRange = in.real();
    stretch.average = in.real();
    stretch.unevenness = in.real();
    stretch.lastDeviation = in.real();
    stretch.lastMedian = in.real();
    stretch.narrowest = in.real();
    stretch.outlier = in.flag("outlier");
    return stretch;
  }
}
