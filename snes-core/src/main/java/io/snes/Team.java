package io.snes;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The calling thread and its helpers, for the length of one {@code run} or {@code tell}.
 *
 * <p>Waking a thread takes longer than a small generation does. So helpers are woken only for jobs
 * that are expected to be long; otherwise they doze, and join any job that outlasts a doze.
 */
final class Team implements AutoCloseable {
  /** It has no helpers, and so no state: any thread may use it. */
  static final Team SOLO = new Team(1);

  private static final long LONG_JOB_NANOS = 100_000;
  private static final long DOZE_NANOS = 1_000_000;

  /** Long jobs come in quick succession, so a helper stays awake this long after one. */
  private static final long SPIN_NANOS = 200_000;

  /** While evaluations are short, only one job in this many pays for reading the clock. */
  private static final int TIMING_PERIOD = 16;

  private record Posting(Job job, boolean isLong) {}

  private final int size;
  private final List<Thread> helpers = new ArrayList<>(0);
  private volatile @Nullable Posting posting;
  private volatile boolean closed;
  private boolean evaluationIsLong = true;
  private int evaluationJobs;

  Team(int size) {
    this.size = size;
  }

  /** Does the library's own work, which always finishes, whether or not it is interrupted. */
  void compute(int count, boolean isLong, Job.Task task) {
    if (size == 1 || count == 1 || !isLong) {
      for (int item = 0; item < count; item++) {
        task.run(0, item);
      }
    } else {
      share(new Job(count, Math.min(size, count), false, task), count, true);
    }
  }

  /** Calls the user's code, and breaks off if that throws or this thread is interrupted. */
  void evaluate(int count, Job.Task task) {
    if (size == 1 || count == 1) {
      for (int item = 0; item < count; item++) {
        Job.checkInterrupt();
        task.run(0, item);
      }
      return;
    }
    boolean timed = evaluationIsLong || ++evaluationJobs % TIMING_PERIOD == 0;
    long started = timed ? System.nanoTime() : 0;
    share(new Job(count, 1, true, task), count, evaluationIsLong);
    if (timed) {
      evaluationIsLong = System.nanoTime() - started > LONG_JOB_NANOS;
    }
  }

  private void share(Job job, int count, boolean isLong) {
    while (helpers.size() < Math.min(size, count) - 1) {
      int worker = helpers.size() + 1;
      Thread helper = new Thread(() -> serve(worker), "snes-worker-" + worker);
      helper.setDaemon(true);
      helper.start();
      helpers.add(helper);
    }
    posting = new Posting(job, isLong);
    if (isLong) {
      helpers.forEach(LockSupport::unpark);
    }
    job.work(0);
    job.finish();
  }

  @SuppressWarnings("ReferenceEquality") // A posting is told from the next by its identity.
  private void serve(int worker) {
    Posting seen = null;
    Posting done = null;
    long awakeUntil = System.nanoTime();
    while (!closed) {
      Posting current = posting;
      if (current != null && current != done && (current.isLong() || current == seen)) {
        current.job().help(worker);
        done = current;
        awakeUntil = System.nanoTime() + (current.isLong() ? SPIN_NANOS : 0);
      } else if (System.nanoTime() - awakeUntil < 0) {
        Thread.onSpinWait();
      } else {
        seen = current;
        LockSupport.parkNanos(DOZE_NANOS);
      }
    }
  }

  /** Returns when every helper has ended. */
  @Override
  public void close() {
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
}
