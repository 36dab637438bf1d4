package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Notices when the {@link Lagrangian} goes in circles, as it can where constraints are far from
 * linear or integers jump. It then calls for a spell in which feasible candidates rank first, which
 * is slower but sure.
 */
final class Watchdog {
  /** The share of the way to a generation's range of costs that the smoothed one goes. */
  private static final double RANGE_RATE = 0.2;

  /** A range of costs below this share of the narrowest so far is progress. */
  private static final double NARROWING = 0.7;

  /** If all neighbours' costs differ by this many times that range, the search was widened. */
  private static final double WIDENING = 1000;

  /** In generations; narrowing takes a number that grows with the dimension. */
  private final long patience;

  private double lowestFeasible = Double.POSITIVE_INFINITY;
  private double range;
  private double narrowest = Double.POSITIVE_INFINITY;
  private long sinceProgress;
  private long spellLeft;

  /** The length of the next spell. Each is twice the last, and the first twice the patience. */
  private long spell;

  Watchdog(int dimension) {
    this.patience = 20 + 5L * dimension;
    this.spell = 2 * patience;
  }

  /** Takes note of a generation's first n candidates, and says whether it falls in a spell. */
  boolean observe(double[] costs, Evaluation[] rows, int n) {
    if (wasWidened(costs, n)) {
      lowestFeasible = Double.POSITIVE_INFINITY;
      narrowest = Double.POSITIVE_INFINITY;
      range = 0;
      spellLeft = 0;
      spell = 2 * patience;
    }
    double lowest = costs[0];
    double highest = costs[0];
    double feasible = lowestFeasible;
    for (int k = 0; k < n; k++) {
      lowest = Math.min(lowest, costs[k]);
      highest = Math.max(highest, costs[k]);
      feasible = Math.min(feasible, costs[k] + rows[k].barrier());
    }
    sinceProgress = feasible < lowestFeasible ? 0 : sinceProgress + 1;
    lowestFeasible = feasible;
    range += (range == 0 ? 1 : RANGE_RATE) * (highest - lowest - range);
    if (range < NARROWING * narrowest || spellLeft == 1) {
      narrowest = range;
      sinceProgress = 0;
    }
    if (spellLeft > 0) {
      spellLeft--;
    } else if (sinceProgress > patience && !isSeekingBand(rows[0])) {
      spellLeft = spell;
      spell *= 2;
    }
    return spellLeft > 0;
  }

  /** The check of an ending widens a search, which then has to beat its old records no more. */
  private boolean wasWidened(double[] costs, int n) {
    for (int k = 1; k < n; k++) {
      if (Math.abs(costs[k] - costs[k - 1]) <= WIDENING * narrowest) {
        return false;
      }
    }
    return true;
  }

  /** A spell would collapse the search onto the nearest point of an equality's narrow band. */
  private boolean isSeekingBand(Evaluation row) {
    return lowestFeasible == Double.POSITIVE_INFINITY && row.hasEquality();
  }

  void write(Output out) throws IOException {
    out.real(lowestFeasible);
    out.real(range);
    out.real(narrowest);
    out.integer(sinceProgress);
    out.integer(spellLeft);
    out.integer(spell);
  }

  void read(Input in) throws IOException {
    lowestFeasible = in.real();
    range = in.real();
    narrowest = in.real();
    sinceProgress = in.count("sinceProgress");
    spellLeft = in.count("spellLeft");
    spell = in.count("spell");
  }
}
