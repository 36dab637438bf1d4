package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Kernel;
import java.io.IOException;

/** Algorithm 1 of Schaul, Glasmachers and Schmidhuber (GECCO 2011). */
@SuppressWarnings("NullAway.Init") // tune sets the fields.
final class ClassicRule implements UpdateRule {
  private final Moments moments;
  private Sampler sampler;
  private Gradients gradients;
  private Kernel.Step step;

  ClassicRule(Moments moments) {
    this.moments = moments;
  }

  @Override
  public double[] tune(Tuning tuning) {
    int d = moments.dimension();
    double sigmaRate = tuning.sigmaRateOr((3 + StrictMath.log(d)) / (5 * Math.sqrt(d)));
    step = new Kernel.Step(tuning.meanRateOr(1), sigmaRate, tuning.minSigma(), tuning.maxSigma());
    sampler = new Sampler(tuning.seed(), tuning.size(), moments, tuning.noiseBytes());
    gradients = new Gradients(tuning.size(), step.meanRate(), sigmaRate);
    double[] given = tuning.utilities();
    return given != null ? given : Curves.centred(tuning.size());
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

  private void updateBlock(Kernel kernel, NormalBlock block, double[] gMean, double[] gSigma) {
    double[] mean = moments.mean();
    double[] sigma = moments.sigma();
    kernel.update(mean, sigma, block.from, block.width, gMean, gSigma, step);
    moments.space().recentre(block.from, block.width, mean, sigma);
    moments.space().confine(block.from, block.width, mean, sigma, Moments.NO_PATH);
  }

  @Override
  public void forgetPath() {}

  @Override
  public void write(Output out) {}

  @Override
  public void read(Input in) throws IOException {
    if (in.isFormat1()) { // It has an empty path here.
      in.reals("path", 0);
      in.real();
    }
  }
}
