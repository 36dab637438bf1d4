package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.stopping.StopSettings;
import java.io.IOException;

/** What several criteria need to know of the generations since the search last set out. */
public final class History {
  /**
   * Costs are well above the best if they differ by less than this share of their distance from it.
   */
  private static final double ABOVE_BEST = 0.01;

  private long generations;
  private double lowest = Double.POSITIVE_INFINITY;
  private long sinceGain;
  private long ties;
  private double resolution = Double.NaN;
  private boolean aboveBest;

  void observe(GenerationCosts generation) {
    aboveBest = generation.isAboveBest(ABOVE_BEST);
    generations++;
    boolean gained = generation.newBest() || generation.lowestFeasible() < lowest;
    boolean tied = generation.lowestFeasible() == generation.best();
    lowest = Math.min(lowest, generation.lowestFeasible());
    sinceGain = gained ? 0 : sinceGain + 1;
    ties = gained ? 0 : ties + (tied ? 1 : 0);
    if (generation.gap() < Double.POSITIVE_INFINITY) {
      // It rises slowly, so that the jump at a penalty's wall does not count.
      resolution = resolution > 0 ? Math.min(generation.gap(), 2 * resolution) : generation.gap();
    }
  }

  public long generations() {
    return generations;
  }

  /** Returns the lowest feasible cost; infinite if there was none. */
  public double lowest() {
    return lowest;
  }

  /** Returns the number of generations since one brought a better point. */
  long sinceGain() {
    return sinceGain;
  }

  /** Says whether candidates keep equalling the best cost, as on a plateau or in the last digit. */
  public boolean keepsTying(StopSettings settings) {
    return ties >= settings.shortPatience();
  }

  /**
   * Says whether the last generation was somewhere else than the best point, going by its costs.
   */
  public boolean isAboveBest() {
    return aboveBest;
  }

  /** Says whether any two costs of one generation have differed. */
  public boolean haveCostsDiffered() {
    return !Double.isNaN(resolution);
  }

  /** Returns a low estimate of the latest gaps between costs; NaN until two costs have differed. */
  public double resolution() {
    return resolution;
  }

  void write(Output out) throws IOException {
    out.integer(generations);
    out.real(lowest);
    out.integer(sinceGain);
    out.integer(ties);
    out.real(resolution);
    out.flag(aboveBest);
  }

  void read(Input in) throws IOException {
    generations = in.count("generations watched");
    lowest = in.real();
    sinceGain = in.count("generations since a gain");
    ties = in.count("ties");
    resolution = in.real();
    aboveBest = in.flag("aboveBest");
  }
}
