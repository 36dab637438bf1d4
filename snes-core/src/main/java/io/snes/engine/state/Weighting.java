package io.snes.engine.state;

import io.snes.Utilities;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Curves;
import io.snes.input.Checks;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user's choice of utilities and learning rates. Whatever is left out is the mode's own.
 *
 * @param meanRate NaN for the mode's own
 * @param sigmaRate NaN for the mode's own
 * @param curve null for the mode's own
 * @param byRank the user's own utilities, which overrule the curve; empty for none
 */
@SuppressWarnings("ArrayRecordComponent") // Weightings are never compared.
public record Weighting(
    double meanRate, double sigmaRate, @Nullable Utilities curve, double[] byRank) {

  /** Keeps the weighted sums finite at any population size. */
  private static final double MAX_UTILITY = 1e100;

  /** In the order of their numbers in a checkpoint, which begin at 1. */
  private static final List<Utilities> CURVES = List.of(Utilities.CENTRED, Utilities.NON_NEGATIVE);

  /** Returns utilities that can be used, or refuses them. */
  public static double[] checkUtilities(double[] byRank) {
    Checks.atLeast(2, "utilities.length", byRank.length);
    Checks.each("utilities", byRank, u -> Math.abs(u) <= MAX_UTILITY, "within +-1e100");
    for (int r = 1; r < byRank.length; r++) {
      if (byRank[r] > byRank[r - 1]) {
        throw Checks.refusal(
            "utilities[" + r + "]", byRank[r], "at most the better rank's " + byRank[r - 1]);
      }
    }
    double last = byRank[byRank.length - 1];
    Checks.require(byRank[0] > last, "utilities[0]", byRank[0], "above the last utility");
    return byRank;
  }

  /** Returns the least size from this one on that the utilities can be spread over. */
  long roundUp(long size) {
    int ranks = Math.max(1, byRank.length);
    return (size + ranks - 1) / ranks * ranks;
  }

  /** Returns the utilities of a population, best rank first; null for the mode's own. */
  double @Nullable [] utilities(int size) {
    if (byRank.length == 0) {
      return curve == null
          ? null
          : curve == Utilities.CENTRED ? Curves.centred(size) : Curves.nonNegative(size);
    }
    // In a population that has grown, each of the user's ranks is shared by several candidates.
    int share = size / byRank.length;
    double[] stretched = new double[size];
    Arrays.setAll(stretched, r -> byRank[r / share] / share);
    return stretched;
  }

  void write(Output out) throws IOException {
    out.real(meanRate);
    out.real(sigmaRate);
    out.integer(curve == null ? 0 : 1 + CURVES.indexOf(curve));
    out.reals(byRank);
  }

  static Weighting read(Input in) throws IOException {
    double meanRate = readRate(in, "meanLearningRate");
    double sigmaRate = readRate(in, "sigmaLearningRate");
    int curve = (int) in.upTo(CURVES.size(), "utility curve");
    double[] byRank = in.reals("utilities");
    return new Weighting(
        meanRate,
        sigmaRate,
        curve == 0 ? null : CURVES.get(curve - 1),
        byRank.length == 0 ? byRank : checkUtilities(byRank));
  }

  private static double readRate(Input in, String name) throws IOException {
    double rate = in.real();
    return Double.isNaN(rate) ? rate : Checks.notNegative(name, rate);
  }
}
