package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Kernel;
import java.io.IOException;

/** One mode's way to draw candidates from the {@link Moments}, and to move those on. */
interface UpdateRule {
  /**
   * Takes new settings, before the first generation in a JVM and between any two. What was learned
   * stays. Unchanged settings change no bit.
   *
   * @return the utilities, best rank first
   */
  double[] tune(Tuning tuning);

  /** Returns a generation's candidates. It may be asked again, and then gives the same. */
  Candidates sample(long generation, Kernel kernel, Parallel threads);

  /** Learns from the last sample. A generation in which all candidates tie is left out. */
  void update(Selection selection, Parallel threads);

  /** Returns the least eigenvalue of the correlation matrix, roughly. */
  default double leastVariance() {
    return 1;
  }

  /** Forgets the recent steps, but no learned shape: the mean and sigma were set from outside. */
  void forgetPath();

  void write(Output out) throws IOException;

  /** Reads into a new rule, before it is tuned. */
  void read(Input in) throws IOException;
}
