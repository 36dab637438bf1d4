package io.snes.distribution.correlated;

import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.distribution.Candidates;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The correlated mode. It moves the mean and scales all of sigma, and leaves the rest to its {@link
 * Shape}. docs/correlated.md gives the formulas.
 */
final class CorrelatedRule implements UpdateRule {
  private final CorrelatedState state;
  private final Moments moments;
  private final EvolutionPath stepPath;
  private final Tuning tuning;
  private final Rates rates;
  private final Shape.Sampling sampling;

  /** By block, so that their sum does not depend on which thread did which. */
  private final double[] squaredLengths;

  private Shape.@Nullable Sample lastSample;

  CorrelatedRule(CorrelatedState state, Tuning tuning) {
    this.state = state;
    this.moments = state.moments;
    this.stepPath = state.stepPath;
    this.tuning = tuning;
    this.rates = Rates.of(tuning, moments.dimension(), state.full);
    this.sampling = state.shape.tune(tuning, rates);
    this.squaredLengths = new double[NormalStream.blocks(moments.dimension())];
  }

  @Override
  public double[] utilities() {
    return rates.utilities();
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    lastSample = sampling.draw(generation, kernel, threads);
    return lastSample.candidates();
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    Shape.Sample sample = Objects.requireNonNull(lastSample, "nothing has been sampled");
    Pairs pairs = new Pairs(selection.utilities(), sample.drawn());
    double variance = rates.expectedVariance(pairs);
    stepPath.fade(rates.stepMemory(), variance, false);
    state.shapePath.fade(rates.shapeMemory(), variance, state.isStalled());
    sample.learn(pairs, threads, this::move);
    sample.adapt(state.shapePath, selection, threads);
    double factor = stepSizeFactor();
    boolean capped = state.cap.applies();
    long samples = (long) tuning.size() * moments.dimension();
    threads.forEach(
        squaredLengths.length, samples, block -> scaleSigma(block * BLOCK, factor, capped));
  }

  private void move(int from, int width, double[] white, double[] shaped) {
    squaredLengths[from / BLOCK] = stepPath.extend(from, width, white);
    state.shapePath.extend(from, width, white);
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
    state.setStalled(meanSquare > (2 + 4 / (d + 1.0)) * stepPath.variance());
    double excess = Math.sqrt(meanSquare) - Math.sqrt(stepPath.variance());
    return StrictMath.exp(Math.min(1, rates.stepSize() * excess));
  }

  private void scaleSigma(int from, double factor, boolean capped) {
    double[] sigma = moments.sigma();
    int width = Math.min(BLOCK, sigma.length - from);
    for (int i = from; capped && i < from + width; i++) {
      sigma[i] = Math.min(sigma[i], state.cap.most(i));
    }
    for (int i = from; i < from + width; i++) {
      sigma[i] = clamp(sigma[i] * factor, tuning.minSigma(), tuning.maxSigma());
    }
    moments.finishUpdate(from, width);
  }
}
