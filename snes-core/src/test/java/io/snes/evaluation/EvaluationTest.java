package io.snes.evaluation;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snes.BatchObjective;
import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Snes;
import io.snes.StopReason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way to evaluate gives one trajectory. */
@Timeout(120)
class EvaluationTest {
  private static Snes.Builder search(int d, boolean accelerated) {
    return ones(d, accelerated).bounds(filled(d, 0.5), filled(d, 9)).maxGenerations(8);
  }

  private static List<Object> after(Snes.Builder builder, Function<Snes, Result> run) {
    Snes snes = builder.build();
    Result result = run.apply(snes);
    assertThat(result.generations()).isEqualTo(8);
    return stateOf(snes);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "37, true", "1025, false", "12345, false", "12345, true"})
  void allInterfacesAndThreadCountsAgree(int d, boolean accelerated) {
    Function<Snes, Result> run = snes -> snes.run(Fixtures::sphere);
    Function<Snes, Result> batch =
        snes ->
            snes.runBatch(
                (z, fitness) ->
                    Arrays.setAll(fitness, k -> sphere(Arrays.copyOfRange(z, k * d, k * d + d))));
    Function<Snes, Result> remote =
        snes ->
            snes.runPopulations(
                p -> Fixtures.evaluate(Population.fromBytes(p.toBytes()), Fixtures::sphere));
    List<Object> expected = after(search(d, accelerated), run);

    for (int threads : new int[] {1, 3}) {
      Snes.Builder builder = search(d, accelerated).threads(threads);
      for (Function<Snes, Result> way : List.of(run, batch, remote)) {
        assertThat(after(builder, way)).isEqualTo(expected);
      }
      assertThat(after(builder.executor(Runnable::run), run)).isEqualTo(expected);
      assertThat(after(builder, snes -> loop(snes, Fixtures::sphere)).subList(0, 2))
          .isEqualTo(expected.subList(0, 2));
    }
  }

  @Test
  void aPopulationMayBeReadByManyThreads() {
    // From bytes, it keeps no normals, and each thread draws its own.
    Population population =
        Population.fromBytes(ones(3000).populationSize(200).build().ask().toBytes());
    assertThat(
            IntStream.range(0, 200)
                .parallel()
                .mapToDouble(k -> sphere(population.candidate(k)))
                .toArray())
        .isEqualTo(Fixtures.evaluate(population, Fixtures::sphere));
  }

  @Test
  void shortFloatCandidatesAreTheDoublesRounded() {
    Population population = ones(47).build().ask();
    float[] floats = new float[47];
    population.copyTo(2, floats);
    double[] doubles = population.candidate(2);
    assertThat(IntStream.range(0, 47)).allMatch(i -> floats[i] == (float) doubles[i]);
  }

  @Test
  void aFloatRunReportsThePointThatWasEvaluated() {
    Result result =
        ones(7)
            .target(1e-6)
            .build()
            .runFloats(x -> sphere(IntStream.range(0, 7).mapToDouble(i -> x[i]).toArray()));
    assertThat(result.value()).isEqualTo(sphere(result.point())).isLessThan(1e-6);
  }

  @Test
  void anObjectiveMayOverwriteItsArgument() {
    Function<Snes, Result> vandal =
        snes ->
            snes.run(
                x -> {
                  double value = sphere(x);
                  Arrays.fill(x, 99);
                  return value;
                });
    assertThat(after(search(5, false), vandal))
        .isEqualTo(after(search(5, false), snes -> snes.run(Fixtures::sphere)));
  }

  @Test
  void byDefaultOnlyTheCallersThreadEvaluates() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    ones(20_000).maxGenerations(2).build().run(x -> threads.add(Thread.currentThread()) ? 1 : 0);
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5000})
  void aSlowCandidateHoldsUpNoOther(int quickGenerationsBefore) {
    long slowCall = 2 + 10L * quickGenerationsBefore;
    AtomicLong calls = new AtomicLong();
    CountDownLatch others = new CountDownLatch(9);
    Snes snes =
        ones(10)
            .threads(2)
            .sigmaLimits(0.1, 1)
            .ignore(StopReason.STAGNATED)
            .maxGenerations(quickGenerationsBefore + 1)
            .build();
    snes.run(
        x -> {
          long call = calls.incrementAndGet();
          if (call == slowCall) {
            await(others);
          } else if (call > slowCall) {
            others.countDown();
          }
          return sphere(x);
        });
    assertThat(others.getCount()).isZero();
  }

  @Test
  void allThreadsEvaluateAtOnce() {
    CountDownLatch startAndFour = new CountDownLatch(5);
    ones(10)
        .threads(4)
        .maxGenerations(1)
        .build()
        .run(
            x -> {
              startAndFour.countDown();
              if (x[0] != 1) {
                await(startAndFour);
              }
              return 0;
            });
    assertThat(startAndFour.getCount()).isZero();
    assertNoWorkerIsLeft();
  }

  @Test
  void aSuppliedExecutorDoesAllEvaluationsAndStaysOpen() {
    ExecutorService pool = Executors.newFixedThreadPool(3, task -> new Thread(task, "mine"));
    Set<String> names = ConcurrentHashMap.newKeySet();
    Snes snes = ones(10).executor(pool).maxGenerations(20).build();
    try {
      snes.run(
          x -> {
            names.add(Thread.currentThread().getName());
            return sphere(x);
          });
      assertThat(names).containsExactly("mine");
      assertThat(pool.isShutdown()).isFalse();
    } finally {
      pool.shutdown();
    }
    assertThatThrownBy(() -> ones(10).executor(pool).build().run(x -> 0))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 37", "3, 37"})
  void afterAnExceptionTheSearchGoesOnAsIfNothingHappened(int threads, long failingCall) {
    RuntimeException broken = new IllegalStateException("broken");
    AtomicLong calls = new AtomicLong();
    Objective f =
        x -> {
          if (calls.incrementAndGet() == failingCall) {
            throw broken;
          }
          return sphere(x);
        };
    Snes snes = ones(10).threads(threads).maxGenerations(8).build();

    assertThatThrownBy(() -> snes.run(f)).isSameAs(broken);

    assertNoWorkerIsLeft();
    assertThat(snes.generation()).isEqualTo(failingCall / 10);
    assertThat(snes.evaluations()).isEqualTo(calls.get());
    assertThat(snes.run(f).evaluations()).isEqualTo(calls.get());
    assertThat(stateOf(snes).subList(0, 3))
        .isEqualTo(after(ones(10).maxGenerations(8), s -> s.run(Fixtures::sphere)).subList(0, 3));
  }

  @Test
  void theBestOfABrokenGenerationIsKept() {
    List<double[]> seen = new ArrayList<>();
    Snes snes = ones(10).build();
    Objective f =
        x -> {
          seen.add(x.clone());
          if (seen.size() == 16) {
            throw new AssertionError();
          }
          return -seen.size();
        };
    assertThatThrownBy(() -> snes.run(f)).isInstanceOf(AssertionError.class);
    assertThat(snes.result().value()).isEqualTo(-15);
    assertThat(snes.result().point()).isEqualTo(seen.get(14));
  }

  @Test
  void theValuesOfABrokenBatchAreNotTrusted() {
    Snes snes = ones(10).build();
    BatchObjective f =
        (z, fitness) -> {
          fitness[0] = -fitness.length;
          if (fitness.length > 1) {
            throw new ArithmeticException();
          }
        };
    assertThatThrownBy(() -> snes.runBatch(f)).isInstanceOf(ArithmeticException.class);
    assertThat(snes.result().value()).isEqualTo(-1);
    assertThat(snes.evaluations()).isEqualTo(11);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void anInterruptEndsTheRunAndStaysSet(int threads) {
    Thread caller = Thread.currentThread();
    AtomicLong calls = new AtomicLong();
    Snes snes = ones(10).threads(threads).maxGenerations(500).build();
    Objective f =
        x -> {
          if (calls.incrementAndGet() == 35) {
            caller.interrupt();
          }
          return sphere(x);
        };

    assertThatThrownBy(() -> snes.run(f))
        .isInstanceOf(CancellationException.class)
        .hasCauseInstanceOf(InterruptedException.class);

    assertThat(Thread.interrupted()).isTrue();
    assertNoWorkerIsLeft();
    assertThat(snes.evaluations()).isEqualTo(calls.get());
    assertThat(snes.run(f).generations()).isEqualTo(500);
  }

  @Test
  void anInterruptReachesWorkersThatAreBlocked() {
    Thread caller = Thread.currentThread();
    CountDownLatch workerIsIn = new CountDownLatch(1);
    Objective f =
        x -> {
          if (!Thread.currentThread().equals(caller)) {
            workerIsIn.countDown();
            await(new CountDownLatch(1));
          } else if (x[0] != 1) {
            await(workerIsIn);
            caller.interrupt();
          }
          return 0;
        };
    assertThatThrownBy(() -> ones(10).threads(2).build().run(f))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertNoWorkerIsLeft();
  }

  private static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void assertNoWorkerIsLeft() {
    assertThat(Thread.getAllStackTraces().keySet()).noneMatch(t -> t.getName().startsWith("snes-"));
  }
}
