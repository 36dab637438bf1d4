package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.kernel.Kernel;
import java.io.IOException;

/** The mean has reached the end of the doubles, or a cost was infinitely good. */
final class Divergence implements Criterion {
  /** Looking at every coordinate this seldom costs nothing that can be measured. */
  private static final int PERIOD = 16;

  private boolean diverged;

  @Override
  public void observe(GenerationCosts generation, Snapshot now) {
    if (now.history().generations() % PERIOD == 0) {
      diverged = isAtCeiling(now.lengths().distribution());
    }
    diverged |= generation.lowestFeasible() == Double.NEGATIVE_INFINITY;
  }

  private static boolean isAtCeiling(Distribution distribution) {
    for (int i = 0; i < distribution.dimension(); i++) {
      if (Math.abs(distribution.mean(i)) >= Kernel.MAX_MEAN) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isMet(Snapshot now) {
    return diverged;
  }

  @Override
  public void write(Output out) throws IOException {
    out.flag(diverged);
  }

  @Override
  public void read(Input in) throws IOException {
    diverged = in.flag("diverged");
  }
}
