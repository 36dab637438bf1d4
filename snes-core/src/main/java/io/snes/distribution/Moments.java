package io.snes.distribution;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import io.snes.space.Cells;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;

/**
 * The mean and each coordinate's standard deviation, for samples before their map to points. Only a
 * {@link Distribution} and its update rule may change them. Methods that take {@code from} and
 * {@code width} work on one whole block of coordinates.
 */
@SuppressWarnings("ArrayRecordComponent") // Moments are never compared.
public record Moments(double[] mean, double[] sigma, Space space) {
  /** Stands for the path of a rule that has none. */
  private static final double[] NO_PATH = {};

  /** Works on one block of coordinates. */
  @FunctionalInterface
  public interface BlockTask {
    void run(int from, int width);
  }

  public int dimension() {
    return mean.length;
  }

  public void forEachBlock(BlockTask task) {
    for (int from = 0; from < mean.length; from += BLOCK) {
      task.run(from, Math.min(BLOCK, mean.length - from));
    }
  }

  /** Maps a sample to its point in place, and returns it. */
  double[] toPoint(double[] sample) {
    for (int i = 0; !space.isIdentity() && i < sample.length; i++) {
      sample[i] = space.toPoint(i, sample[i]);
    }
    return sample;
  }

  /**
   * Moves the mean to a sample, and says whether it got there. The step is shortened to the length
   * of a long draw, as in Hansen, "Injecting External Solutions Into CMA-ES" (2011).
   */
  boolean moveTowards(double[] sample) {
    int d = dimension();
    double squares = 0;
    for (int i = 0; i < d; i++) {
      double step = (sample[i] - mean[i]) / sigma[i];
      squares += step * step;
    }
    double share = Math.min(1, (Math.sqrt(d) + 2.0 * d / (d + 2)) / Math.sqrt(squares));
    Arrays.setAll(mean, i -> share * sample[i] + (1 - share) * mean[i]);
    confine();
    return share == 1;
  }

  /** Sets each sigma to the standard deviation of some samples, unless they all agree there. */
  void takeSpreadOf(double[][] samples) {
    for (int i = 0; i < sigma.length; i++) {
      double sum = 0;
      double squares = 0;
      for (double[] sample : samples) {
        double offset = sample[i] - samples[0][i];
        sum += offset;
        squares += offset * offset;
      }
      double deviation = Math.sqrt((squares - sum * sum / samples.length) / samples.length);
      sigma[i] = deviation > 0 ? deviation : sigma[i];
    }
  }

  /** Ends the update of a block: steadies its integers, and keeps it near its bounds. */
  public void finishUpdate(int from, int width) {
    finishUpdate(from, width, NO_PATH);
  }

  /**
   * Ends the update of a block, and clears the path wherever the mean is held back: a step that was
   * not taken is no reason to take longer ones.
   */
  public void finishUpdate(int from, int width, double[] path) {
    Cells cells = space.cells();
    if (cells != null) {
      for (int place = cells.begin(from), end = cells.end(from); place < end; place++) {
        int i = cells.coordinate(place);
        mean[i] = cells.recentredMean(i, mean[i], sigma[i]);
      }
    }
    confine(from, width, path);
  }

  /** Confines every block, after the mean or sigma was set. A second call changes nothing. */
  void confine() {
    forEachBlock((from, width) -> confine(from, width, NO_PATH));
  }

  private void confine(int from, int width, double[] path) {
    Cells cells = space.cells();
    if (cells != null) {
      keepIntegersMoving(cells, from, path);
    }
    Box bounds = space.sampleBounds();
    if (bounds != null) {
      keepNear(bounds, from, from + width, path);
      space.noteReach(from, width, mean, sigma);
    }
  }

  private void keepIntegersMoving(Cells cells, int from, double[] path) {
    for (int place = cells.begin(from), end = cells.end(from); place < end; place++) {
      int i = cells.coordinate(place);
      sigma[i] = cells.allowedSigma(place, mean[i], sigma[i]);
      double allowed = cells.allowedMean(place, mean[i], sigma[i]);
      if (allowed != mean[i]) {
        mean[i] = allowed;
        if (path.length > 0) {
          path[i] = 0;
        }
      }
    }
  }

  /**
   * Keeps the mean between the vertices of the fold, and sigma within half the box. Samples then
   * seldom reach past the mirror image of the box, where the fold is flat.
   */
  private void keepNear(Box box, int from, int to, double[] path) {
    double[] lower = box.lower;
    double[] upper = box.upper;
    double[] margin = box.margin;
    for (int i = from; i < to && path.length > 0; i++) {
      if (mean[i] < lower[i] - margin[i] || mean[i] > upper[i] + margin[i]) {
        path[i] = 0;
      }
    }
    // The JIT vectorises these two, as they are short and have no branch.
    for (int i = from; i < to; i++) {
      mean[i] = Math.min(Math.max(mean[i], lower[i] - margin[i]), upper[i] + margin[i]);
    }
    for (int i = from; i < to; i++) {
      sigma[i] = Math.min(sigma[i], Math.max((upper[i] - lower[i]) / 2, Kernel.MIN_SIGMA));
    }
  }

  /** Writes what another JVM needs to form candidates around this mean. */
  public void write(Output out) throws IOException {
    out.reals(mean);
    out.reals(sigma);
    space.write(out);
  }

  public static Moments read(Input in) throws IOException {
    double[] mean = in.reals("mean");
    return new Moments(mean, in.reals("sigma", mean.length), Space.read(in, mean.length));
  }
}
