package io.snes.stopping;

/**
 * The wall time of a search. It stands still between a save and the resumed search's first step.
 */
public final class Clock {
  private final long earlierNanos;
  private boolean running;
  private long startedAt;

  /** Takes the time that the search had spent when it was saved. */
  public Clock(long earlierNanos) {
    this.earlierNanos = earlierNanos;
  }

  /** Starts the clock, unless it runs. */
  public void start() {
    if (!running) {
      running = true;
      startedAt = System.nanoTime();
    }
  }

  public long nanos() {
    return earlierNanos + (running ? System.nanoTime() - startedAt : 0);
  }
}
