package io.snes;

/** Watches a search. */
@FunctionalInterface
public interface Listener {
  /**
   * Called after each generation, on the thread that called {@code run} or {@code tell}, or in an
   * asynchronous run on the worker whose result completed the generation. It may read and save the
   * search.
   *
   * @return true to go on, or false to stop with {@link StopReason#CANCELLED}
   */
  boolean onGeneration(Progress progress);
}
