package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Algebra;
import java.io.IOException;

/** What a mode has learned besides the mean and sigma. It outlasts any {@link Tuning}. */
public interface RuleState {
  /**
   * Returns a new rule that works on this state with these settings. A rule that is made again with
   * the same settings goes on with the same bits.
   */
  UpdateRule tune(Tuning tuning);

  /** Returns the least eigenvalue of the correlation matrix, roughly. */
  default double leastVariance() {
    return 1;
  }

  /** Turns a padded row of standard normals into a step in sigmas, in place. */
  default void correlate(Algebra algebra, double[] row) {}

  /**
   * Learns what it can from samples with known costs, best first. The mean and sigma have just been
   * set to the best of them and to their spread, and the paths forgotten.
   */
  default void fit(Algebra algebra, double[][] samples, double[] costs) {}

  /** Forgets the recent steps, but no learned shape: the mean and sigma were set from outside. */
  void forgetPath();

  void write(Output out) throws IOException;

  /** Reads into a new state, before it is tuned. */
  void read(Input in) throws IOException;
}
