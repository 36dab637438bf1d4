package io.snes.evaluation;

import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Numbered items that threads claim one at a time, so that items of uneven cost balance out.
 *
 * <p>The items are cut into ranges. Each worker begins with its own range and then helps with the
 * others, so from job to job it finds the same data in its cache. The thread that made the job is
 * its owner, and any other is a helper.
 */
public final class Job {
  /** Does one item. No two threads have the same worker number at once. */
  @FunctionalInterface
  public interface Task {
    void run(int worker, int item);
  }

  /** The last helper is seldom far behind, and being woken would take longer than this. */
  private static final long SPIN_NANOS = 50_000;

  private final int count;
  private final boolean interruptible;
  private final Task task;

  /** By range: how many claims have been made on it. */
  private final AtomicIntegerArray claims;

  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** Counts the owner and the helpers at work. Once it is zero, no helper may begin. */
  private final AtomicInteger working = new AtomicInteger(1);

  /** Opened by a helper that is the last to finish. A Phaser would hold only 65,535 of them. */
  private final CountDownLatch finished = new CountDownLatch(1);

  private final Queue<FutureTask<?>> helpers = new ConcurrentLinkedQueue<>();

  Job(int count, int ranges, boolean interruptible, Task task) {
    this.count = count;
    this.claims = new AtomicIntegerArray(ranges);
    this.interruptible = interruptible;
    this.task = task;
  }

  /** Throws if this thread is interrupted, and leaves it so. */
  public static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw interruption(new InterruptedException());
    }
  }

  static CancellationException interruption(InterruptedException cause) {
    CancellationException cancelled = new CancellationException("the search was interrupted");
    cancelled.initCause(cause);
    return cancelled;
  }

  /** Works on the owner's thread until no item is left to claim. */
  void work(int worker) {
    try {
      for (int turn = 0; turn < claims.length(); turn++) {
        workOn((worker + turn) % claims.length(), worker);
      }
    } catch (Throwable e) {
      fail(e);
    }
  }

  private void workOn(int range, int worker) {
    int first = firstOf(range);
    int end = firstOf(range + 1);
    for (int item;
        failure.get() == null && (item = first + claims.getAndIncrement(range)) < end; ) {
      if (interruptible) {
        checkInterrupt();
      }
      task.run(worker, item);
    }
  }

  private int firstOf(int range) {
    return (int) ((long) count * range / claims.length());
  }

  /**
   * Works on another thread, which the owner will wait for. There is at most one worker per item.
   */
  void help(int worker) {
    if (worker >= count || isExhausted() || working.getAndUpdate(n -> n == 0 ? 0 : n + 1) == 0) {
      return;
    }
    // A future can be interrupted while it runs, and never after.
    FutureTask<?> share = new FutureTask<>(() -> work(worker), null);
    helpers.add(share);
    share.run();
    if (share.isCancelled()) {
      Thread.interrupted(); // That was meant for this job, not for the thread's next one.
    }
    if (working.decrementAndGet() == 0) {
      finished.countDown();
    }
  }

  /** Says whether any helper is at work. */
  boolean isHelped() {
    return working.get() > 1;
  }

  /** Stops the claiming of items. The first failure is the one that the owner gets. */
  void fail(Throwable e) {
    failure.compareAndSet(null, e);
  }

  /** Waits for the helpers, once no item is left to claim. Throws the first failure as it is. */
  void finish() {
    if (isHelped()) {
      long began = System.nanoTime();
      while (isHelped() && System.nanoTime() - began < SPIN_NANOS) {
        Thread.onSpinWait();
      }
    }
    if (working.decrementAndGet() > 0) {
      awaitHelpers();
    }
    Throwable first = failure.get();
    if (first != null) {
      rethrow(first);
    }
  }

  /** An interrupt is passed on to the helpers, but their calls must still return first. */
  private void awaitHelpers() {
    boolean interrupted = false;
    while (finished.getCount() > 0) {
      try {
        finished.await();
      } catch (InterruptedException e) {
        interrupted = true;
        if (interruptible) {
          fail(interruption(e));
          helpers.forEach(helper -> helper.cancel(true));
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Says whether every item is claimed, or one has failed. */
  boolean isExhausted() {
    for (int range = 0; failure.get() == null && range < claims.length(); range++) {
      if (firstOf(range) + claims.get(range) < firstOf(range + 1)) {
        return false;
      }
    }
    return true;
  }

  /** Other JVM languages throw checked exceptions undeclared; they pass as on a single thread. */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void rethrow(Throwable e) throws T {
    throw (T) e;
  }
}
