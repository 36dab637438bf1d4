package io.snes.distribution.correlated;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Tells whether sigma is on the move. On a sphere the accelerated rule divides it by e in about 3.5
 * d evaluations. In a valley or at a wall that lies across the coordinates, it stays put.
 */
final class SigmaTrend {
  enum Verdict {
    NONE,
    STALLED,
    FALLING
  }

  // A window lasts for at least this many of both.
  private static final double EVALUATIONS_PER_VARIABLE = 4;
  private static final int GENERATIONS = 20;

  // Changes of the mean of log sigma over a window.
  private static final double STALL = 0.2;
  private static final double FALL = 0.7;

  /** The mean is taken over no more than about so many coordinates. */
  private static final int SAMPLED = 4096;

  private final double[] sigma;
  private int generations;
  private double firstLevel;

  /** Reads these sigmas, and never changes them. */
  SigmaTrend(double[] sigma) {
    this.sigma = sigma;
  }

  /** Takes note of a generation of this size, and judges the window if that was its last. */
  Verdict observe(int size) {
    if (generations++ == 0) {
      firstLevel = level();
    }
    if (generations <= Math.max(GENERATIONS, EVALUATIONS_PER_VARIABLE * sigma.length / size)) {
      return Verdict.NONE;
    }
    generations = 0;
    double change = level() - firstLevel;
    if (Math.abs(change) < STALL) {
      return Verdict.STALLED;
    }
    return change < -FALL ? Verdict.FALLING : Verdict.NONE;
  }

  private double level() {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < sigma.length; i += 1 + sigma.length / SAMPLED) {
      sum += StrictMath.log(sigma[i]);
      count++;
    }
    return sum / count;
  }

  /** Begins a new window, as sigma was set from outside. */
  void forget() {
    generations = 0;
  }

  void write(Output out) throws IOException {
    out.integer(generations);
    out.real(firstLevel);
  }

  void read(Input in) throws IOException {
    generations = in.smallCount("generations of sigma's trend");
    firstLevel = in.real();
  }
}
