package io.snes.evaluation;

import java.lang.System.Logger.Level;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a user's executor, for the length of one {@code run}. An executor may be busy or
 * full, drop a task, be shut down, or be waiting for the caller's own thread. None of that is
 * reported, so the caller watches for it.
 */
public final class ExecutorWorkers {
  /** Thrown when the search should stop while no call is under way or can be started. */
  public static final class GaveUp extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private GaveUp() {
      super(null, null, false, false);
    }
  }

  private static final long POLL_NANOS = 1_000_000;
  private static final long LONGEST_POLL_NANOS = 50_000_000;

  /** An executor that has run nothing for this long is taken to be stuck. */
  private static final long STUCK_NANOS = 2_000_000_000;

  /**
   * A job, the number of threads that have joined it and that may, and a permit for each that has
   * left.
   */
  private record OpenJob(Job job, AtomicInteger joined, int maxJoined, Semaphore left) {}

  private final Executor executor;
  private final int maxThreads;
  private final BooleanSupplier shouldStop;

  /** Tasks that were accepted and have not begun, unless they were dropped. */
  private final AtomicInteger queued = new AtomicInteger();

  private volatile @Nullable OpenJob current;

  /** Set while the executor seems to be waiting for the caller's thread. */
  private volatile boolean deadlocked;

  private @Nullable RejectedExecutionException rejection;
  private boolean retried;
  private boolean warned;

  /** Takes the most calls to have under way at once. */
  public ExecutorWorkers(Executor executor, int maxThreads, BooleanSupplier shouldStop) {
    this.executor = executor;
    this.maxThreads = maxThreads;
    this.shouldStop = shouldStop;
  }

  /** Calls the user's code, with worker numbers below {@code count}. */
  public void evaluate(int count, Job.Task task) {
    Job job = new Job(count, 1, true, task);
    OpenJob open =
        new OpenJob(job, new AtomicInteger(), Math.min(count, maxThreads), new Semaphore(0));
    current = open;
    if (retried && !deadlocked) {
      queued.set(0); // Dropped tasks must not count for ever.
    }
    retried = false;
    try {
      submitUntilClaimed(open);
    } catch (InterruptedException e) {
      job.fail(Job.interruption(e));
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error e) {
      job.fail(e);
    }
    current = null;
    try {
      job.finish();
    } catch (CancellationException e) {
      // shutdownNow interrupts the executor's threads, which is no interrupt of the caller.
      if (executor instanceof ExecutorService service
          && service.isShutdown()
          && !Thread.currentThread().isInterrupted()) {
        throw shutDown(e);
      }
      throw e;
    }
  }

  private static RejectedExecutionException shutDown(@Nullable Exception cause) {
    return new RejectedExecutionException(
        "the executor was shut down before the search had ended", cause);
  }

  /** Returns once every item is claimed. */
  private void submitUntilClaimed(OpenJob open) throws InterruptedException {
    Job job = open.job();
    long idleSince = System.nanoTime();
    long retryAfter = POLL_NANOS;
    for (long poll = POLL_NANOS; ; poll = Math.min(2 * poll, LONGEST_POLL_NANOS)) {
      if (deadlocked) {
        join(open);
      }
      submit(open, open.maxJoined() - open.joined().get() - queued.get());
      if (job.isExhausted()
          || open.left().tryAcquire(poll, TimeUnit.NANOSECONDS)
          || job.isExhausted()) {
        return;
      }
      if (job.isHelped()) {
        idleSince = System.nanoTime();
        continue;
      }
      long idle = System.nanoTime() - idleSince;
      checkIdleExecutor(idle);
      if (idle > retryAfter) {
        submit(open, 1); // The tasks may have been dropped.
        retried = true;
        retryAfter = 2 * idle;
      }
    }
  }

  /** Submits tasks, for as long as the executor takes them. */
  private void submit(OpenJob open, int tasks) {
    for (int i = 0; i < tasks && !open.job().isExhausted(); i++) {
      queued.incrementAndGet();
      try {
        executor.execute(this::joinCurrentJob);
        rejection = null;
      } catch (RejectedExecutionException e) {
        queued.decrementAndGet();
        rejection = e;
        return;
      }
    }
  }

  /** A task may be left in the queue from an earlier job. It then works on the current one. */
  private void joinCurrentJob() {
    queued.updateAndGet(tasks -> Math.max(0, tasks - 1));
    deadlocked = false;
    OpenJob open = current;
    if (open != null) {
      join(open);
    }
  }

  private static void join(OpenJob open) {
    int worker = open.joined().getAndIncrement();
    if (worker < open.maxJoined()) {
      open.job().help(worker);
      open.left().release();
    }
  }

  private void checkIdleExecutor(long idle) {
    boolean stuck = idle > STUCK_NANOS;
    if (executor instanceof ExecutorService service
        && (service.isTerminated() || (stuck && service.isShutdown()))) {
      throw shutDown(rejection);
    }
    if (shouldStop.getAsBoolean()) {
      throw new GaveUp();
    }
    if (stuck && isPoolThread()) {
      deadlocked = true;
      warnOnce("The search may be holding the executor's last thread, and now evaluates on it.");
    } else if (stuck && rejection != null && queued.get() <= 0) {
      throw rejection;
    } else if (stuck) {
      warnOnce("It is busy, or drops tasks. The search waits for it.");
    }
  }

  /** No executor tells whether a thread is its own, but a stack tells whether it is any pool's. */
  private static boolean isPoolThread() {
    String pool = ThreadPoolExecutor.class.getName();
    return ForkJoinTask.inForkJoinPool()
        || StackWalker.getInstance().walk(s -> s.anyMatch(f -> f.getClassName().equals(pool)));
  }

  private void warnOnce(String cause) {
    if (!warned) {
      warned = true;
      System.getLogger("io.snes")
          .log(Level.WARNING, "The executor has run none of the search's tasks for 2 s. " + cause);
    }
  }
}
