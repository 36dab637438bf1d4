package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.Arrays;

/**
 * Keeps a noisy search making progress as its signal fades.
 *
 * <p>It watches the median cost over stretches of generations. While that falls briskly, nothing
 * changes. When it does not, the mean is evaluated repeatedly with one generation's seed, which
 * shows the noise that can upset a ranking; noise common to a generation cannot, and does not show.
 * If it makes up much of a generation's spread, sigma slows down, and unless the mean has gained
 * since the last repeats, the population grows.
 */
public final class NoiseControl {
  /** The generations in each half of a stretch. */
  private static final int HALF = 10;

  // In spreads, from half to half: a fall that needs no repeats, and one that frees sigma again.
  private static final double BRISK_FALL = 1.2;
  private static final double STEEP_FALL = 2;

  /** The mean has gained if its repeats fell by this many noise spreads / sqrt(their number). */
  private static final double CLEAR_GAIN = 4;

  /** Noise matters from this share of a generation's spread. */
  private static final double NOISE_SHARE = 0.5;

  private static final double GROWTH = 1.5;
  private static final double SLOW_SIGMA = 0.3;

  // Candidates that are hardly worse than their mean are too close to it to feel the objective, and
  // sigma widens. The gap should be this many noise spreads / sqrt(population size), or this many
  // noise spreads while the mean gains.
  private static final double CLEAR_GAP = 2;
  private static final double CRAWL_GAP = 0.5;
  private static final double WIDENING = 2.5;

  private int populationSize;
  private boolean slowed;

  /** Stretches to let pass before the next repeats; it doubles while they show no noise at all. */
  private int pause;

  private int paused;

  // Of the current stretch: its generations, the sum of the first half's medians less that of the
  // second's, the sum of the second half's spreads, and the last median.
  private int generations;
  private double fall;
  private double spreads;
  private double median;

  /** The median of the last repeats. */
  private double lastLevel = Double.NaN;

  private double[] sorted = {};

  /** Begins with the search's own population size. */
  public NoiseControl(int populationSize) {
    this.populationSize = populationSize;
  }

  /** Takes the costs of a generation. */
  public void observe(double[] costs) {
    if (wantsRepeats()) {
      beginStretch(); // The search could not afford them.
    }
    sort(costs);
    median = quantile(0.5);
    boolean firstHalf = generations++ < HALF;
    fall += firstHalf ? median : -median;
    spreads += firstHalf ? 0 : spread();
    if (generations == 2 * HALF) {
      slowed &= !(fall > STEEP_FALL * spreads);
      if (fall > BRISK_FALL * spreads || paused++ < pause) {
        beginStretch();
      }
    }
  }

  /** Says whether the mean should now be evaluated repeatedly, with the last generation's seed. */
  public boolean wantsRepeats() {
    return generations == 2 * HALF;
  }

  /** Takes the costs of those repeats, and returns the factor by which sigma should widen. */
  public double observeRepeats(double[] costs) {
    sort(costs);
    double noise = spread();
    boolean matters = noise > NOISE_SHARE * spreads / HALF;
    double error = noise / Math.sqrt(costs.length);
    double level = quantile(0.5);
    // A mean that still gains needs longer steps, if anything, and not costlier ones.
    boolean crawling = lastLevel - level > CLEAR_GAIN * error;
    boolean blind = median - level < (crawling ? CRAWL_GAP * noise : CLEAR_GAP * error);
    if (matters && !crawling) {
      populationSize = (int) Math.ceil(GROWTH * costs.length);
    }
    slowed |= matters;
    lastLevel = level;
    pause = noise > 0 ? 0 : Math.min(2 * pause + 1, 7);
    paused = 0;
    beginStretch();
    return matters && blind ? WIDENING : 1;
  }

  /** Returns the population size that the noise calls for. */
  public int populationSize() {
    return populationSize;
  }

  /** Returns the factor on the learning rates of sigma and of correlations. */
  public double sigmaRate() {
    return slowed ? SLOW_SIGMA : 1;
  }

  private void beginStretch() {
    generations = 0;
    fall = 0;
    spreads = 0;
  }

  private void sort(double[] costs) {
    if (sorted.length != costs.length) {
      sorted = new double[costs.length];
    }
    System.arraycopy(costs, 0, sorted, 0, costs.length);
    Arrays.sort(sorted);
  }

  /** Returns the interquartile range, which heavy tails do not upset. */
  private double spread() {
    return quantile(0.75) - quantile(0.25);
  }

  /** Leaves out the evaluations that failed, unless all did. */
  private double quantile(double share) {
    int last = sorted.length - 1;
    while (last > 0 && !Double.isFinite(sorted[last])) {
      last--;
    }
    return sorted[(int) (share < 0.5 ? share * last : Math.ceil(share * last))];
  }

  /** Writes all that was learned. */
  public void write(Output out) throws IOException {
    out.integer(populationSize);
    out.flag(slowed);
    out.integer(pause);
    out.integer(paused);
    out.integer(generations);
    out.real(fall);
    out.real(spreads);
    out.real(median);
    out.real(lastLevel);
  }

  /** Reads what {@link #write} wrote. */
  public static NoiseControl read(Input in) throws IOException {
    NoiseControl control = new NoiseControl(in.smallCount("the noisy population size"));
    control.slowed = in.flag("slowed");
    control.pause = in.smallCount("pause");
    control.paused = in.smallCount("paused");
    control.generations = (int) in.upTo(2 * HALF, "the generations of a stretch");
    control.fall = in.real();
    control.spreads = in.real();
    control.median = in.real();
    control.lastLevel = in.real();
    return control;
  }
}
