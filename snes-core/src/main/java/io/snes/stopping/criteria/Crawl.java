package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Costs have fallen in several windows, and sigma has not halved. Towards an optimum it shrinks
 * steadily. In a valley that does not follow the axes it stays as narrow as the valley, and the
 * mean creeps along.
 */
final class Crawl implements Criterion {
  private static final int WINDOWS = 4;
  private static final double HALVING = StrictMath.log(2);

  /** A crawl is dying away once a window brings less than this share of all that it has gained. */
  private static final double DYING_AWAY = 0.01;

  // The mean of ln sigma, and the lowest cost, when sigma had last halved.
  private double logSigma = Double.POSITIVE_INFINITY;
  private double firstCost = Double.POSITIVE_INFINITY;

  // The windows with a gain since then, and the latest of them.
  private long windows;
  private double lastCost = Double.POSITIVE_INFINITY;
  private double lastGain;

  @Override
  public void observe(GenerationCosts generation, Snapshot now) {
    if (!now.isEndOfWindow(generation)) {
      return;
    }
    double newLogSigma = now.logSigma();
    double cost = now.history().lowest();
    if (newLogSigma < logSigma - HALVING || firstCost == Double.POSITIVE_INFINITY) {
      logSigma = newLogSigma;
      firstCost = cost;
      windows = 0;
    } else if (cost < lastCost) {
      windows++;
      lastGain = lastCost - cost;
    }
    lastCost = cost;
  }

  @Override
  public boolean isMet(Snapshot now) {
    return windows >= WINDOWS;
  }

  /** Says whether the crawl gains ever less, as on the way to an optimum at infinity. */
  boolean isDyingAway() {
    return lastGain < DYING_AWAY * (firstCost - lastCost);
  }

  @Override
  public void write(Output out) throws IOException {
    out.real(logSigma);
    out.real(firstCost);
    out.integer(windows);
    out.real(lastCost);
    out.real(lastGain);
  }

  @Override
  public void read(Input in) throws IOException {
    logSigma = in.real();
    firstCost = in.real();
    windows = in.count("windows of a crawl");
    lastCost = in.real();
    lastGain = in.real();
  }
}
