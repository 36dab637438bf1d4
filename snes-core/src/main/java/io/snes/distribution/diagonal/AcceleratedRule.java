package io.snes.distribution.diagonal;

import io.snes.distribution.Candidates;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.kernel.Kernel;
import io.snes.kernel.Scratch;

/** Algorithm 1's fused sweep, with the rates and the path of an {@link Acceleration}. */
final class AcceleratedRule implements UpdateRule {
  private final Moments moments;
  private final Acceleration acceleration;
  private final Sampler sampler;
  private final Gradients gradients;
  private final double[] utilities;

  /** The kernel halves its sigma rate, so at a rate of 2 it takes whole exponents from here. */
  private final Kernel.Step step;

  AcceleratedRule(Moments moments, EvolutionPath path, Tuning tuning) {
    this.moments = moments;
    acceleration = new Acceleration(moments, path, tuning);
    sampler = new Sampler(tuning.seed(), tuning.size(), moments, tuning.cacheBytes());
    step = new Kernel.Step(acceleration.meanRate(), 2, tuning.minSigma(), tuning.maxSigma());
    utilities = Acceleration.utilities(moments.dimension(), tuning);
    gradients = new Gradients(tuning.size(), step.meanRate(), acceleration.sigmaRate());
  }

  @Override
  public double[] utilities() {
    return utilities;
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    return sampler.turnTo(generation, kernel, threads);
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    acceleration.begin(selection);
    gradients.weigh(selection.utilities());
    sampler.sweep(gradients, threads, this::updateBlock);
    // The global factor depends on every block, so it takes a pass of its own.
    double factor = acceleration.globalFactor(selection);
    sampler.forEachBlock(threads, block -> acceleration.finish(block.from, block.width, factor));
  }

  @Override
  public void update(GivenRows given, Selection selection, Parallel threads) {
    acceleration.begin(selection);
    gradients.weigh(selection.utilities());
    moments.forEachBlock(
        (from, width) -> {
          Scratch sums = gradients.sum(given, from, width);
          updateBlock(given.kernel(), from, width, sums.gMean, sums.gSigma);
        });
    double factor = acceleration.globalFactor(selection);
    moments.forEachBlock((from, width) -> acceleration.finish(from, width, factor));
  }

  /** Moves one block's path, mean and sigma, all but the global factor. */
  private void updateBlock(Kernel kernel, int from, int width, double[] gMean, double[] gSigma) {
    acceleration.learn(from, width, gMean, gSigma);
    kernel.update(moments.mean(), moments.sigma(), from, width, gMean, gSigma, step);
  }
}
