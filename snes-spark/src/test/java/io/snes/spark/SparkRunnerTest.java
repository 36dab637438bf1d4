package io.snes.spark;

import static io.snes.spark.Searches.all;
import static io.snes.spark.Searches.assertSameAsLocal;
import static io.snes.spark.Searches.assertSameState;
import static io.snes.spark.Searches.ellipsoid;
import static io.snes.spark.Searches.search;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import io.snes.Snes;
import io.snes.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.BroadcastBlockId;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on local[2], where the tasks share this JVM and its static fields. */
class SparkRunnerTest {
  private static final int D = 20;
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final AtomicReference<Thread> DRIVER = new AtomicReference<>();

  private static JavaSparkContext context;
  private static SparkRunner runner;

  @BeforeAll
  static void startSpark() {
    SparkConf conf =
        new SparkConf()
            .setAppName("test")
            // Kryo cannot write a lambda; ClusterTest has the default serialiser.
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .set("spark.kryo.registrationRequired", "true")
            .set("spark.kryo.classesToRegister", "io.snes.spark.PerExecutor$Slot")
            // Without the cleaner, a broadcast goes only if the runner releases it.
            .set("spark.cleaner.referenceTracking", "false");
    Awaitility.setDefaultTimeout(Duration.ofMinutes(2));
    context = new JavaSparkContext(conf);
    runner = SparkRunner.on(context);
  }

  @AfterAll
  static void stopSpark() {
    context.close();
  }

  @BeforeEach
  void resetCalls() {
    CALLS.set(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 100})
  void anyPartitioningGivesTheLocalRun(int tasks) {
    Snes snes = search(D).build();
    runner
        .maxTasks(tasks)
        .run(
            snes,
            x -> {
              CALLS.accumulateAndGet(TaskContext.get().numPartitions(), Math::max);
              return ellipsoid(x);
            });
    assertSameAsLocal(snes, search(D));
    assertThat(CALLS).hasValue(Math.min(tasks, 7));
  }

  @Test
  void boundsRestartsAndAccelerationGiveTheLocalRun() {
    Snes.Builder builder =
        search(D)
            .bounds(all(D, 0.99), all(D, 2))
            .accelerated()
            .restarts(2)
            .fitnessTolerance(0.5)
            .patience(2)
            .maxGenerations(18);
    Snes snes = builder.build();
    runner.maxTasks(2).run(snes, Searches::ellipsoid);
    assertSameAsLocal(snes, builder);
    assertThat(snes.ask().size()).as("the population after a restart").isGreaterThan(7);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void constraintsSeedsIntegersAndLogScalesGiveTheLocalRun(boolean noisyAndCorrelated) {
    Snes.Builder builder = search(D).sigma(0.5).integers(2, 3).logScale(3, 4);
    if (noisyAndCorrelated) {
      builder.noisy().correlated();
    }
    Snes snes = builder.build();
    if (noisyAndCorrelated) {
      runner.maxTasks(2).runTrialsWithSetup(snes, () -> SparkRunnerTest::withTrial);
    } else {
      runner.maxTasks(2).run(snes, SparkRunnerTest::withTrial);
    }
    Snes local = builder.build();
    local.run(SparkRunnerTest::withTrial);
    assertSameState(snes, local);
  }

  private static double withTrial(double[] x, Trial trial) {
    trial.requireAtLeast(x[0], 1.5);
    if (x[0] < 0.5) {
      return Double.NaN;
    }
    trial.requireNear(x[1], 1, 0.5);
    return ellipsoid(x)
        + new Random(trial.seed() + trial.index()).nextDouble()
        + trial.generation();
  }

  @Test
  void valuesThatAreNotFiniteComeBackAsTheyAre() {
    Snes snes = search(D).build();
    runner.run(snes, SparkRunnerTest::withHoles);
    Snes local = search(D).build();
    local.run(SparkRunnerTest::withHoles);
    assertSameState(snes, local);
  }

  private static double withHoles(double[] x) {
    return x[0] >= 1 ? Double.NaN : x[1] > 1 ? Double.POSITIVE_INFINITY : ellipsoid(x);
  }

  @Test
  void setupRunsOnceAndNeedNotGiveASerialisableObjective() {
    Snes snes = search(D).build();
    runner.runWithSetup(
        snes,
        () -> {
          CALLS.incrementAndGet();
          return Searches::ellipsoid;
        });
    assertThat(CALLS).hasValue(1);
    assertSameAsLocal(snes, search(D));
  }

  @Test
  void anObjectiveThatCannotBeSerialisedIsRefusedAtOnce() {
    Snes snes = search(D).build();
    Optional<Double> offset = Optional.of(1.0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> runner.run(snes, x -> offset.orElseThrow() + ellipsoid(x)))
        .withMessageContainingAll("cannot be serialised", "java.util.Optional");
    assertGoesOn(snes);
  }

  @Test
  void anObjectiveThatAlwaysThrowsIsReported() {
    Snes snes = search(D).build();
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                runner.run(
                    snes,
                    x -> {
                      throw new IOException("no licence");
                    }))
        .withMessageEndingWith("java.io.IOException: no licence");
    assertGoesOn(snes);
  }

