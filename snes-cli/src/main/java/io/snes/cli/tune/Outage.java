package io.snes.cli.tune;

import io.snes.cli.store.Call;
import io.snes.cli.store.History;
import io.snes.cli.store.Request;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tells a program that has broken from one that fails on bad settings. After several failures in a
 * row, a setting that worked is called again as a check.
 */
final class Outage {
  /** The failures in a row before the first check. Each check that passes doubles the number. */
  private static final int FIRST_PATIENCE = 8;

  /** So many calls over the whole range miss a working tenth of it in under 5% of searches. */
  private static final int CALLS_TO_GIVE_UP = 30;

  private final History history;
  private int patience = FIRST_PATIENCE;
  private int failuresInARow;
  private boolean anyCallEnded;

  Outage(History history) {
    this.history = history;
  }

  /** Takes each call as it ends. */
  void note(Call call) {
    anyCallEnded = true;
    failuresInARow = call.outcome().isOk() ? 0 : failuresInARow + 1;
  }

  void checkPassed() {
    patience *= 2;
  }

  /**
   * Returns the call to make as a check, if one is due. It is the quickest that worked, which costs
   * least and is the least likely to time out.
   *
   * @param lastChance whether the budget has only this call left
   */
  Optional<Request> check(boolean lastChance) {
    if (failuresInARow < (lastChance ? FIRST_PATIENCE : patience)) {
      return Optional.empty();
    }
    return history.applying().stream()
        .filter(call -> call.outcome().isOk())
        .min(
            Comparator.comparing((Call call) -> call.origin() == Call.Origin.IMPORTED)
                .thenComparingDouble(call -> call.outcome().seconds()))
        .map(Call::request);
  }

  /** Returns whether calls have been made, and no setting is known that works. */
  boolean nothingWorks() {
    return anyCallEnded && history.bestCall().isEmpty();
  }

  /** Returns whether enough calls have failed to give up a program that has never worked. */
  boolean isHopeless() {
    return nothingWorks() && failuresInARow >= CALLS_TO_GIVE_UP;
  }

  /**
   * Picks the failures that the broken program may be to blame for. A long call can succeed after
   * the outage has begun, so they are those that ended after the last success had started.
   */
  Predicate<Call> lostCalls() {
    double lastWorked =
        history.all().stream()
            .filter(call -> call.outcome().isOk())
            .mapToDouble(call -> call.elapsed() - call.outcome().seconds())
            .max()
            .orElse(0);
    return call -> call.failedHere() && call.elapsed() > lastWorked;
  }
}
