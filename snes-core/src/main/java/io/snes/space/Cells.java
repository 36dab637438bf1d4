package io.snes.space;

import io.snes.kernel.Box;
import io.snes.kernel.Elementary;

/**
 * Keeps whole numbers moving. All samples within a <em>cell</em> round to the same number, so a
 * sigma that shrank far below the cell's width would freeze its coordinate, right or wrong. As in
 * CMA-ES with margin, each keeps a least chance of leaving its cell: sigma has a floor, and the
 * mean goes only so far past a bound.
 */
public final class Cells {
  /** Per whole number. */
  static final int BYTES = 2 * Double.BYTES;

  /** A sigma within this multiple of its floor has settled. */
  private static final double SETTLED = 1.5;

  /** A held integer has this share of its floor as sigma, so that no sample leaves its cell. */
  private static final double HELD = 0.25;

  /** The share of the way to the middle of its cell that a settled mean goes in a generation. */
  private static final double PULL = 0.3;

  private final Subset integers;
  private final Subset logs;
  private final Box limits;

  /**
   * A step to another cell is at most this many sigmas. It grows with the number of integers, so
   * that about one candidate in twenty moves any settled one, and the rest are free to refine.
   */
  private final double reach;

  /** The floor of sigma in a cell of width 1. */
  private final double unitFloor;

  // By place in the list, as samples: where the lowest cell ends, and where the highest begins.
  private final double[] lowEdges;
  private final double[] highEdges;

  private boolean held;

  /** Takes limits that are whole numbers for the integers. */
  Cells(Subset integers, Subset logs, Box limits) {
    this.integers = integers;
    this.logs = logs;
    this.limits = limits;
    this.reach = Math.sqrt(2 * StrictMath.log(2 + 4.0 * integers.size()));
    this.unitFloor = 0.5 / reach;
    this.lowEdges = new double[integers.size()];
    this.highEdges = new double[integers.size()];
    for (int place = 0; place < integers.size(); place++) {
      int i = integers.get(place);
      lowEdges[place] = toSample(i, limits.lower[i] + 0.5);
      highEdges[place] = toSample(i, limits.upper[i] - 0.5);
    }
  }

  /** Keeps every integer in its cell, or lets them move again. */
  public void hold(boolean still) {
    held = still;
  }

  public boolean areHeld() {
    return held;
  }

  private double toSample(int i, double x) {
    return logs.contains(i) ? StrictMath.log(x) : x;
  }

  /** Returns the number that a sample stands for, before it is rounded. */
  private double value(int i, double y) {
    return logs.contains(i) ? Scales.exp(y) : y;
  }

  private double round(int i, double x) {
    return Scales.round(x, limits.lower[i], limits.upper[i]);
  }

  /** Returns about the width, in samples, of the cell that holds y. */
  private double width(int i, double y) {
    return logs.contains(i) ? 1 / round(i, Scales.exp(y)) : 1;
  }

  /** Returns a step that leads from a whole number, up or down, to the next and no farther. */
  double step(int i, double y) {
    return logs.contains(i)
        ? 0.8 * width(i, y)
        : 1; // A full width would lead from 1 to 3 on a log scale.
  }

  private double floor(double width) {
    return width * unitFloor;
  }

  /** Says whether a coordinate seldom leaves its cell. */
  boolean isSettled(int i, double mean, double sigma) {
    // Past a bound, a cell has no end, so any sigma may stay within it.
    return sigma <= SETTLED * floor(width(i, mean))
        || round(i, value(i, mean - sigma)) == round(i, value(i, mean + sigma));
  }

  /** Returns the first place, in the list of integers, of the block that begins here. */
  public int begin(int from) {
    return integers.begin(from);
  }

  /** Returns the place after the last of the block that begins at this coordinate. */
  public int end(int from) {
    return integers.end(from);
  }

  /** Returns the coordinate at a place in the list of integers. */
  public int coordinate(int place) {
    return integers.get(place);
  }

  /**
   * Returns a coordinate's mean, drawn towards the middle of its cell if it has settled. Nothing
   * else holds it there, and a mean that drifts to an edge spoils many candidates.
   */
  public double recentredMean(int i, double mean, double sigma) {
    if (sigma > SETTLED * floor(1)) {
      return mean; // No cell is wider than 1.
    }
    double x = value(i, mean);
    double whole = round(i, x);
    double width = logs.contains(i) ? 1 / whole : 1;
    return mean + (sigma <= SETTLED * floor(width) ? PULL : 0) * (whole - x) * width;
  }

  /** Returns the nearest sigma that leaves the integer at a place its least chance of moving. */
  public double allowedSigma(int place, double mean, double sigma) {
    if (held) {
      return HELD * floor(width(coordinate(place), mean));
    }
    double floor = sigma < unitFloor ? floor(width(coordinate(place), mean)) : 0;
    // With more than half the range, most samples would fall on the bounds.
    double ceiling = (highEdges[place] - lowEdges[place]) / 2 + 1;
    double capped = sigma > ceiling ? ceiling : sigma;
    return capped < floor ? floor : capped;
  }

  /** Returns the nearest mean from which samples can still leave the cell at a bound. */
  public double allowedMean(int place, double mean, double sigma) {
    return held
        ? mean
        : Elementary.clamp(mean, lowEdges[place] - reach * sigma, highEdges[place] + reach * sigma);
  }
}
