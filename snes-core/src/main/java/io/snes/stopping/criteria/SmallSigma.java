package io.snes.stopping.criteria;

import io.snes.kernel.Kernel;
import io.snes.stopping.Lengths;
import io.snes.stopping.StopSettings;

/** Every sigma is within the tolerance of its coordinate's magnitude. */
final class SmallSigma implements Criterion {
  /** No relative tolerance is ever met at zero, so this fraction of the extent is enough there. */
  private static final double AT_ZERO = 0x1p-40;

  @Override
  public boolean isMet(Snapshot now) {
    Lengths lengths = now.lengths();
    for (int i = 0; i < lengths.dimension(); i++) {
      if (!isSmall(i, now)) {
        return false;
      }
    }
    // Integers that have settled still make their rare moves, which need time to pay.
    return now.history().generations() > 0 && !lengths.isDiscrete();
  }

  private static boolean isSmall(int i, Snapshot now) {
    Lengths lengths = now.lengths();
    double tolerance = now.settings().sigmaTolerance();
    double sigma = lengths.looseSigma(i);
    double magnitude = Math.abs(lengths.distribution().mean(i));
    // A tolerance that the initial sigma already meets says nothing of where the optimum is.
    double relative =
        tolerance * magnitude < lengths.initialSigma(i)
            ? tolerance
            : Math.min(tolerance, StopSettings.DEFAULT.sigmaTolerance());
    // Updates lift a sigma a little off its floor again.
    return sigma <= Math.max(relative * magnitude, 1e3 * Kernel.MIN_SIGMA)
        || (now.mayBeZero()
            && tolerance > 0
            && sigma <= AT_ZERO * lengths.extent(i)
            && lengths.isNearZero(i));
  }
}
