package io.snes.distribution.diagonal;

import io.snes.distribution.Candidates;
import io.snes.distribution.Curves;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.kernel.Kernel;
import io.snes.kernel.Scratch;

/** Algorithm 1 of Schaul, Glasmachers and Schmidhuber (GECCO 2011). */
final class ClassicRule implements UpdateRule {
  private final Moments moments;
  private final Sampler sampler;
  private final Gradients gradients;
  private final Kernel.Step step;
  private final double[] utilities;

  ClassicRule(Moments moments, Tuning tuning) {
    this.moments = moments;
    int d = moments.dimension();
    double sigmaRate = tuning.sigmaRateOr((3 + StrictMath.log(d)) / (5 * Math.sqrt(d)));
    step = new Kernel.Step(tuning.meanRateOr(1), sigmaRate, tuning.minSigma(), tuning.maxSigma());
    sampler = new Sampler(tuning.seed(), tuning.size(), moments, tuning.cacheBytes());
    gradients = new Gradients(tuning.size(), step.meanRate(), sigmaRate);
    double[] given = tuning.utilities();
    utilities = given != null ? given : Curves.centred(tuning.size());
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
    gradients.weigh(selection.utilities());
    sampler.sweep(gradients, threads, this::updateBlock);
  }

  @Override
  public void update(GivenRows given, Selection selection, Parallel threads) {
    gradients.weigh(selection.utilities());
    moments.forEachBlock(
        (from, width) -> {
          Scratch sums = gradients.sum(given, from, width);
          updateBlock(given.kernel(), from, width, sums.gMean, sums.gSigma);
        });
  }

  private void updateBlock(Kernel kernel, int from, int width, double[] gMean, double[] gSigma) {
    kernel.update(moments.mean(), moments.sigma(), from, width, gMean, gSigma, step);
    moments.finishUpdate(from, width);
  }
}
