package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.space.Domain;
import io.snes.stopping.criteria.History;
import io.snes.stopping.probes.Anchor;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The last step of a check: the search is widened around the anchor, and goes on. At a minimum it
 * comes back. On a ridge, where no single step gains, it ends a little up or down the ridge.
 */
public final class ReturnTest {
  /** How an attempt has gone so far. */
  enum Outcome {
    UNDECIDED,
    /** It came back to the anchor, or to its cost. */
    RETURNED,
    /** It came back, but saw a better place on its way. */
    SAW_BETTER,
    ENDED_LOWER,
    ENDED_HIGHER
  }

  /**
   * How far each attempt widens. The last stays within a small basin, which the others may have
   * left.
   */
  private static final double[] WIDENING = {Lengths.WIDE, Lengths.WIDE, Lengths.WIDE / 2};

  /**
   * The search has come back once it is within this fraction of its widened sigma from the anchor.
   * One that ends at a random place on a ridge is so near about once in 1000 times.
   */
  private static final double BACK = 1e-3;

  /**
   * Two costs count as the same within this many gaps, the least differences seen between costs.
   */
  private static final double SLACK = 64;

  private final Lengths lengths;
  private final Anchor anchor;

  /** The gaps between costs, and the sigmas, when the check began. */
  private final double resolution;

  private final double[] narrow;

  /**
   * The variables that make no difference to the cost, in ascending order. They need not come back,
   * and stay narrow so as not to wander off.
   */
  private final int[] levelVariables;

  private int attempt;
  private double[] wide;

  /** The lowest cost of this attempt's first generation that has one. */
  private double firstCost = Double.POSITIVE_INFINITY;

  /** Once narrow, an attempt has as many generations to reach the anchor as narrowing took. */
  private long timeLeft;

  ReturnTest(
      Lengths lengths, Anchor anchor, double resolution, double[] narrow, int[] levelVariables) {
    this.lengths = lengths;
    this.anchor = anchor;
    this.resolution = resolution;
    this.narrow = narrow;
    this.levelVariables = levelVariables;
    this.wide = narrow;
  }

  Anchor anchor() {
    return anchor;
  }

  /** Returns the sigmas from before the check. */
  public double[] narrowSigma() {
    return narrow;
  }

  /** Begins another attempt, and returns its sigmas. */
  double[] nextAttempt() {
    double share = WIDENING[attempt++];
    wide =
        lengths.each(
            i ->
                isLevel(i)
                    ? BACK * lengths.initialSigma(i)
                    : lengths.widened(i, anchor.point(), narrow[i], share));
    firstCost = Double.POSITIVE_INFINITY;
    timeLeft = 1;
    return wide;
  }

  boolean isLastAttempt() {
    return attempt == WIDENING.length;
  }

  /**
   * Judges the attempt after each of its generations.
   *
   * @param history the attempt's own
   * @param ended whether a stop rule has fired
   */
  Outcome observe(History history, double[] bestPoint, boolean ended) {
    double lowest = history.lowest();
    firstCost = firstCost < Double.POSITIVE_INFINITY ? firstCost : lowest;
    double rise = firstCost < Double.POSITIVE_INFINITY ? Math.max(0, firstCost - anchor.cost()) : 0;
    // Rounding in the objective blurs a cost by some gaps. A gain is measured by the finer gaps.
    double gap =
        history.resolution() < resolution && lowest < anchor.cost()
            ? history.resolution()
            : resolution;
    double blur = gap > 0 ? Math.min(SLACK * gap, BACK * rise) : 0;
    double margin = Math.max(anchor.margin(), blur);
    // Any gain counts that came with other integers, since their neighbours have not been tried.
    boolean lower =
        lowest < anchor.cost() - margin
            || (anchor.isBeatenBy(lowest) && hasOtherIntegers(bestPoint));
    // A search that has long been narrow may be crawling down a ridge, and passing the anchor by.
    boolean isNarrow = hasNarrowedAgain();
    timeLeft += isNarrow ? -1 : 1;
    if (isNarrow && (timeLeft >= 0 || ended) && isNearAnchor(lengths.distribution()::mean)) {
      return lower && !isNearAnchor(i -> lengths.sampleOf(i, bestPoint))
          ? Outcome.SAW_BETTER
          : Outcome.RETURNED;
    }
    if (!ended) {
      return Outcome.UNDECIDED;
    }
    // The same cost in another place means a whole line of minima. But the last attempt is too
    // narrow for a gentle ridge to show in the cost.
    // At a cost of zero the margin is zero too, so the last digit of the rise is allowed as well.
    boolean same = lowest <= anchor.cost() + margin + Math.ulp(rise) && !isLastAttempt();
    return lower ? Outcome.ENDED_LOWER : same ? Outcome.RETURNED : Outcome.ENDED_HIGHER;
  }

  private boolean hasOtherIntegers(double[] point) {
    return lengths
        .where(lengths::isInteger)
        .anyMatch(i -> point[i] != anchor.point()[i] && !isLevel(i));
  }

  private boolean hasNarrowedAgain() {
    for (int i = 0; i < wide.length; i++) {
      if (lengths.looseSigma(i) > Math.max(BACK * wide[i], narrow[i]) && !isLevel(i)) {
        return false;
      }
    }
    return true;
  }

  private boolean isNearAnchor(IntToDoubleFunction sample) {
    return IntStream.range(0, wide.length)
        .allMatch(i -> isLevel(i) || isNear(i, sample.applyAsDouble(i)));
  }

  private boolean isNear(int i, double sample) {
    return lengths.isInteger(i)
        ? lengths.space().toPoint(i, sample) == anchor.point()[i]
        : Math.abs(sample - lengths.sampleOf(i, anchor.point())) <= BACK * wide[i];
  }

  private boolean isLevel(int i) {
    return Arrays.binarySearch(levelVariables, i) >= 0;
  }

  public void write(Output out) throws IOException {
    anchor.write(out);
    out.real(resolution);
    out.reals(narrow);
    out.integers(levelVariables);
    out.integer(attempt);
    out.reals(wide);
    out.real(firstCost);
    out.integer(timeLeft);
  }

  public static ReturnTest read(Input in, Lengths lengths) throws IOException {
    int d = lengths.dimension();
    ReturnTest test =
        new ReturnTest(
            lengths,
            Anchor.read(in, d),
            in.real(),
            Domain.checkSigma(in.reals("narrow sigma"), d),
            in.integers("level variables"));
    test.attempt = (int) in.upTo(WIDENING.length, "attempt");
    test.wide = in.reals("wide sigma", d);
    test.firstCost = in.real();
    test.timeLeft = in.integer();
    return test;
  }
}
