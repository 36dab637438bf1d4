package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Selection;
import io.snes.evaluation.Scores;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Generation;
import io.snes.ranking.Ranking;
import java.io.IOException;

/**
 * Keeps a noisy search heading for the least expected value as its signal fades.
 *
 * <p>While the costs of a {@link Stretch} of generations fall briskly, the search runs as without
 * noise. When they do not, the mean is evaluated repeatedly. If the noise that this shows dominates
 * the differences between candidates:
 *
 * <ul>
 *   <li>the population grows, and sigma is learned more slowly;
 *   <li>sigma widens if the candidates are too near the mean to differ from it;
 *   <li>utilities are linear in the rank, since the usual ones favour a lucky candidate more than
 *       they punish an unlucky one, and so seek places with much noise;
 *   <li>or they are linear in the value if the noise is skewed, since ranks then lead to the best
 *       median and not to the best average.
 * </ul>
 */
public final class NoiseControl {
  /** The calls that are due before the next generation. */
  public enum Measurement {
    NONE,
    /** The mean, over and over with the last generation's seed. */
    REPEATS,
    /** The mean with a series of seeds. */
    MEAN_BY_SEED,
    /** A point one sigma from the mean, with the same series of seeds. */
    NEIGHBOUR_BY_SEED
  }

  /** A brisk fall over a stretch, in interquartile ranges of a generation. */
  private static final double BRISK_FALL = 1.2;

  /** Noise dominates from this share of a generation's spread. */
  private static final double DOMINANT = 0.5;

  /** From this share of a constraint's spread, its noise hides where the limit lies. */
  private static final double OVERWHELMING = 0.8;

  /** The mean has gained if its repeats fell by this many standard errors. */
  private static final double CLEAR_GAIN = 4;

  private static final double GROWTH = 1.5;
  private static final double SLOW_SIGMA = 0.3;

  // Candidates should be worse than their mean by so many standard errors, or sigma widens. Skewed
  // noise gets less: it comes with lopsided costs, whose optimum a wide sigma shifts.
  private static final double GAP = 3;
  private static final double GAP_IF_SKEWED = 0.7;

  private static final double WIDENING_FOR_CONSTRAINTS = 2;

  /** Only up to this factor does a sigma widen beyond its first value. */
  private static final double SURE_WIDENING = 3;

  // After an outlier, so many repeats look for a rare loss, until there have been so many in all.
  private static final int REPEATS_AFTER_OUTLIER = 100;
  private static final int ENOUGH_REPEATS = 1000;

  /** Constraints are to hold by this many standard errors of a generation's average. */
  private static final double MARGIN = 3;

  private int populationSize;
  private Stretch stretch = new Stretch();
  private Measurement due = Measurement.NONE;
  private boolean dominant;
  private Residuals residuals = Residuals.NONE;
  private SharedNoise shared = new SharedNoise();
  private final ValueScores values = new ValueScores();

  /** The typical cost of the last repeats. */
  private double lastLevel = Double.NaN;

  /** The standard deviation of each constraint in the last generation of the stretch. */
  private double[] constraintDeviations = {};

  /** Begins with the search's own population size. */
  public NoiseControl(int populationSize) {
    this.populationSize = populationSize;
  }

  // In each generation.

  /** Returns a generation as the ranker is to see it. */
  public Generation describe(Generation generation) {
    return dominant || shared.steersSearch() ? new Noisy(generation) : generation;
  }

  private record Noisy(Generation plain) implements Generation {
    @Override
    public double[] costs() {
      return plain.costs();
    }

    @Override
    public Evaluation[] evaluations() {
      return plain.evaluations();
    }

    @Override
    public boolean isNoisy() {
      return true;
    }

    @Override
    public double margin() {
      return MARGIN / Math.sqrt(costs().length);
    }
  }

  /** Returns what the distribution is to learn from a ranking and from the merits behind it. */
  public Selection select(Ranking ranking, double[] merits) {
    if (shared.steersSearch()) {
      return LinearSelection.ofScenario(
          ranking, values.of(merits, shared.range()), shared.stepFactor());
    }
    if (dominant && residuals.skewed()) {
      return LinearSelection.of(ranking, values.of(merits, residuals.largest()));
    }
    values.forget();
    return dominant ? LinearSelection.ofRanks(ranking) : ranking;
  }

  /** Takes a generation that the distribution has learned from. */
  public void observe(Scores scores) {
    if (due != Measurement.NONE) {
      beginStretch(); // The budget had no room for it.
    }
    Sample costs = Sample.ofFinite(scores.costs());
    if (costs.size() > 0) {
      stretch.add(costs);
    }
    if (!stretch.isComplete()) {
      return;
    }
    boolean falls = stretch.fellBy(BRISK_FALL);
    dominant &= residuals.skewed() || !falls;
    // Costs also fall while the search slips past a noisy constraint.
    if (falls && !seeksRareLoss() && scores.constraints() == 0) {
      beginStretch();
    } else {
      due = Measurement.REPEATS;
      constraintDeviations = ConstraintNoise.deviations(scores);
    }
  }

  /**
   * Says whether to look for a rare, large loss. Ranks hardly show one, so the median can fall
   * briskly while the average does not.
   */
  private boolean seeksRareLoss() {
    return stretch.hadOutlier() && !dominant && residuals.count() < ENOUGH_REPEATS;
  }

