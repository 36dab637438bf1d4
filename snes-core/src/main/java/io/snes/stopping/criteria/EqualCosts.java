package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.stopping.StopSettings;
import java.io.IOException;

/** All costs of many generations in a row lie within the relative tolerance of each other. */
final class EqualCosts implements Criterion {
  /** A relative spread this small is put down to rounding in the objective. */
  static final double ROUNDING = 1e-12;

  private final Band band = new Band();
  private boolean gradual;

  @Override
  public void observe(GenerationCosts generation, Snapshot now) {
    double tolerance = now.settings().fitnessTolerance();
    if (generation.spread() > 0) {
      gradual =
          Band.holds(generation.lowest(), generation.highest(), Math.max(tolerance, ROUNDING), 0);
    }
    band.observe(generation.lowestThatCounts(), generation.highest(), tolerance, 0);
  }

  /**
   * Says whether the last costs that differed did so barely. That is how they become equal at a
   * minimum; on a plateau they do so at once, and more patience may still find its edge.
   */
  boolean cameGradually() {
    return gradual;
  }

  @Override
  public boolean isMet(Snapshot now) {
    StopSettings settings = now.settings();
    return band.generations() >= (gradual ? settings.shortPatience() : settings.patience());
  }

  @Override
  public void write(Output out) throws IOException {
    band.write(out);
    out.flag(gradual);
  }

  @Override
  public void read(Input in) throws IOException {
    band.read(in);
    gradual = in.flag("gradual");
  }
}
