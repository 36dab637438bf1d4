package io.snes;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Numbered items that threads claim one at a time, so that items of uneven cost balance out.
 *
 * <p>The items are cut into stretches. Each worker begins with its own and then helps with the
 * others, so from job to job it finds the same data in its cache.
 */
final class Job {
  /** Does one item. No two threads have the same worker number at once. */
  @FunctionalInterface
  interface Task {
    void run(int worker, int item);
  }

  private final int count;
  private final boolean interruptible;
  private final Task task;

  /** By stretch: how many claims have been made on it. */
  private final AtomicIntegerArray claims;

  private volatile @Nullable Throwable failure;

  // Guarded by this.
  private final List<Thread> helpers = new ArrayList<>();
  private boolean helpersInterrupted;
  private int guests;

  Job(int count, int stretches, boolean interruptible, Task task) {
    this.count = count;
    this.claims = new AtomicIntegerArray(stretches);
    this.interruptible = interruptible;
    this.task = task;
  }

  /** Throws if this thread is interrupted, and leaves it so. */
  static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw interruption(new InterruptedException());
    }
  }

  private static CancellationException interruption(InterruptedException cause) {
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

  private void workOn(int stretch, int worker) {
    int first = firstOf(stretch);
    int end = firstOf(stretch + 1);
    for (int item; failure == null && (item = first + claims.getAndIncrement(stretch)) < end; ) {
      if (interruptible) {
        checkInterrupt();
      }
      task.run(worker, item);
    }
  }

  private int firstOf(int stretch) {
    return (int) ((long) count * stretch / claims.length());
  }

  /** Works on another thread, which the owner will wait for. */
  void help(int worker) {
    synchronized (this) {
      if (isExhausted()) {
        return;
      }
      helpers.add(Thread.currentThread());
    }
    work(worker);
    synchronized (this) {
      helpers.remove(Thread.currentThread());
      if (helpersInterrupted) {
        Thread.interrupted(); // That was meant for this job, not for the thread's next one.
      }
      notifyAll();
    }
  }

  /** Helps as the next free worker, so that only threads which find work use up a number. */
  void helpAsGuest() {
    int worker;
    synchronized (this) {
      worker = guests++;
    }
    help(worker);
  }

  /** Stops the claiming of items. The first failure is the one that the owner gets. */
  synchronized void fail(Throwable e) {
    if (failure == null) {
      failure = e;
    }
    notifyAll();
  }

  /** Waits until no item is left or under way, then throws the first failure as it is. */
  synchronized void finish() {
    boolean interrupted = false;
    while (!isExhausted() || !helpers.isEmpty()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
        if (interruptible) {
          fail(interruption(e));
          helpersInterrupted = true;
          helpers.forEach(Thread::interrupt);
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (failure != null) {
      rethrow(failure);
    }
  }

  private boolean isExhausted() {
    for (int stretch = 0; failure == null && stretch < claims.length(); stretch++) {
      if (firstOf(stretch) + claims.get(stretch) < firstOf(stretch + 1)) {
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