  @Test
  void aSetupThatThrowsIsReported() {
    Snes snes = search(D).build();
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                runner.runWithSetup(
                    snes,
                    () -> {
                      throw new IOException("no model");
                    }))
        .withMessageEndingWith("no model");
    assertGoesOn(snes);
  }

  @Test
  void aFailedRunResumesFromItsCheckpoint(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("search.snes");
    Snes snes = search(D).checkpoint(file, Duration.ofHours(1)).build();
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                runner
                    .maxTasks(1)
                    .run(
                        snes,
                        x -> {
                          if (CALLS.incrementAndGet() == 20) {
                            throw new IOException("disk full");
                          }
                          return ellipsoid(x);
                        }));
    Snes resumed = Snes.resuming(file).build();
    assertThat(resumed.generation()).isEqualTo(2);
    assertGoesOn(resumed);
  }

  @Test
  void anInterruptCancelsTheJobAndInterruptsItsTasks() {
    Snes snes = search(D).build();
    DRIVER.set(Thread.currentThread());
    assertThatExceptionOfType(CancellationException.class)
        .isThrownBy(
            () ->
                runner.run(
                    snes,
                    x -> {
                      DRIVER.get().interrupt();
                      try {
                        Thread.sleep(Duration.ofHours(1).toMillis());
                        return 0;
                      } catch (InterruptedException e) {
                        return CALLS.incrementAndGet();
                      }
                    }));
    assertThat(Thread.interrupted()).isTrue();
    await("the task to be interrupted").until(() -> CALLS.get() == 1);
    assertThat(context.getLocalProperty("spark.job.interruptOnCancel")).isNull();
    assertGoesOn(snes);
  }

  @Test
  void broadcastsAreReleasedAsTheSearchGoes() {
    Snes snes =
        search(D)
            .listener(
                progress -> {
                  await("all but the objective to go").until(() -> broadcasts() == 1);
                  return true;
                })
            .build();
    runner.run(snes, Searches::ellipsoid);
    assertThat(snes.generation()).isEqualTo(6);
    await().until(() -> broadcasts() == 0);
  }

  /** Counts the runner's broadcasts, but not those in which Spark sends its tasks. */
  private static int broadcasts() {
    var store = SparkEnv.get().blockManager();
    return store
        .getMatchingBlockIds(
            id -> {
              if (!(id instanceof BroadcastBlockId block) || !block.field().isEmpty()) {
                return false;
              }
              var value = store.memoryStore().getValues(id);
              return value.isDefined() && !(value.get().next() instanceof byte[]);
            })
        .size();
  }

  @Test
  void refusesZeroTasks() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> runner.maxTasks(0))
        .withMessageContaining("maxTasks is 0");
  }

  private static void assertGoesOn(Snes snes) {
    runner.maxTasks(2).run(snes, Searches::ellipsoid);
    assertSameAsLocal(snes, search(D));
  }
}
