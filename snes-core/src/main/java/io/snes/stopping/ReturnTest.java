package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.space.Domain;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The second half of a check: the search is widened around the anchor, and goes on. At a minimum it
 * comes back. On a ridge, where no single step gains, it ends a little up or down the ridge.
 */
final class ReturnTest {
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

  /** Widens the search for another attempt, with a new rule: a learned shape may be the fault. */
  void setOut(Mode mode) {
    Distribution distribution = lengths.distribution();
    attempt++;
    narrowAround(anchor);
    distribution.use(mode);
    distribution.setSigma(
        i ->
            isLast() && lengths.isInteger(i)
                ? narrow[i]
                : lengths.widened(i, anchor, isLast() ? CLOSE : WIDE));
    wide = distribution.sigmas();
    first = Double.NaN;
    lowest = Double.NaN;
  }

  /** Puts the distribution on a point, as narrow as it was before the check. */
  void narrowAround(double[] point) {
    lengths.distribution().moveTo(point, i -> narrow[i]);
  }

  void observe(double[] costs) {
    for (double cost : costs) {
      lowest = lowest <= cost || Double.isNaN(cost) ? lowest : cost;
    }
    first = Double.isNaN(first) ? lowest : first;
  }

  boolean isLast() {
    return attempt == ATTEMPTS;
  }

  /** Says whether the search has closed in on the anchor again. */
  boolean isBack() {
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

  void write(Output out) throws IOException {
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
