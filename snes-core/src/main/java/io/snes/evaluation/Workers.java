package io.snes.evaluation;

import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The threads of one {@code run}: our own team, and any executor's for calling the objective. */
public final class Workers implements AutoCloseable {
  private final int threads;
  private final OwnThreads team;
  private final @Nullable ExecutorWorkers guests;

  /** Takes, as {@code shouldStop}, what to ask while an executor runs nothing. */
  public Workers(int threads, @Nullable Executor executor, BooleanSupplier shouldStop) {
    this.threads = threads;
    this.team = new OwnThreads(threads);
    int maxGuests = threads == 1 ? Integer.MAX_VALUE : threads;
    this.guests = executor == null ? null : new ExecutorWorkers(executor, maxGuests, shouldStop);
  }

  public OwnThreads team() {
    return team;
  }

  /** Returns a bound on the worker numbers for so many items. */
  public int workers(int count) {
    return guests == null ? threads : count;
  }

  /** Calls the user's code, and breaks off if that throws or this thread is interrupted. */
  public void evaluate(int count, Job.Task task) {
    if (guests == null) {
      team.evaluate(count, task);
    } else {
      guests.evaluate(count, task);
    }
  }

  @Override
  public void close() {
    team.close();
  }
}
