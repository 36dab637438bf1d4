package io.snes.stopping.probes;

import org.jspecify.annotations.Nullable;

/** One question about the anchor, which is put in one or more rounds of steps. */
interface Probe {
  /** Returns the next round, which is never empty. It is called once for each round. */
  Steps steps();

  /**
   * Takes the costs of that round; infinite for a step that broke a constraint.
   *
   * @return null if it needs another round
   */
  @Nullable ProbeResult observe(double[] costs);
}
