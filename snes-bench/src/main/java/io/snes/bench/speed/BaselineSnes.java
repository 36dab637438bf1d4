package io.snes.bench.speed;

import io.snes.Objective;
import java.util.Arrays;
import org.apache.commons.rng.sampling.distribution.NormalizedGaussianSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.openjdk.jmh.annotations.CompilerControl;

/**
 * SNES as a good Java programmer would write it: Commons RNG's ziggurat, no allocation, and simple
 * loops that the JIT vectorises by itself. It keeps no best point and has no stop rules.
 */
final class BaselineSnes {
  private final NormalizedGaussianSampler normal =
      ZigguratSampler.NormalizedGaussian.of(RandomSource.XO_RO_SHI_RO_128_PP.create(1L));
  private final PlainRanking ranking;
  private final double[] mean;
  private final double[] sigma;
  private final double[][] normals;
  private final double[] z;
  private final double[] fitness;
  private final double[] gMean;
  private final double[] gSigma;

  BaselineSnes(double[] start, int size) {
    int d = start.length;
    ranking = new PlainRanking(d, size);
    mean = start.clone();
    sigma = new double[d];
    Arrays.fill(sigma, 1);
    normals = new double[size][d];
    z = new double[d];
    fitness = new double[size];
    gMean = new double[d];
    gSigma = new double[d];
  }

  /** Returns the fitness of one of the last candidates. */
  double run(Objective objective, int generations) {
    for (int g = 0; g < generations; g++) {
      for (int k = 0; k < fitness.length; k++) {
        sample(normals[k]);
        fitness[k] = objective.evaluate(z);
      }
      double[] utilities = ranking.utilities(fitness);
      Arrays.fill(gMean, 0);
      Arrays.fill(gSigma, 0);
      for (int k = 0; k < fitness.length; k++) {
        accumulate(normals[k], utilities[k]);
      }
      update();
    }
    return fitness[0];
  }

  /** On its own, the JIT compiles this loop to quicker code. */
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void draw(NormalizedGaussianSampler normal, double[] s) {
    for (int i = 0; i < s.length; i++) {
      s[i] = normal.sample();
    }
  }

  private void sample(double[] s) {
    draw(normal, s);
    for (int i = 0; i < s.length; i++) {
      z[i] = mean[i] + sigma[i] * s[i];
    }
  }

  private void accumulate(double[] s, double u) {
    // Centred utilities sum to zero, so the 1 in s^2 - 1 drops out.
    for (int i = 0; i < s.length; i++) {
      double us = u * s[i];
      gSigma[i] += us * s[i];
      gMean[i] += us;
    }
  }

  private void update() {
    for (int i = 0; i < mean.length; i++) {
      mean[i] += sigma[i] * gMean[i];
      sigma[i] *= Math.exp(ranking.sigmaRate / 2 * gSigma[i]);
    }
  }
}
