package io.snes.distribution.diagonal;

import io.snes.distribution.Candidates;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;

/**
 * What {@code accelerated()} adds to Algorithm 1: a path that remembers the recent steps. Steps
 * that keep their direction make it long and widen sigma; steps that cancel make it short and
 * narrow sigma. docs/algorithm.md gives the formulas, which are part of the checkpoint format.
 */
final class AcceleratedRule implements UpdateRule {
  /** A coordinate's squared path counts up to three standard deviations. */
  private static final double MAX_SQUARE = 9;

  private final Moments moments;
  private final EvolutionPath path;

  /** By block, so that their sum does not depend on which thread did which. */
  private final double[] squaredPathLengths;

  private final Sampler sampler;
  private final Gradients gradients;
  private final double sigmaRate;
  private final double cumulation;
  private final double globalRate;
  private final double pathRate;
  private final double maxLogGrowth;
  private final double[] utilities;

  /** The kernel halves its sigma rate, so at a rate of 2 it takes whole exponents from here. */
  private final Kernel.Step step;

  AcceleratedRule(Moments moments, EvolutionPath path, Tuning tuning) {
    this.moments = moments;
    this.path = path;
    int d = moments.dimension();
    squaredPathLengths = new double[NormalStream.blocks(d)];
    int size = tuning.size();
    double n = (double) d / size;
    sampler = new Sampler(tuning.seed(), size, moments, tuning.noiseBytes());
    sigmaRate = tuning.sigmaRateOr(sigmaRate(d, size));
    step =
        new Kernel.Step(
            tuning.meanRateOr(meanRate(d, size)), 2, tuning.minSigma(), tuning.maxSigma());
    cumulation = 1 / (4 + 5 * Math.sqrt(n));
    globalRate = tuning.pace() * cumulation * n / (n + 1);
    // A large population makes a long path out of a faint trend, and sigma would run away.
    maxLogGrowth = 1.0 / Math.min(size, d);
    pathRate = tuning.pace() * 0.05 / (n + 5);
    gradients = new Gradients(tuning.size(), step.meanRate(), sigmaRate);
    double[] given = tuning.utilities();
    utilities = given != null ? given : usualUtilities(d, size);
  }

  @Override
  public double[] utilities() {
    return utilities;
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

  static double meanRate(int d, int size) {
    return Math.min(1, StrictMath.pow(10.0 * size / d, 0.25));
  }

  static double sigmaRate(int d, int size) {
    return Math.min(0.7, 0.3 * StrictMath.pow((double) size / d, 2.0 / 3));
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    return sampler.turnTo(generation, kernel, threads);
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    path.fade(cumulation, stepVariance(selection.utilities()));
    gradients.weigh(selection.utilities());
    sampler.sweep(gradients, threads, this::updateBlock);
    // The global factor depends on every block, so it takes a pass of its own.
    double factor = globalFactor(selection);
    sampler.forEachBlock(threads, block -> scaleSigma(block, factor));
  }

  /** Returns the variance of each coordinate of the mean's gradient, if selection is random. */
  private static double stepVariance(double[] utilities) {
    double squares = 0;
    for (double u : utilities) {
      squares += u * u;
    }
    return Math.max(squares, Double.MIN_NORMAL);
  }

  /** Moves one block's path, mean and sigma, all but the global factor. */
  private void updateBlock(Kernel kernel, NormalBlock block, double[] gMean, double[] gSigma) {
    squaredPathLengths[block.index] = path.extend(block.from, block.width, gMean);
    toLogChanges(block.from, block.width, gSigma);
    kernel.update(moments.mean(), moments.sigma(), block.from, block.width, gMean, gSigma, step);
  }

  /** Replaces a block's gSigma by the change of log sigma, to which the path adds. */
  private void toLogChanges(int from, int count, double[] gSigma) {
    double[] steps = path.values();
    double variance = path.variance();
    for (int i = 0; i < count; i++) {
      double square = Math.min(steps[from + i] * steps[from + i], MAX_SQUARE);
      gSigma[i] = sigmaRate / 2 * gSigma[i] + pathRate * (square - variance);
    }
  }

  /** Returns the factor for all sigmas, once every block is updated. */
  private double globalFactor(Selection selection) {
    // On a plateau only bad steps show, and sigma would shrink until no better one is in reach.
    if (selection.tiesAt(0) > Math.max(1, sampler.size() / 4)) {
      return StrictMath.exp(maxLogGrowth);
    }
    double squaredLength = 0;
    for (double share : squaredPathLengths) {
      squaredLength += share;
    }
    double excess = squaredLength / moments.dimension() - path.variance();
    return StrictMath.exp(Math.min(maxLogGrowth, globalRate * excess));
  }

  private void scaleSigma(NormalBlock block, double factor) {
    double[] sigma = moments.sigma();
    double min = step.minSigma();
    double max = step.maxSigma();
    for (int i = block.from, end = i + block.width; i < end; i++) {
      sigma[i] = Math.min(Math.max(sigma[i] * factor, min), max); // The JIT vectorises these.
    }
    moments.finishUpdate(block.from, block.width, path.values());
  }
}
