package io.snes.noise;

import static io.snes.kernel.Elementary.clamp;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Scores candidates by their values, so that a search descends on the expected value.
 *
 * <p>The unit is the standard deviation over recent generations. A generation's own would make a
 * generation with a rare loss count no more than one without.
 */
final class ValueScores {
  /** The weight of the latest generation in the variance. */
  private static final double RATE = 0.1;

  /** A candidate without a value is taken to be this many standard deviations worse than usual. */
  private static final double FAILED = 1;

  /** Zero until values have differed. */
  private double deviation;

  /**
   * Returns the scores of a generation.
   *
   * @param largestNoise the farthest that noise has moved a value. A value far beyond that, such as
   *     a penalty of 1e9, is clipped, or it would hide all other differences.
   */
  double[] of(double[] values, double largestNoise) {
    Sample sample = Sample.ofFinite(values);
    double median = sample.median();
    double reach = 2 * (largestNoise + sample.quartileRange());
    double[] scores = new double[values.length];
    for (int k = 0; k < values.length; k++) {
      scores[k] =
          values[k] < Double.POSITIVE_INFINITY
              ? clamp(values[k] - median, -reach, reach)
              : Double.NaN;
    }
    Sample clipped = Sample.ofFinite(scores);
    learn(clipped.deviation());
    double average = clipped.average();
    for (int k = 0; k < values.length; k++) {
      double score = deviation > 0 ? (scores[k] - average) / deviation : 0;
      scores[k] = Double.isNaN(scores[k]) ? FAILED : score;
    }
    return scores;
  }

  private void learn(double latest) {
    if (Double.isFinite(latest)) {
      double rate = deviation > 0 ? RATE : 1;
      deviation = StrictMath.hypot(Math.sqrt(1 - rate) * deviation, Math.sqrt(rate) * latest);
    }
  }

  void forget() {
    deviation = 0;
  }

  void write(Output out) throws IOException {
    out.real(deviation);
  }

  void read(Input in) throws IOException {
    deviation = in.real();
  }
}
