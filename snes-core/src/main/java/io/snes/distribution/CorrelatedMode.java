package io.snes.distribution;

import io.snes.checkpoint.Output;
import io.snes.distribution.correlated.CorrelatedState;
import io.snes.input.Checks;
import java.io.IOException;

/** The mode that learns correlations along so many directions; with d of them, all. */
record CorrelatedMode(int directions) implements Mode {
  /** Stands for this mode in a checkpoint. */
  static final int NUMBER = 2;

  /** Up to here all correlations are learned. The evaluations that this takes grow as d^2. */
  private static final int MAX_FULL = 160;

  private static final int USUAL_DIRECTIONS = 16;

  /** A direction needs a slot to prove itself in, beside those that chance fills. */
  private static final int MIN_SLOTS = 4;

  /** The most numbers that the usual directions take together; each is stored twice. */
  private static final int DIRECTION_BUDGET = 4_000_000;

  static int usualDirections(int d) {
    return d <= MAX_FULL ? d : Math.max(1, Math.min(USUAL_DIRECTIONS, DIRECTION_BUDGET / d));
  }

  static void checkDirections(int d, int directions) {
    boolean valid = directions >= 1 && directions <= d;
    Checks.require(valid, "directions", directions, "from 1 to the number of variables, " + d);
  }

  static CorrelatedMode of(int d, int directions) {
    checkDirections(d, directions);
    int slots = Math.max(MIN_SLOTS, directions);
    // All directions but one, and the common scale, make a full covariance too.
    return new CorrelatedMode(slots >= d - 1 ? d : slots);
  }

  @Override
  public boolean isCorrelated() {
    return true;
  }

  @Override
  public int populationSize(int d) {
    return Curves.usualSize(d);
  }

  @Override
  public long work(int d) {
    return directions == d ? 50 + d / 4 : 2 + directions / 4;
  }

  @Override
  public long bytes(int d, int size) {
    return CorrelatedState.bytes(d, directions, size);
  }

  @Override
  public RuleState newState(Moments moments) {
    // The number may come from a file, so it is checked again.
    return new CorrelatedState(moments, of(moments.dimension(), directions).directions);
  }

  @Override
  public void write(Output out) throws IOException {
    out.integer(NUMBER);
    out.integer(directions);
  }
}
