package io.snes.ranking;

import io.snes.distribution.Selection;
import java.util.Arrays;

/** Turns a generation's costs into utilities. Ties share the mean of theirs, and NaN ranks last. */
public final class Ranking implements Selection {

  /** Up to this size, comparing all pairs beats a sort, whose branches cannot be predicted. */
  private static final int MAX_PAIRWISE = 48;

  /** By candidate. */
  private final double[] utilities;

  private final double[] byRank;

  /** Integers in the order of the costs; they compare without branches. */
  private final long[] keys;

  private final long[] sortedKeys;

  /** By candidate: how many others are better. */
  private final int[] ranks;

  // By rank: how many candidates have it, and the cost and utility of each.
  private final int[] ties;
  private final double[] costByRank;
  private final double[] shared;

  private int worstRank;

  /** Takes the utilities, best rank first. */
  public Ranking(double[] byRank) {
    int size = byRank.length;
    this.byRank = byRank;
    this.utilities = new double[size];
    this.keys = new long[size];
    this.sortedKeys = new long[size];
    this.ranks = new int[size];
    this.ties = new int[size];
    this.costByRank = new double[size];
    this.shared = new double[size];
  }

  public int size() {
    return byRank.length;
  }

  /** Returns the utilities, best rank first, to be read only. */
  public double[] utilitiesByRank() {
    return byRank;
  }

  /** Ranks by cost, the lowest first. */
  public void rank(double[] costs) {
    rankByValue(costs);
    assignUtilities(costs);
  }

  /** Ranks by tier, the lowest first, and within each tier by merit, the lowest first. */
  public void rank(int[] tiers, double[] merits) {
    rankByValue(merits);
    boolean oneTier = true;
    for (int k = 0; k < keys.length; k++) {
      oneTier &= tiers[k] == tiers[0];
      keys[k] = (long) tiers[k] * keys.length + ranks[k];
    }
    if (!oneTier) {
      rankByKey();
    }
    assignUtilities(merits);
  }

  private void rankByValue(double[] values) {
    for (int k = 0; k < keys.length; k++) {
      long bits = Double.doubleToLongBits(values[k]); // Every NaN becomes the one above infinity.
      keys[k] = bits ^ (bits >> 63 >>> 1);
      ties[k] = 0;
    }
    rankByKey();
  }

  private void rankByKey() {
    if (keys.length <= MAX_PAIRWISE) {
      rankPairwise();
    } else {
      rankBySorting();
    }
  }

  private void assignUtilities(double[] costs) {
    int mostTies = 0;
    worstRank = 0;
    for (int k = 0; k < keys.length; k++) {
      int rank = ranks[k];
      mostTies = Math.max(mostTies, ++ties[rank]);
      worstRank = Math.max(worstRank, rank);
      costByRank[rank] = costs[k];
      utilities[k] = byRank[rank];
    }
    if (mostTies > 1) {
      shareUtilities();
    }
  }

  private void shareUtilities() {
    for (int rank = 0; rank < size(); rank += ties[rank]) {
      shared[rank] = meanUtility(rank, ties[rank]);
    }
    for (int k = 0; k < size(); k++) {
      utilities[k] = shared[ranks[k]];
    }
  }

  /** Takes two candidates per pass, since starting so short a loop costs as much as running it. */
  private void rankPairwise() {
    for (int k = 0; k < keys.length; k += 2) {
      int next = Math.min(k + 1, keys.length - 1);
      long key = keys[k];
      long nextKey = keys[next];
      int better = 0;
      int betterThanNext = 0;
      for (long other : keys) {
        better += other < key ? 1 : 0;
        betterThanNext += other < nextKey ? 1 : 0;
      }
      ranks[k] = better;
      ranks[next] = betterThanNext;
    }
  }

  private void rankBySorting() {
    System.arraycopy(keys, 0, sortedKeys, 0, keys.length);
    Arrays.sort(sortedKeys);
    // Binary searches for the first of equal keys. They go in step, so that none waits for a load.
    Arrays.fill(ranks, 0);
    for (int span = keys.length; span > 1; span -= span / 2) {
      int half = span / 2;
      for (int k = 0; k < keys.length; k++) {
        ranks[k] += sortedKeys[ranks[k] + half - 1] < keys[k] ? half : 0;
      }
    }
  }

  private double meanUtility(int firstRank, int count) {
    if (count == 1) {
      return byRank[firstRank];
    }
    double sum = 0;
    for (int rank = firstRank; rank < firstRank + count; rank++) {
      sum += byRank[rank];
    }
    return sum / count;
  }

  public double bestCost() {
    return costByRank[0];
  }

  /** Returns the lowest cost above the best, or infinity if there is none. */
  public double nextCost() {
    double next = isFlat() ? Double.NaN : costByRank[ties[0]];
    return Double.isNaN(next) ? Double.POSITIVE_INFINITY : next;
  }

  public double worstCost() {
    return costByRank[worstRank];
  }

  /** Says whether all candidates tie, so that there is nothing to learn from them. */
  public boolean isFlat() {
    return ties[0] == size();
  }

  @Override
  public double[] utilities() {
    return utilities;
  }

  @Override
  public int rankOf(int k) {
    return ranks[k];
  }

  @Override
  public double valueOf(int k) {
    return costByRank[ranks[k]];
  }

  @Override
  public int tiesAt(int rank) {
    return ties[rank];
  }

  /** Returns the cost of the middle rank, or of the better of the two. */
  public double medianCost() {
    int rank = (size() - 1) / 2;
    while (ties[rank] == 0) {
      rank--;
    }
    return costByRank[rank];
  }
}
