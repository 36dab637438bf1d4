package io.snes.distribution.diagonal;

import io.snes.distribution.GivenRows;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import io.snes.kernel.Scratch;
import java.util.Arrays;

/**
 * Sums a generation's gradients, gMean = sum u s and gSigma = sum u (s^2 - 1), for one block at a
 * time, into a thread's scratch.
 *
 * <p>Floats fill twice the lanes that doubles do. So a few candidates at a time are summed in
 * floats, and then carried over into doubles. Where that could cost an update 1e-5 of sigma, as
 * with huge rates, all of it is done in doubles.
 */
final class Gradients {
  /** The candidates in one float sum. A power of two. */
  static final int SPAN = 64;

  /** The kernel sums four rows in the time of one, and so many fit the scratch at any width. */
  private static final int ROWS_AT_ONCE = Scratch.TILE / NormalStream.BLOCK;

  // The most that a rate times the sum of |u| may be for floats. The defaults stay below.
  private static final double MAX_MEAN_GAIN = 2.5;
  private static final double MAX_SIGMA_GAIN = 1.5;

  // Between these, sums of |u| keep far from both ends of the floats' range.
  private static final double MIN_WEIGHT = 1e-15;
  private static final double MAX_WEIGHT = 1e15;

  /** A smaller utility counts for nothing beside the others, and makes slow subnormal floats. */
  private static final double NEGLIGIBLE = 1e-28;

  private final double meanRate;
  private final double sigmaRate;
  private final float[] rounded;
  private double[] utilities = {};
  private double sum;
  private boolean floatsSuffice;

  /** Takes the size of the population, and the rates that the gradients will be multiplied by. */
  Gradients(int size, double meanRate, double sigmaRate) {
    this.meanRate = meanRate;
    this.sigmaRate = sigmaRate;
    this.rounded = new float[size];
  }

  /** Begins a generation, with its utilities by candidate. */
  void weigh(double[] byCandidate) {
    utilities = byCandidate;
    double total = 0;
    double weight = 0;
    for (int k = 0; k < rounded.length; k++) {
      total += utilities[k];
      weight += Math.abs(utilities[k]);
      rounded[k] = Math.abs(utilities[k]) < NEGLIGIBLE ? 0 : (float) utilities[k];
    }
    sum = total;
    floatsSuffice =
        weight >= MIN_WEIGHT
            && weight <= MAX_WEIGHT
            && weight * meanRate <= MAX_MEAN_GAIN
            && weight * sigmaRate <= MAX_SIGMA_GAIN;
  }

  /**
   * Adds the rows of some candidates, which come in order and lie within one span. After the last
   * candidate, the scratch holds the gradients.
   */
  void add(Kernel kernel, float[] s, int sAt, int width, int first, int rows, Scratch sums) {
    if (first == 0) {
      kernel.clearSums(width, -sum, sums);
    }
    if (!floatsSuffice) {
      for (int k = 0; k < rows; k++) {
        addInDoubles(utilities[first + k], s, sAt + k * width, width, sums);
      }
      return;
    }
    if (first > 0 && first % SPAN == 0) {
      Arrays.fill(sums.firstMoments, 0, width, 0);
      Arrays.fill(sums.secondMoments, 0, width, 0);
    }
    kernel.accumulate(s, sAt, width, rows, rounded, first, sums);
    int end = first + rows;
    if (end % SPAN == 0 || end == rounded.length) {
      kernel.carry(width, sums);
    }
  }

  /** Returns a scratch that holds the gradients of one block of given rows. */
  Scratch sum(GivenRows given, int from, int width) {
    Scratch scratch = Scratch.get();
    for (int k = 0; k < rounded.length; k += ROWS_AT_ONCE) {
      int rows = Math.min(ROWS_AT_ONCE, rounded.length - k);
      for (int j = 0; j < rows; j++) {
        given.normals(k + j, from, width, scratch.floats);
        System.arraycopy(scratch.floats, 0, scratch.tile, j * width, width);
      }
      add(given.kernel(), scratch.tile, 0, width, k, rows, scratch);
    }
    return scratch;
  }

  private static void addInDoubles(double u, float[] s, int sAt, int width, Scratch sums) {
    for (int i = 0; i < width; i++) {
      double si = s[sAt + i];
      sums.gMean[i] += u * si;
      sums.gSigma[i] += u * si * si;
    }
  }
}
