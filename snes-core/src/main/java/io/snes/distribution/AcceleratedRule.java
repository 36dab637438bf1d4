package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * What {@code accelerated()} adds to Algorithm 1: a path that remembers the recent steps. Steps
 * that keep their direction make it long and widen sigma; steps that cancel make it short and
 * narrow sigma. docs/algorithm.md gives the formulas, which are part of the checkpoint format.
 */
@SuppressWarnings("NullAway.Init") // tune sets the fields.
final class AcceleratedRule implements UpdateRule {
  /** A coordinate's squared path counts up to three standard deviations. */
  private static final double MAX_SQUARE = 9;

  private final Moments moments;
  private double[] path;

  /** What random selection would make of the path's variance. It grows from 0 to 1. */
  private double pathVariance;

  /** By block, so that their sum does not depend on which thread did which. */
  private final double[] squaredPathLengths;

  private Sampler sampler;
  private Gradients gradients;
  private double sigmaRate;
  private double cumulation;
  private double globalRate;
  private double pathRate;
  private double maxLogGrowth;
  private double gain;

  /** The kernel halves its sigma rate, so at a rate of 2 it takes whole exponents from here. */
  private Kernel.Step step;

  AcceleratedRule(Moments moments) {
    this.moments = moments;
    this.path = new double[moments.dimension()];
    this.squaredPathLengths = new double[NormalStream.blocks(path.length)];
  }

  @Override
  public double[] tune(Tuning tuning) {
    int d = path.length;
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
    return given != null ? given : utilities(d, size);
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

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    return sampler.turnTo(generation, kernel, threads);
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    setGain(selection.utilities());
    gradients.weigh(selection.utilities());
    sampler.sweep(gradients, threads, this::updateBlock);
    // The global factor depends on every block, so it takes a pass of its own.
    double factor = globalFactor(selection);
    sampler.forEachBlock(threads, block -> scaleSigma(block, factor));
  }

  /** Sets the gain that gives the path unit variance when selection is random. */
  private void setGain(double[] utilities) {
    double squares = 0;
    for (double u : utilities) {
      squares += u * u;
    }
    double fresh = cumulation * (2 - cumulation);
    gain = Math.sqrt(fresh / Math.max(squares, Double.MIN_NORMAL));
    pathVariance = (1 - fresh) * pathVariance + fresh;
  }

  /** Moves one block's path, mean and sigma, all but the global factor. */
  private void updateBlock(Kernel kernel, NormalBlock block, double[] gMean, double[] gSigma) {
    squaredPathLengths[block.index] = extendPath(block.from, block.width, gMean, gSigma);
    kernel.update(moments.mean(), moments.sigma(), block.from, block.width, gMean, gSigma, step);
  }

  /**
   * Extends one block of the path, and replaces its gSigma by the change of log sigma.
   *
   * @return the block's share of the squared length of the path
   */
  private double extendPath(int from, int count, double[] gMean, double[] gSigma) {
    double squaredLength = 0;
    for (int i = 0; i < count; i++) {
      double p = (1 - cumulation) * path[from + i] + gain * gMean[i];
      double square = p * p;
      path[from + i] = p;
      squaredLength += square;
      double capped = square < MAX_SQUARE ? square : MAX_SQUARE;
      gSigma[i] = sigmaRate / 2 * gSigma[i] + pathRate * (capped - pathVariance);
    }
    return squaredLength;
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
    double excess = squaredLength / path.length - pathVariance;
    return StrictMath.exp(Math.min(maxLogGrowth, globalRate * excess));
  }

  private void scaleSigma(NormalBlock block, double factor) {
    double[] sigma = moments.sigma();
    double min = step.minSigma();
    double max = step.maxSigma();
    for (int i = block.from, end = i + block.width; i < end; i++) {
      sigma[i] = Math.min(Math.max(sigma[i] * factor, min), max); // The JIT vectorises these.
    }
    moments.space().recentre(block.from, block.width, moments.mean(), sigma);
    moments.space().confine(block.from, block.width, moments.mean(), sigma, path);
  }

  @Override
  public void forgetPath() {
    Arrays.fill(path, 0);
    pathVariance = 0;
  }

  @Override
  public void write(Output out) throws IOException {
    out.reals(path);
    out.real(pathVariance);
  }

  @Override
  public void read(Input in) throws IOException {
    path = in.finiteReals("path", path.length);
    pathVariance = in.real();
    Checks.require(Double.isFinite(pathVariance), "pathVariance", pathVariance, "finite");
  }
}
