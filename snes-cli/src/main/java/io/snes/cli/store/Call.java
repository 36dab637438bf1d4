package io.snes.cli.store;

import io.snes.cli.process.Outcome;

/**
 * A finished call.
 *
 * @param number counts the calls as they are started, from 1
 * @param elapsed the seconds that the search had run when the call ended
 */
public record Call(long number, Request request, Outcome outcome, double elapsed, Origin origin) {
  /** Where a call comes from, which decides how it counts. */
  public enum Origin {
    /** This search ran it, and it counts against the budget. */
    RUN,
    /** It was read from a file, and costs nothing. */
    IMPORTED,
    /** It failed while the program was broken, so it says nothing of its setting. */
    WITHDRAWN
  }

  /** Returns whether this search ran the call, and it gave no value. */
  public boolean failedHere() {
    return origin == Origin.RUN && !outcome.isOk();
  }

  Call withdrawn() {
    return new Call(number, request, outcome, elapsed, Origin.WITHDRAWN);
  }
}
