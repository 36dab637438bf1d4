package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * How repeated calls have differed from their median, pooled over several populations. One
 * population is too small to show a rare loss.
 *
 * @param norm the root of the sum of the squares
 * @param largest the largest magnitude
 * @param widest the largest interquartile range of a population
 * @param skewed whether their average has at any time differed clearly from their median
 */
record Residuals(
    long count, double sum, double norm, double largest, double widest, boolean skewed) {
  static final Residuals NONE = new Residuals(0, 0, 0, 0, 0, false);

  /**
   * Symmetric noise seldom makes the sum this many times the norm, however heavy its tails are.
   * Seven equal losses do.
   */
  private static final double SKEWED = 2.5;

  /** Returns these residuals together with those of more repeats, all of one point. */
  Residuals plus(Sample repeats) {
    if (repeats.size() == 0) {
      return this;
    }
    if (areOutdatedBy(repeats)) {
      return NONE.plus(repeats);
    }
    double median = repeats.median();
    double newSum = sum + repeats.size() * (repeats.average() - median);
    double newNorm = StrictMath.hypot(norm, repeats.distanceFrom(median));
    return new Residuals(
        count + repeats.size(),
        newSum,
        newNorm,
        Math.max(largest, repeats.farthestFrom(median)),
        Math.max(widest, repeats.quartileRange()),
        skewed || Math.abs(newSum) > SKEWED * newNorm);
  }

  /**
   * Noise that is a share of the cost shrinks as the search gains, and its old residuals would
   * swamp the new. They are kept if rare losses make up most of them, since those do not shrink.
   */
  private boolean areOutdatedBy(Sample repeats) {
    double range = repeats.quartileRange();
    return range > 0 && range < widest / 10 && rootMeanSquare() < 5 * widest;
  }

  double rootMeanSquare() {
    return count == 0 ? 0 : norm / Math.sqrt((double) count);
  }

  void write(Output out) throws IOException {
    out.integer(count);
    out.real(sum);
    out.real(norm);
    out.real(largest);
    out.real(widest);
    out.flag(skewed);
  }

  static Residuals read(Input in) throws IOException {
    return new Residuals(
        in.count("residuals"), in.real(), in.real(), in.real(), in.real(), in.flag("skewed"));
  }
}
