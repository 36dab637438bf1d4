package io.snes.stopping;

import io.snes.StopReason;

/** How a search ended. A checkpoint holds its position in this list, so new ones go at the end. */
public enum Finding {
  /** No step gains, and a search that was widened again came back. */
  CONVERGED(StopReason.CONVERGED),

  /** Sigma collapses, but not at a point that a widened search comes back to. */
  RIDGE(StopReason.STAGNATED),

  /** Nothing gains, and sigma has not shrunk. */
  STALLED(StopReason.STAGNATED),

  /** One point gave two values. */
  NOISE(StopReason.STAGNATED),

  /** No point met the constraints. */
  INFEASIBLE(StopReason.STAGNATED),

  FLAT(StopReason.FLAT_FITNESS),
  UNUSABLE(StopReason.NO_USABLE_FITNESS),
  DIVERGED(StopReason.DIVERGED),

  /** A restart follows, so there is no claim to test. */
  UNCHECKED(StopReason.STAGNATED),

  /** Variables have gone far out, to where costs no longer change. */
  RAN_OFF(StopReason.DIVERGED);

  private final StopReason reason;

  Finding(StopReason reason) {
    this.reason = reason;
  }

  /** Returns the reason that users are given. */
  public StopReason reason() {
    return reason;
  }
}
