package io.snes.evaluation;

import io.snes.distribution.Parallel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The calling thread and its helpers, for the length of one {@code run} or {@code tell}.
 *
 * <p>Starting or waking a thread takes longer than a small generation does, which rules out a pool
 * with a queue. Helpers are called only to jobs that are expected to be long, or that a timer finds
 * to be so.
 */
public final class OwnThreads implements Parallel, AutoCloseable {
  /** Below this many samples, handing work to other threads costs what it gains. */
  private static final long LONG_JOB_SAMPLES = 300_000;

  private static final long LONG_JOB_NANOS = 100_000;

  /** Long jobs come in quick succession, so a helper stays awake this long after one. */
  private static final long SPIN_NANOS = 200_000;

  /** While evaluations are short, only one job in this many pays for reading the clock. */
  private static final int TIMING_PERIOD = 16;

  /** Operating systems refuse many more. Virtual threads, through an executor, have no limit. */
  private static final int MAX_THREADS = 4096;

  /** Asking for it takes longer than a small search does, in a container. */
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final int size;
  private final List<Thread> helpers;

  /** The job that helpers are called to. */
  private volatile @Nullable Job current;

  /** The short job under way, which the timer watches. */
  private volatile @Nullable Job watched;

  private volatile boolean closed;
  private boolean evaluationIsLong;
  private int evaluationJobs;

  /** Takes the most threads to use, the caller's included. Each is started only when needed. */
  public OwnThreads(int size) {
    this.size = Math.min(size, MAX_THREADS);
    this.helpers = size > 1 ? new CopyOnWriteArrayList<>() : List.of();
  }

  /** Returns how many threads may work on so many items. */
  int workers(int count) {
    return Math.min(size, count);
  }

  @Override
  public void forEach(int count, long samples, IntConsumer task) {
    if (size == 1 || count == 1 || samples < LONG_JOB_SAMPLES) {
      Parallel.NONE.forEach(count, samples, task);
      return;
    }
    int threads = Math.min(workers(count), CORES); // Arithmetic gains nothing from more.
    Job job = new Job(count, threads, false, (worker, item) -> task.accept(item));
    createHelpers(threads - 1);
    callHelpers(job, threads - 1);
    job.work(0);
    job.finish();
  }

  /** Calls the user's code, and breaks off if that throws or this thread is interrupted. */
  public void evaluate(int count, Job.Task task) {
    if (size == 1 || count == 1) {
      for (int item = 0; item < count; item++) {
        Job.checkInterrupt();
        task.run(0, item);
      }
      return;
    }
    createHelpers(workers(count) - 1);
    if (evaluationJobs == 0) {
      watch(null);
    }
    boolean timed = evaluationJobs++ % TIMING_PERIOD == 0 || evaluationIsLong;
    long started = timed ? System.nanoTime() : 0;
    Job job = new Job(count, 1, true, task);
    if (evaluationIsLong) {
      callHelpers(job, helpers.size());
    } else {
      watched = job;
    }
    job.work(0);
    job.finish();
    if (timed) {
      evaluationIsLong = System.nanoTime() - started > LONG_JOB_NANOS;
    }
  }

  /** Looks each millisecond, on the JDK's timer thread, for a job that was there the last time. */
  @SuppressWarnings("ReferenceEquality") // A job is told from the next by its identity.
  private void watch(@Nullable Job before) {
    Job job = watched;
    if (job != null && job == before) {
      callHelpers(job, helpers.size());
    }
    if (!closed) {
      Timer.IN_A_MILLISECOND.execute(() -> watch(job));
    }
  }

  /** Creates helpers on the caller's thread, whose class loader and thread locals they inherit. */
  private void createHelpers(int count) {
    while (helpers.size() < count) {
      int worker = helpers.size() + 1;
      Thread helper = new Thread(() -> serve(worker), "snes-worker-" + worker);
      helper.setDaemon(true);
      helpers.add(helper);
    }
  }

  private synchronized void callHelpers(Job job, int count) {
    if (job.isExhausted()) {
      return; // The timer came late, and must not displace a newer job.
    }
    current = job;
    for (int h = 0; h < count && !job.isExhausted(); h++) {
      Thread helper = helpers.get(h);
      if (helper.isAlive()) {
        LockSupport.unpark(helper);
      } else {
        helper.start();
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void serve(int worker) {
    Job done = null;
    long awakeUntil = System.nanoTime();
    while (!closed) {
      Job job = current;
      if (job != null && job != done) {
        job.help(worker);
        done = job;
        awakeUntil = System.nanoTime() + SPIN_NANOS;
      } else if (System.nanoTime() - awakeUntil < 0) {
        Thread.onSpinWait();
      } else {
        Thread.interrupted(); // An objective may have left it set, and then nothing would park.
        LockSupport.park(this);
      }
    }
  }

  /** Returns when every helper has ended. */
  @Override
  public void close() {
    if (size > 1) { // Each tell closes one of these, and a lock is felt at small d.
      endHelpers();
    }
  }

  private synchronized void endHelpers() {
    closed = true;
    boolean interrupted = false;
    for (Thread helper : helpers) {
      LockSupport.unpark(helper);
      while (helper.isAlive()) {
        try {
          helper.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Loaded only by searches with several threads. */
  private static final class Timer {
    static final Executor IN_A_MILLISECOND =
        CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS, Runnable::run);
  }
}
