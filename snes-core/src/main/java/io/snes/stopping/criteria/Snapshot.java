package io.snes.stopping.criteria;

import io.snes.stopping.Lengths;
import io.snes.stopping.StopSettings;

/**
 * All that a criterion may read.
 *
 * @param mayBeZero false once a check has shown that a tiny coordinate does not belong at zero
 */
public record Snapshot(Lengths lengths, StopSettings settings, History history, boolean mayBeZero) {
  /** The default window at small d. */
  static final int LEAST_WINDOW = 100;

  /** Returns the generations in which progress must show, which grow with d / lambda. */
  long window(int populationSize) {
    return settings.stagnationWindow() != 0
        ? settings.stagnationWindow()
        : LEAST_WINDOW + 10L * lengths.dimension() / populationSize;
  }

  public boolean isEndOfWindow(GenerationCosts generation) {
    return history.generations() % window(generation.size()) == 0;
  }

  /** Returns the mean of ln sigma. */
  double logSigma() {
    double sum = 0;
    for (int i = 0; i < lengths.dimension(); i++) {
      sum += StrictMath.log(lengths.distribution().sigma(i));
    }
    return sum / lengths.dimension();
  }
}
