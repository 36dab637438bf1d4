package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Several windows in a row brought neither a better point nor a smaller sigma. Sigma counts because
 * at large d, if it began too wide, it shrinks for thousands of generations before costs improve.
 */
final class Stagnation implements Criterion {
  /** Under pure noise, about one window in three shows no progress by chance. */
  private static final int WINDOWS = 3;

  // As they were at the end of the last window that showed progress.
  private double cost = Double.POSITIVE_INFINITY;
  private double logSigma = Double.POSITIVE_INFINITY;

  private long stalledWindows;

  @Override
  public void observe(GenerationCosts generation, Snapshot now) {
    if (!now.isEndOfWindow(generation)) {
      return;
    }
    double lowest = now.history().lowest();
    // Until a point is feasible, a better one is one that violates the constraints less.
    boolean gained =
        Double.isNaN(generation.best())
            ? now.history().sinceGain() < now.window(generation.size())
            : lowest + now.settings().margin(lowest) < cost;
    double newLogSigma = now.logSigma();
    if (gained || (newLogSigma < logSigma && !now.lengths().hasClosedIn())) {
      cost = lowest;
      logSigma = newLogSigma;
      stalledWindows = 0;
    } else {
      stalledWindows++;
    }
  }

  @Override
  public boolean isMet(Snapshot now) {
    return stalledWindows >= WINDOWS;
  }

  @Override
  public void write(Output out) throws IOException {
    out.real(cost);
    out.real(logSigma);
    out.integer(stalledWindows);
  }

  @Override
  public void read(Input in) throws IOException {
    cost = in.real();
    logSigma = in.real();
    stalledWindows = in.count("stalled windows");
  }
}
