package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.covariance.Pairs;
import io.snes.distribution.covariance.Path;
import io.snes.kernel.Kernel;
import java.io.IOException;

/**
 * The correlations of the correlated mode: a linear map from <em>white</em> noise to steps whose
 * every coordinate has unit variance. A change of scale goes into sigma.
 */
interface Shape {
  /** Takes a range of the mean's step, which begins at index 0 of both arrays. */
  @FunctionalInterface
  interface StepTaker {
    void take(int from, int width, double[] white, double[] shaped);
  }

  void tune(Tuning tuning, Rates rates);

  Candidates sample(long generation, Kernel kernel, Parallel threads);

  /** Returns how many of the last sample's candidates, from the first on, are random. */
  int sampled();

  /** Gathers what the last sample says of the shape, and hands over the mean's step. */
  void learn(Pairs pairs, Parallel threads, StepTaker taker);

  /**
   * Changes the shape and sigma by what was gathered, if it is time to.
   *
   * @param path the recent white steps of the mean
   */
  void adapt(Path path, Selection selection, Parallel threads);

  /** Returns about the variance along the narrowest direction, which is 1 without correlations. */
  double leastVariance();

  /** Forgets what holds only for the recent points. */
  void forgetPoints();

  void write(Output out) throws IOException;

  void read(Input in) throws IOException;
}
