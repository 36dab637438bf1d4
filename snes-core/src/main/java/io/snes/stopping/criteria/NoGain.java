package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * The search has closed in, and for many generations neither a better point nor a smaller sigma has
 * come. Rounding in the objective can keep sigma from ever meeting its tolerance. Sigma counts
 * because at a kink or a wall, one lucky point can stay the best while the search still closes in.
 */
final class NoGain implements Criterion {
  /** Sigma counts as smaller if the mean of its logarithm has fallen by this much. */
  private static final double SHRUNK = 0.1;

  /** The mean of ln sigma, half the patience ago. */
  private double logSigma = Double.POSITIVE_INFINITY;

  private boolean stuck;

  @Override
  public void observe(GenerationCosts generation, Snapshot now) {
    long sinceGain = now.history().sinceGain();
    // At large d gains are rarer and sigma shrinks more slowly, so the wait grows with the window.
    long slowness = Math.max(1, now.window(generation.size()) / Snapshot.LEAST_WINDOW);
    long half = Math.max(1, now.settings().patience() / 2) * slowness;
    if (sinceGain == 0) {
      logSigma = Double.POSITIVE_INFINITY;
      stuck = false;
    } else if (sinceGain % half == 0 && now.lengths().hasClosedIn()) {
      double earlier = logSigma;
      logSigma = now.logSigma();
      stuck = logSigma > earlier - SHRUNK;
    }
  }

  @Override
  public boolean isMet(Snapshot now) {
    // Ties in the last digit need less patience. Integers tie while they wait for a rare move.
    boolean tying = now.history().keepsTying(now.settings()) && !now.lengths().isDiscrete();
    return now.settings().sigmaTolerance() > 0 && (stuck || (tying && now.lengths().hasClosedIn()));
  }

  @Override
  public void write(Output out) throws IOException {
    out.real(logSigma);
    out.flag(stuck);
  }

  @Override
  public void read(Input in) throws IOException {
    logSigma = in.real();
    stuck = in.flag("stuck");
  }
}
