package io.snes.stopping.criteria;

import io.snes.stopping.StopSettings;

/** Many generations in a row had only NaN or infinitely bad costs. */
final class UnusableCosts extends Streak {
  @Override
  boolean continuesWith(GenerationCosts generation) {
    return !(generation.lowest() < Double.POSITIVE_INFINITY);
  }

  @Override
  int lengthNeeded(StopSettings settings) {
    return settings.patience();
  }
}
