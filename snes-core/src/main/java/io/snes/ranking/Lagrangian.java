package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An augmented Lagrangian that takes all its scales from the generation itself.
 *
 * <p>A candidate's merit is its cost plus a {@link PenaltyTerm} for each constraint. Near a
 * constrained optimum that is a smooth bowl, whereas ranking feasible points first makes a sharp
 * ridge. The weight of the terms is set so that a constraint curves the bowl about as much as any
 * other direction does. The multipliers come from a regression over the candidates, so no extra
 * point is evaluated.
 */
final class Lagrangian {
  /** Products of values up to this size, and sums of those, do not overflow. */
  static final double LARGEST = StrictMath.cbrt(Double.MAX_VALUE);

  /** The usual weight of a term is this many times the spread, divided by the dimension. */
  private static final double STIFFNESS = 6.25;

  /** The share of the measured slope that a multiplier cancels in one generation. */
  private static final double SLOPE_RATE = 0.5;

  /** The share of the way to a generation's spread that the smoothed one goes. */
  private static final double SPREAD_RATE = 0.6;

  /** The least spread, as a share of the costs'. Below it, rounding would decide the ranks. */
  private static final double MIN_SPREAD = 1e-6;

  // If a population sits on m limits, only one candidate in 2^m is feasible. So while none meets
  // all inequalities, the limits are drawn in: at this rate, by up to so many standard deviations.
  private static final double MARGIN_RATE = 0.005;
  private static final double MAX_MARGIN = 3;

  private final int dimension;
  private final List<PenaltyTerm> terms = new ArrayList<>();

  /** The standard deviation of {@link #linear} in recent generations; 0 until costs have varied. */
  private double spread;

  private double margin;

  /** By candidate: the cost plus the linear part of each term. */
  private final Column linear = new Column();

  private double[] penalties = {};

  Lagrangian(int dimension) {
    this.dimension = dimension;
  }

  /** Says whether a value can enter statistics. NaN cannot, nor can a stand-in for infinity. */
  static boolean canMeasure(double value) {
    return Math.abs(value) < LARGEST;
  }

  /**
   * Learns from the first n candidates, which are the usual ones of a generation, and returns what
   * to add to the cost of each. The next call overwrites the array.
   */
  double[] penalties(Evaluation[] candidates, int n, Generation generation) {
    makeRoom(candidates[0].count(), n);
    measure(candidates, n);
    margin += MARGIN_RATE * ((anyMeetsInequalities(candidates, n) ? 0 : MAX_MARGIN) - margin);

    double weight = STIFFNESS / dimension * scale();
    double drawnIn = Math.max(margin, generation.margin());
    Arrays.fill(penalties, 0);
    for (PenaltyTerm term : terms) {
      term.addTo(penalties, weight, drawnIn);
    }

    int winner = findWinner(candidates, n);
    // Noise in a constraint would bias the measured slope towards 0.
    double slopeRate = generation.isNoisy() ? 0 : slopeRate(n);
    for (PenaltyTerm term : terms) {
      term.adaptWeight(winner, drawnIn);
      term.adaptMultiplier(linear, slopeRate, weight, drawnIn);
    }
    return penalties;
  }

  private int findWinner(Evaluation[] candidates, int n) {
    int winner = 0;
    for (int k = 1; k < n; k++) {
      if (candidates[k].cost() - candidates[winner].cost() < penalties[winner] - penalties[k]) {
        winner = k;
      }
    }
    return winner;
  }

  /** More multipliers than candidates could cancel any pattern, so they learn more slowly. */
  private double slopeRate(int n) {
    int active = 0;
    for (PenaltyTerm term : terms) {
      active += term.isActive() ? 1 : 0;
    }
    return SLOPE_RATE * n / Math.max(n, active);
  }

  /** Returns the spread, or 1 while there is none. */
  private double scale() {
    return spread == 0 ? 1 : spread;
  }

  private void makeRoom(int constraints, int n) {
    if (terms.size() > constraints) { // The objective has changed.
      terms.clear();
    }
    while (terms.size() < constraints) {
      terms.add(new PenaltyTerm());
    }
    if (penalties.length < n) {
      penalties = new double[n];
    }
  }

  private void measure(Evaluation[] candidates, int n) {
    linear.resize(n);
    for (int k = 0; k < n; k++) {
      linear.set(k, candidates[k].cost());
    }
    linear.centre();
    double costSpread = linear.deviation();
    for (int j = 0; j < terms.size(); j++) {
      terms.get(j).measure(candidates, n, j, costSpread > 0 ? costSpread : scale());
      terms.get(j).addLinearPart(linear);
    }
    // Where the cost is flat, any spread gives the same ranking, so the last one stays.
    if (costSpread > 0) {
      double now = Math.max(linear.deviation(), MIN_SPREAD * costSpread);
      spread = spread == 0 ? now : spread + SPREAD_RATE * (now - spread);
    }
  }

  private static boolean anyMeetsInequalities(Evaluation[] candidates, int n) {
    for (int k = 0; k < n; k++) {
      if (candidates[k].meetsInequalities()) {
        return true;
      }
    }
    return false;
  }

  void write(Output out) throws IOException {
    out.real(spread);
    out.real(margin);
    out.integer(terms.size());
    for (PenaltyTerm term : terms) {
      term.write(out);
    }
  }

  void read(Input in) throws IOException {
    spread = in.real();
    margin = in.real();
    for (int left = in.length("penalty terms"); left > 0; left--) {
      terms.add(PenaltyTerm.read(in));
    }
  }
}
