package io.snes.engine;

import java.util.concurrent.atomic.AtomicReference;

/**
 * A request to stop, from any thread. It lasts until the search has had the chance to act on it and
 * the caller goes on regardless. Looking at it changes nothing.
 */
final class Cancellation {
  private enum State {
    NONE,
    REQUESTED,
    DELIVERED
  }

  private final AtomicReference<State> state = new AtomicReference<>(State.NONE);

  void request() {
    state.set(State.REQUESTED);
  }

  boolean isRequested() {
    return state.get() != State.NONE;
  }

  /** Marks the end of a {@code run} or of a {@code tell}, where the caller can see any request. */
  void deliver() {
    change(State.REQUESTED, State.DELIVERED);
  }

  /** Marks that the caller goes on. */
  void proceed() {
    change(State.DELIVERED, State.NONE);
  }

  private void change(State from, State to) {
    if (state.get() == from) { // Spares most generations an atomic write.
      state.compareAndSet(from, to);
    }
  }
}