  // Measuring.

  public Measurement due() {
    return due;
  }

  /** Returns the calls of the measurement that is due, for a population of this size. */
  public int callsDue(int size) {
    if (due == Measurement.REPEATS && seeksRareLoss()) {
      return Math.max(size, REPEATS_AFTER_OUTLIER);
    }
    return due == Measurement.NONE ? 0 : size;
  }

  /**
   * Takes the measurement that was due, and returns the factor for {@link #widen}.
   *
   * @param size the size of the population
   */
  public double observeMeasurement(Scores scores, int size) {
    double constraintShare = ConstraintNoise.share(scores, constraintDeviations);
    if (due == Measurement.REPEATS) {
      return observeRepeats(scores, size, constraintShare);
    }
    if (due == Measurement.NEIGHBOUR_BY_SEED) {
      shared.observeNeighbour(scores.costs());
      beginStretch();
      return 1;
    }
    shared.observeMean(scores.costs());
    if (constraintShare > DOMINANT) {
      shared.countStall();
      beginStretch();
    } else if (stretch.isUneven()) {
      due = Measurement.NEIGHBOUR_BY_SEED;
    } else {
      beginStretch();
    }
    return 1;
  }

  private double observeRepeats(Scores scores, int size, double constraintShare) {
    Sample costs = Sample.ofFinite(scores.costs());
    residuals = residuals.plus(costs);
    // Under skewed noise the averages count, and one population is too small to show its spread.
    boolean skewed = residuals.skewed();
    double noise =
        skewed ? Sample.NORMAL_QUARTILE_RANGE * residuals.rootMeanSquare() : costs.quartileRange();
    double level = skewed ? costs.average() : costs.median();
    double error = noise / Math.sqrt(size);
    boolean gained = lastLevel - level > CLEAR_GAIN * error;
    lastLevel = level;

    boolean costsAreNoisy = noise > DOMINANT * stretch.quartileRange();
    if (!costsAreNoisy && constraintShare <= DOMINANT) {
      lookForSharedNoise(scores);
      return 1;
    }
    dominant = true;
    shared = new SharedNoise();
    if (!gained) {
      populationSize = (int) Math.ceil(GROWTH * size);
    }
    double forCosts = costsAreNoisy ? wideningForCosts(level, error) : 1;
    beginStretch();
    return Math.max(forCosts, constraintShare > OVERWHELMING ? WIDENING_FOR_CONSTRAINTS : 1);
  }

  /**
   * Returns the factor on sigma that makes candidates clearly worse than their mean.
   *
   * @param level the typical cost of the mean
   * @param error the standard error of that cost
   */
  private double wideningForCosts(double level, double error) {
    double gap = (residuals.skewed() ? stretch.average() : stretch.lastMedian()) - level;
    double wanted = (residuals.skewed() ? GAP_IF_SKEWED : GAP) * error;
    if (gap >= wanted) {
      return 1;
    }
    // A gap is measured only roughly, but is no larger than the spread of a generation that met no
    // rare loss. It grows with the square of sigma, and is to become twice what is wanted.
    double likely = Math.min(Math.max(gap, error / 2), stretch.narrowest());
    return error > 0 ? Math.sqrt(2 * wanted / likely) : 1;
  }

  /** Goes on after repeats with one seed, which have not explained why the search stalls. */
  private void lookForSharedNoise(Scores repeats) {
    boolean suspected = repeats.wasSeedRead() && !stretch.fellBy(BRISK_FALL);
    if (suspected && shared.steersSearch()) {
      shared.countStall();
      beginStretch();
    } else if (suspected && (stretch.isUneven() || repeats.constraints() > 0)) {
      due = Measurement.MEAN_BY_SEED;
    } else {
      beginStretch();
    }
  }

  private void beginStretch() {
    stretch = new Stretch();
    due = Measurement.NONE;
  }

  // What the search is to do.

  /**
   * Returns a sigma widened by a factor. A large factor is a guess, and stops at the first sigma.
   */
  public static double widen(double sigma, double firstSigma, double factor) {
    return Math.min(factor * sigma, Math.max(firstSigma, SURE_WIDENING * sigma));
  }

  /** Returns the population size that the noise calls for. */
  public int populationSize() {
    return populationSize;
  }

  /** Returns the factor on the learning rates of sigma and of correlations. */
  public double sigmaRate() {
    return dominant ? SLOW_SIGMA : 1;
  }

  /** Writes all that was learned. */
  public void write(Output out) throws IOException {
    out.integer(populationSize);
    stretch.write(out);
    out.choice(due);
    out.flag(dominant);
    residuals.write(out);
    shared.write(out);
    values.write(out);
    out.real(lastLevel);
    out.reals(constraintDeviations);
  }

  /** Reads what {@link #write} wrote. */
  public static NoiseControl read(Input in) throws IOException {
    NoiseControl control = new NoiseControl(in.smallCount("the noisy population size"));
    control.stretch = Stretch.read(in);
    control.due = in.choice(Measurement.values(), "the measurement that is due");
    control.dominant = in.flag("dominant");
    control.residuals = Residuals.read(in);
    control.shared = SharedNoise.read(in);
    control.values.read(in);
    control.lastLevel = in.real();
    control.constraintDeviations = in.reals("the deviations of the constraints");
    return control;
  }
}
