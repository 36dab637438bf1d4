package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.space.Domain;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The second half of a check: the search is widened around the anchor, and goes on. At a minimum it
 * comes back. On a ridge, where no single step gains, it ends a little up or down the ridge.
 */
public final class ReturnTest {
  /** The first attempts go most of the way back to the initial sigma. */
  static final double WIDE = 0.75;

  /** The last stays within a small basin, which the others may have left. */
  private static final double CLOSE = 0.375;

  private static final int ATTEMPTS = 3;

  /** It is back at this fraction of its width, which a walk along a ridge hits once in 1000. */
  private static final double BACK = 1e-3;

  /** A search ends within this many sigmas of its best point, and this many gaps of its value. */
  private static final double SLACK = 64;

  private final Lengths lengths;
  private final double[] anchor;
  private final double anchorCost;
  private final double resolution;

  /** The sigmas when the check began. */
  private final double[] narrow;

  private double[] wide;
  private int attempt;

  // The lowest costs of this attempt: in its first generation that has one, and in all.
  private double first = Double.NaN;
  private double lowest = Double.NaN;

  ReturnTest(Lengths lengths, double[] anchor, double anchorCost, double resolution) {
    this(lengths, anchor, anchorCost, resolution, lengths.distribution().sigmas());
  }

  private ReturnTest(
      Lengths lengths, double[] anchor, double anchorCost, double resolution, double[] narrow) {
    this.lengths = lengths;
    this.anchor = anchor;
    this.anchorCost = anchorCost;
    this.resolution = resolution;
    this.narrow = narrow;
    this.wide = narrow;
  }

  /** Begins another attempt, and returns its sigmas. */
  double[] nextAttempt() {
    attempt++;
    first = Double.NaN;
    lowest = Double.NaN;
    double[] sigma = lengths.widenedAround(anchor, i -> narrow[i], isLast() ? CLOSE : WIDE);
    Arrays.setAll(sigma, i -> isLast() && lengths.isInteger(i) ? narrow[i] : sigma[i]);
    return sigma;
  }

  /** Takes note of how wide the attempt begins, which bounds and limits may have cut down. */
  public void noteWidth() {
    wide = lengths.distribution().sigmas();
  }

  /** Returns the sigmas from before the check, to be read only. */
  public double[] narrowSigma() {
    return narrow;
  }

  /** Takes a generation's costs; NaN for a candidate that broke a constraint. */
  public void observe(double[] costs) {
    for (double cost : costs) {
      lowest = lowest <= cost || Double.isNaN(cost) ? lowest : cost;
    }
    first = Double.isNaN(first) ? lowest : first;
  }

  boolean isLast() {
    return attempt == ATTEMPTS;
  }

  /** Says whether the search has closed in on the anchor again. */
  public boolean isBack() {
    for (int i = 0; i < anchor.length; i++) {
      if (lengths.looseSigma(i) > Math.max(BACK * wide[i], narrow[i])
          || !isNear(i, lengths.distribution().mean(i))) {
        return false;
      }
    }
    return true;
  }

  boolean isNearAnchor(double[] point) {
    return IntStream.range(0, anchor.length).allMatch(i -> isNear(i, lengths.sampleOf(i, point)));
  }

  private boolean isNear(int i, double sample) {
    return lengths.isInteger(i)
        ? lengths.space().toPoint(i, sample) == anchor[i]
        : Math.abs(sample - lengths.sampleOf(i, anchor))
            <= Math.max(BACK * wide[i], Math.min(SLACK * narrow[i], wide[i]));
  }

  /**
   * Compares the value that an attempt ended on with the anchor's. They are equal, though the
   * places differ, if a coordinate does not matter or the minimum is a whole line.
   *
   * @return below zero for a gain, and above zero for a loss
   */
  int compareValue(StopSettings rules) {
    double blur = Math.min(SLACK * resolution, BACK * (first - anchorCost));
    double margin = Math.max(Lengths.margin(anchorCost, rules), blur > 0 ? blur : 0);
    if (lowest < anchorCost - margin) {
      return -1;
    }
    // The last attempt is too narrow for a gentle ridge to show in the value.
    return lowest <= anchorCost + margin && !isLast() ? 0 : 1;
  }

  double[] anchor() {
    return anchor;
  }

  public void write(Output out) throws IOException {
    out.reals(anchor);
    out.real(anchorCost);
    out.real(resolution);
    out.reals(narrow);
    out.reals(wide);
    out.integer(attempt);
    out.real(first);
    out.real(lowest);
  }

  static ReturnTest read(Input in, Lengths lengths) throws IOException {
    int d = lengths.dimension();
    ReturnTest homing =
        new ReturnTest(
            lengths,
            in.finiteReals("anchor", d),
            in.real(),
            in.real(),
            Domain.checkSigma(in.reals("narrow sigma"), d));
    homing.wide = in.reals("wide sigma", d);
    homing.attempt = (int) in.upTo(ATTEMPTS, "attempt");
    homing.first = in.real();
    homing.lowest = in.real();
    return homing;
  }
}
