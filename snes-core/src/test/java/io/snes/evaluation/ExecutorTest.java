package io.snes.evaluation;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snes.Fixtures;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a user's executor does, the search finishes or says why it cannot. */
@Timeout(60)
class ExecutorTest {
  @AutoClose("shutdownNow")
  private ExecutorService pool = Executors.newSingleThreadExecutor();

  private static Snes.Builder search() {
    return ones(5).populationSize(40).maxGenerations(60);
  }

  private static void assertFinishes(Result result) {
    assertThat(result.toString()).isEqualTo(search().build().run(Fixtures::sphere).toString());
  }

  private void usePool(int slots, boolean discards) {
    BlockingQueue<Runnable> queue =
        slots == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(slots);
    RejectedExecutionHandler policy =
        discards ? new ThreadPoolExecutor.DiscardPolicy() : new ThreadPoolExecutor.AbortPolicy();
    pool = new ThreadPoolExecutor(2, 2, 1, SECONDS, queue, policy);
  }

  @ParameterizedTest
  @CsvSource({"10, false", "10, true", "0, false", "0, true"})
  void aSmallQueueIsEnough(int slots, boolean discards) {
    usePool(slots, discards);
    assertFinishes(search().executor(pool).build().run(Fixtures::sphere));
  }

  @Test
  void aSearchMayHoldItsPoolsOnlyThread() throws Exception {
    assertFinishes(pool.submit(() -> search().executor(pool).build().run(Fixtures::sphere)).get());
  }

  @Test
  void droppedTasksAreSubmittedAgain() {
    AtomicLong tasks = new AtomicLong();
    Executor lossy =
        task -> {
          if (tasks.incrementAndGet() % 3 == 0) {
            pool.execute(task);
          }
        };
    assertFinishes(search().executor(lossy).build().run(Fixtures::sphere));
  }

  @Test
  void timeAndCancelEndASearchWhoseTasksNeverRun() {
    Snes.Builder builder = search().executor(task -> {});
    Snes cancelled = builder.build();
    CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(cancelled::cancel);
    assertThat(cancelled.run(Fixtures::sphere).stopReason()).isEqualTo(StopReason.CANCELLED);
    assertThat(builder.maxTime(Duration.ofMillis(50)).build().run(Fixtures::sphere).stopReason())
        .isEqualTo(StopReason.MAX_TIME);
  }

  @Test
  void aShutdownThatInterruptsACallIsNoInterruptOfTheCaller() {
    AtomicLong calls = new AtomicLong();
    Snes snes = search().executor(pool).build();
    assertThatThrownBy(
            () ->
                snes.run(
                    x -> {
                      if (calls.incrementAndGet() == 5) {
                        pool.shutdownNow();
                      }
                      return sphere(x);
                    }))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("shut down");
    assertThat(snes.evaluations()).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aShutdownIsReported(boolean now) {
    usePool(100, true);
    Snes snes =
        search()
            .executor(pool)
            .listener(
                p -> {
                  if (now) {
                    pool.shutdownNow();
                  } else {
                    pool.shutdown();
                  }
                  return true;
                })
            .build();
    assertThatThrownBy(() -> snes.run(Fixtures::sphere))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("shut down");
    assertThat(snes.result().value()).isEqualTo(sphere(snes.result().point()));
  }
}
