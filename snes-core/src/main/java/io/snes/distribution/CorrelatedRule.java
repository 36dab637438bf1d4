package io.snes.distribution;

import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.covariance.Pairs;
import io.snes.distribution.covariance.Path;
import io.snes.distribution.covariance.SigmaCap;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.io.IOException;

/**
 * The correlated mode. It moves the mean and scales all of sigma, and leaves the rest to its {@link
 * Shape}. docs/correlated.md gives the formulas.
 */
@SuppressWarnings("NullAway.Init") // tune sets the fields.
final class CorrelatedRule implements UpdateRule {
  private final Moments moments;
  private final boolean full;
  private final Shape shape;
  private final Path stepPath;
  private final Path shapePath;
  private final SigmaCap leash;

  /** By block, so that their sum does not depend on which thread did which. */
  private final double[] squaredLengths;

  /** While sigma is far too small, all steps keep their direction and say nothing of the shape. */
  private boolean stalled;

  private Tuning tuning;
  private Rates rates;

  CorrelatedRule(Moments moments, int directions) {
    int d = moments.dimension();
    this.moments = moments;
    this.full = directions == d;
    this.shape = full ? new FullShape(moments) : new LowRankShape(moments, directions);
    this.stepPath = new Path(d);
    this.shapePath = new Path(d);
    this.leash = new SigmaCap(moments.mean(), moments.sigma());
    this.squaredLengths = new double[NormalStream.blocks(d)];
  }

  /** Returns the memory that a rule needs. */
  static long bytes(int d, int directions, int size) {
    long shape =
        directions == d ? FullShape.bytes(d, size) : LowRankShape.bytes(d, directions, size);
    return shape + 4L * Double.BYTES * d;
  }

  @Override
  public double[] tune(Tuning next) {
    tuning = next;
    rates = Rates.of(next, moments.dimension(), full);
    shape.tune(next, rates);
    return rates.utilities();
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    return shape.sample(generation, kernel, threads);
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    Pairs pairs = new Pairs(selection.utilities(), shape.sampled());
    double variance = rates.expectedVariance(pairs);
    stepPath.fade(rates.stepMemory(), variance, false);
    shapePath.fade(rates.shapeMemory(), variance, stalled);
    shape.learn(pairs, threads, this::move);
    shape.adapt(shapePath, selection, threads);
    double factor = stepSizeFactor();
    boolean taut = leash.isTaut();
    long samples = (long) tuning.size() * moments.dimension();
    threads.forEach(
        squaredLengths.length, samples, block -> scaleSigma(block * BLOCK, factor, taut));
  }

  private void move(int from, int width, double[] white, double[] shaped) {
    squaredLengths[from / BLOCK] = stepPath.extend(from, width, white);
    shapePath.extend(from, width, white);
    double[] mean = moments.mean();
    double[] sigma = moments.sigma();
    double rate = rates.mean();
    for (int i = 0; i < width; i++) {
      double moved = mean[from + i] + rate * shaped[i] * sigma[from + i];
      mean[from + i] = clamp(moved, -MAX_MEAN, MAX_MEAN);
    }
  }

  /** Compares the path's length with what a random ranking would give. */
  private double stepSizeFactor() {
    int d = moments.dimension();
    double meanSquare = 0;
    for (double share : squaredLengths) {
      meanSquare += share / d;
    }
    stalled = meanSquare > (2 + 4 / (d + 1.0)) * stepPath.variance();
    double excess = Math.sqrt(meanSquare) - Math.sqrt(stepPath.variance());
    return StrictMath.exp(Math.min(1, rates.stepSize() * excess));
  }

  private void scaleSigma(int from, double factor, boolean taut) {
    double[] sigma = moments.sigma();
    int width = Math.min(BLOCK, sigma.length - from);
    if (taut) {
      leash.pull(from, from + width);
    }
    for (int i = from; i < from + width; i++) {
      sigma[i] = clamp(sigma[i] * factor, tuning.minSigma(), tuning.maxSigma());
    }
    moments.space().recentre(from, width, moments.mean(), sigma);
    moments.space().confine(from, width, moments.mean(), sigma, Moments.NO_PATH);
  }

  @Override
  public double leastVariance() {
    return shape.leastVariance();
  }

  @Override
  public void forgetPath() {
    stepPath.forget();
    shapePath.forget();
    stalled = false;
    leash.retie();
    shape.forgetPoints();
  }

  @Override
  public void write(Output out) throws IOException {
    stepPath.write(out);
    shapePath.write(out);
    out.flag(stalled);
    leash.write(out);
    shape.write(out);
  }

  @Override
  public void read(Input in) throws IOException {
    stepPath.read(in);
    shapePath.read(in);
    stalled = in.flag("stalled");
    leash.read(in);
    shape.read(in);
  }
}
