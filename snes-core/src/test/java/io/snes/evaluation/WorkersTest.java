package io.snes.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** No number of threads or of calls at once is too large. */
@Timeout(60)
class WorkersTest {
  /** JDK 17 has no virtual threads, so each call here begins the next on one deep stack. */
  @Test
  void seventyThousandCallsMayBeUnderWayAtOnce() throws Exception {
    int count = 70_000;
    AtomicInteger underWay = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    AtomicReference<Job> job = new AtomicReference<>();
    Job.Task call =
        (worker, item) -> {
          most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
          job.get().help(worker + 1);
          underWay.decrementAndGet();
        };
    job.set(new Job(count, 1, true, call));
    FutureTask<?> calls = new FutureTask<>(() -> job.get().help(0), null);
    new Thread(null, calls, "deep", 256 << 20).start();
    calls.get();
    job.get().finish();
    assertThat(most).hasValue(count);
  }

  @Test
  void workerNumbersStayBelowTheCountOfItems() {
    try (Workers workers = new Workers(Integer.MAX_VALUE, null, () -> false)) {
      for (int count : new int[] {40, 40, 3, 2, 40, 3}) {
        AtomicIntegerArray callsByWorker = new AtomicIntegerArray(workers.workers(count));
        AtomicInteger calls = new AtomicInteger();
        workers.evaluate(
            count,
            (worker, item) -> {
              callsByWorker.incrementAndGet(worker);
              calls.incrementAndGet();
              LockSupport.parkNanos(2_000_000);
            });
        assertThat(callsByWorker.length()).isEqualTo(count);
        assertThat(calls).hasValue(count);
      }
    }
  }
}
