package io.snes.distribution.diagonal;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.kernel.NormalStream;

/**
 * What {@code accelerated()} adds to Algorithm 1: a path that remembers the recent steps. Steps
 * that keep their direction make it long and widen sigma; steps that cancel make it short and
 * narrow sigma. docs/algorithm.md gives the formulas. The correlated mode uses them too, with steps
 * of its own.
 */
public final class Acceleration {
  /** A coordinate's squared path counts up to three standard deviations. */
  private static final double MAX_SQUARE = 9;

  private final Moments moments;
  private final EvolutionPath path;

  /** By block, so that their sum does not depend on which thread did which. */
  private final double[] squaredPathLengths;

  private final Tuning tuning;
  private final double meanRate;
  private final double sigmaRate;
  private final double cumulation;
  private final double globalRate;
  private final double pathRate;
  private final double maxLogGrowth;

  public Acceleration(Moments moments, EvolutionPath path, Tuning tuning) {
    this.moments = moments;
    this.path = path;
    int d = moments.dimension();
    squaredPathLengths = new double[NormalStream.blocks(d)];
    int size = tuning.size();
    double n = (double) d / size;
    this.tuning = tuning;
    sigmaRate = tuning.sigmaRateOr(usualSigmaRate(d, size));
    meanRate = tuning.meanRateOr(usualMeanRate(d, size));
    cumulation = 1 / (4 + 5 * Math.sqrt(n));
    globalRate = tuning.pace() * cumulation * n / (n + 1);
    // A large population makes a long path out of a faint trend, and sigma would run away.
    maxLogGrowth = 1.0 / Math.min(size, d);
    pathRate = tuning.pace() * 0.05 / (n + 5);
  }

  /** Returns the utilities of a population, best rank first. */
  public static double[] utilities(int d, Tuning tuning) {
    double[] given = tuning.utilities();
    return given != null ? given : usualUtilities(d, tuning.size());
  }

  /** Returns utilities that repel from the worst as they attract to the best, if d is large. */
  static double[] usualUtilities(int d, int size) {
    double n = (double) d / size;
    double repulsion = n / (n + 10);
    double[] utilities = new double[size];
    double sum = 0;
    for (int rank = 1; rank <= size; rank++) {
      utilities[rank - 1] = repulsion * StrictMath.log(size + 1 - rank) - StrictMath.log(rank);
      sum += utilities[rank - 1];
    }
    for (int r = 0; r < size; r++) {
      utilities[r] = (utilities[r] - sum / size) * 2.5 / (size * (1 + repulsion));
    }
    return utilities;
  }

  static double usualMeanRate(int d, int size) {
    return Math.min(1, StrictMath.pow(10.0 * size / d, 0.25));
  }

  static double usualSigmaRate(int d, int size) {
    return Math.min(0.7, 0.3 * StrictMath.pow((double) size / d, 2.0 / 3));
  }

  public double meanRate() {
    return meanRate;
  }

  double sigmaRate() {
    return sigmaRate;
  }

  /** Begins the update of a generation. */
  public void begin(Selection selection) {
    if (selection.extendsPaths()) {
      path.fade(cumulation, stepVariance(selection.utilities()));
    } else {
      path.fadeWithoutStep(1);
    }
  }

  /** Returns the variance of each coordinate of the mean's gradient, if selection is random. */
  public static double stepVariance(double[] utilities) {
    double squares = 0;
    for (double u : utilities) {
      squares += u * u;
    }
    return Math.max(squares, Double.MIN_NORMAL);
  }

  /** Adds a block's gMean to the path, and replaces its gSigma by the change of log sigma. */
  public void learn(int from, int count, double[] gMean, double[] gSigma) {
    squaredPathLengths[from / BLOCK] = path.extend(from, count, gMean);
    double[] steps = path.values();
    double variance = path.variance();
    for (int i = 0; i < count; i++) {
      double square = Math.min(steps[from + i] * steps[from + i], MAX_SQUARE);
      gSigma[i] = sigmaRate / 2 * gSigma[i] + pathRate * (square - variance);
    }
  }

  /** Returns the factor for all sigmas, once every block has been learned from. */
  public double globalFactor(Selection selection) {
    // On a plateau only bad steps show, and sigma would shrink until no better one is in reach.
    if (selection.tiesAt(0) > Math.max(1, tuning.size() / 4) && !selection.isLinear()) {
      return StrictMath.exp(maxLogGrowth);
    }
    double squaredLength = 0;
    for (double share : squaredPathLengths) {
      squaredLength += share;
    }
    double excess = squaredLength / moments.dimension() - path.variance();
    return StrictMath.exp(Math.min(maxLogGrowth, globalRate * excess));
  }

  /** Ends the update of a block, with the factor for all sigmas. */
  public void finish(int from, int width, double factor) {
    double[] sigma = moments.sigma();
    double min = tuning.minSigma();
    double max = tuning.maxSigma();
    for (int i = from, end = i + width; i < end; i++) {
      sigma[i] = Math.min(Math.max(sigma[i] * factor, min), max); // The JIT vectorises these.
    }
    moments.finishUpdate(from, width, path.values());
  }
}
