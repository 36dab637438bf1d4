package io.snes.evaluation;

import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The threads of one {@code run}: our own, and any executor's for calling the objective. */
public final class Workers implements AutoCloseable {
  private final OwnThreads own;
  private final @Nullable ExecutorWorkers borrowed;

  /**
   * Gets the threads of a run ready.
   *
   * @param shouldStop asked while the executor runs none of the tasks; true ends the wait
   */
  public Workers(int threads, @Nullable Executor executor, BooleanSupplier shouldStop) {
    this.own = new OwnThreads(threads);
    int maxCalls = threads == 1 ? Integer.MAX_VALUE : threads;
    this.borrowed = executor == null ? null : new ExecutorWorkers(executor, maxCalls, shouldStop);
  }

  /** Returns the threads for the search's own arithmetic. */
  public OwnThreads ownThreads() {
    return own;
  }

  /** Returns a bound on the worker numbers for so many items, which is at most their count. */
  public int workers(int count) {
    return borrowed == null ? own.workers(count) : count;
  }

  /** Calls the user's code, and breaks off if that throws or this thread is interrupted. */
  public void evaluate(int count, Job.Task task) {
    if (borrowed == null) {
      own.evaluate(count, task);
    } else {
      borrowed.evaluate(count, task);
    }
  }

  @Override
  public void close() {
    own.close();
  }
}
