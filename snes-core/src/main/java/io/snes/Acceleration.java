package io.snes;

import static io.snes.kernel.Elementary.clamp;

import io.snes.kernel.Kernel;

/**
 * What {@code accelerated()} adds to Algorithm 1: a path that remembers the recent steps. Steps
 * that keep their direction make it long and widen sigma; steps that cancel make it short and
 * narrow sigma. docs/algorithm.md gives the formulas, which are part of the checkpoint format.
 */
final class Acceleration {
  /** A coordinate's squared path counts up to three standard deviations. */
  private static final double MAX_SQUARE = 9;

  private final Moments moments;
  private final double sigmaRate;
  private final double cumulation;
  private final double globalRate;
  private final double pathRate;
  private final double maxLogGrowth;

  /** The kernel halves its sigma rate, so at a rate of 2 it takes whole exponents from here. */
  private final Kernel.Step step;

  /** By block, so that their sum does not depend on which thread did which. */
  private final double[] squaredPathLengths;

  private double gain;

  Acceleration(Moments moments, int size, Kernel.Step rates) {
    this.moments = moments;
    this.sigmaRate = rates.sigmaRate();
    this.step = new Kernel.Step(rates.meanRate(), 2, rates.minSigma(), rates.maxSigma());
    this.squaredPathLengths = new double[NoiseBlock.count(moments.mean.length)];
    double n = (double) moments.mean.length / size;
    this.cumulation = 1 / (4 + 5 * Math.sqrt(n));
    this.globalRate = cumulation * n / (n + 1);
    // A large population makes a long path out of a faint trend, and sigma would run away.
    this.maxLogGrowth = 1.0 / Math.min(size, moments.mean.length);
    this.pathRate = 0.05 / (n + 5);
  }

  /** Returns utilities that repel from the worst as they attract to the best, if d is large. */
  static double[] utilities(int d, int size) {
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

  static double meanRate(int d, int size) {
    return Math.min(1, StrictMath.pow(10.0 * size / d, 0.25));
  }

  static double sigmaRate(int d, int size) {
    return Math.min(0.7, 0.3 * StrictMath.pow((double) size / d, 2.0 / 3));
  }

  /** Sets the gain that gives the path unit variance when selection is random. */
  void beginGeneration(double[] utilities) {
    double squares = 0;
    for (double u : utilities) {
      squares += u * u;
    }
    double fresh = cumulation * (2 - cumulation);
    gain = Math.sqrt(fresh / Math.max(squares, Double.MIN_NORMAL));
    moments.pathVariance = (1 - fresh) * moments.pathVariance + fresh;
  }

  /** Moves one block's path, mean and sigma, all but the global factor. */
  void update(Kernel kernel, NoiseBlock block, double[] gMean, double[] gSigma) {
    squaredPathLengths[block.index] = extendPath(block.from, block.width, gMean, gSigma);
    kernel.update(moments.mean, moments.sigma, block.from, block.width, gMean, gSigma, step);
  }

  /**
   * Extends one block of the path, and replaces its gSigma by the change of log sigma.
   *
   * @return the block's share of the squared length of the path
   */
  private double extendPath(int from, int count, double[] gMean, double[] gSigma) {
    double[] path = moments.path;
    double expected = moments.pathVariance;
    double squaredLength = 0;
    for (int i = 0; i < count; i++) {
      double p = (1 - cumulation) * path[from + i] + gain * gMean[i];
      double square = p * p;
      path[from + i] = p;
      squaredLength += square;
      double capped = square < MAX_SQUARE ? square : MAX_SQUARE;
      gSigma[i] = sigmaRate / 2 * gSigma[i] + pathRate * (capped - expected);
    }
    return squaredLength;
  }

  /** Returns the factor for all sigmas, once every block is updated. */
  double globalFactor(Ranking ranking) {
    // On a plateau only bad steps show, and sigma would shrink until no better one is in reach.
    if (ranking.bestQuarterTies()) {
      return StrictMath.exp(maxLogGrowth);
    }
    double squaredLength = 0;
    for (double share : squaredPathLengths) {
      squaredLength += share;
    }
    double excess = squaredLength / moments.path.length - moments.pathVariance;
    return StrictMath.exp(Math.min(maxLogGrowth, globalRate * excess));
  }

  void scaleSigma(NoiseBlock block, double factor) {
    double[] sigma = moments.sigma;
    for (int i = block.from; i < block.from + block.width; i++) {
      sigma[i] = clamp(sigma[i] * factor, step.minSigma(), step.maxSigma());
    }
  }
}
