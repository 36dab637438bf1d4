package io.snes.distribution.correlated;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Parallel;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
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

  /** Draws generations under one tuning. */
  @FunctionalInterface
  interface Sampling {
    Sample draw(long generation, Kernel kernel, Parallel threads);
  }

  /** One generation, and what the shape learns from it. */
  interface Sample {
    Candidates candidates();

    /** Returns how many of the candidates, from the first on, were drawn at random. */
    int drawn();

    /** Gathers what the ranking says of the shape, and hands over the mean's step. */
    void learn(Pairs pairs, Parallel threads, StepTaker taker);

    /**
     * Changes the shape and sigma by what was gathered, if it is time to.
     *
     * @param path the recent white steps of the mean
     */
    void adapt(EvolutionPath path, Selection selection, Parallel threads);
  }

  Sampling tune(Tuning tuning, Rates rates);

  /** Returns about the variance along the narrowest direction, which is 1 without correlations. */
  double leastVariance();

  /** Forgets what holds only for the recent points. */
  void forgetPoints();

  void write(Output out) throws IOException;

  void read(Input in) throws IOException;
}
