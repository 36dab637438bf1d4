package io.snes.stopping.criteria;

import io.snes.stopping.StopSettings;

/**
 * The search is settling on a worse optimum than one that is known: its costs differ far less from
 * each other than from the best. The last digits of that optimum are not worth their evaluations.
 * Nor are those of any optimum whose costs differ by rounding alone, and bring no gain.
 */
final class WorseOptimum extends Streak {
  private static final double SPREAD_TO_DISTANCE = 1e-4;

  @Override
  boolean continuesWith(GenerationCosts generation) {
    boolean onlyRounding =
        !generation.newBest()
            && Band.holds(
                generation.lowestThatCounts(), generation.highest(), EqualCosts.ROUNDING, 0);
    return generation.spread() > 0 && (onlyRounding || generation.isAboveBest(SPREAD_TO_DISTANCE));
  }

  @Override
  int lengthNeeded(StopSettings settings) {
    return settings.shortPatience();
  }
}
