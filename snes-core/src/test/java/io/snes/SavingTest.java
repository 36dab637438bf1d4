package io.snes;

import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Automatic saves lose nothing: neither this search's work nor another's. */
@Timeout(120)
class SavingTest {
  private static final Duration SELDOM = Duration.ofDays(1);

  @TempDir Path folder;

  private Path file(String name) {
    return folder.resolve(name);
  }

  private static Snes saved(Path file) throws IOException {
    return Snes.resuming(file).build();
  }

  @Test
  void aResumedSearchReplacesOnlyItsOwnPast() throws IOException {
    Snes snes = ones(3).build();
    steps(snes, 1, Fixtures::sphere).save(file("earlier"));
    steps(snes, 1, Fixtures::sphere).save(file("a"));
    steps(snes, 1, Fixtures::sphere).save(file("later"));
    ones(3).build().save(file("other"));
    Files.writeString(file("thesis"), "Chapter 1");

    for (String name : List.of("later", "other", "thesis")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Snes.resuming(file("a")).checkpoint(file(name), SELDOM).build())
          .withMessageContaining(name);
    }
    Snes.resuming(file("a"))
        .maxGenerations(9)
        .checkpoint(file("earlier"), SELDOM)
        .build()
        .run(Fixtures::sphere);
    assertThat(saved(file("earlier")).generation()).isEqualTo(9);
  }

  @Test
  void ofTwoSearchesOnOnePathTheSecondIsRefused() throws IOException {
    Snes.Builder builder = ones(3).maxGenerations(4).checkpoint(file("a"), SELDOM);
    Snes first = builder.build();
    Snes second = builder.build();
    first.run(Fixtures::sphere);

    assertThatThrownBy(() -> second.run(Fixtures::sphere))
        .hasMessageContaining("not this search's checkpoint");

    assertThat(second.evaluations()).isZero();
    assertThat(stateOf(saved(file("a")))).isEqualTo(stateOf(first));
  }

  @Test
  void anAskTellLoopIsSavedAtIntervalsAndAtItsEnd() throws IOException {
    steps(ones(3).checkpoint(file("a"), Duration.ZERO).build(), 3, Fixtures::sphere);
    loop(ones(3).maxGenerations(5).checkpoint(file("b"), SELDOM).build(), Fixtures::sphere);
    Snes cancelled = steps(ones(3).checkpoint(file("c"), SELDOM).build(), 7, Fixtures::sphere);
    cancelled.save(file("c")); // Its own save does not make the file a stranger's.
    steps(cancelled, 1, Fixtures::sphere).cancel();
    loop(cancelled, Fixtures::sphere);

    assertThat(saved(file("a")).generation()).isEqualTo(3);
    assertThat(saved(file("b")).generation()).isEqualTo(5);
    assertThat(saved(file("c")).generation()).isEqualTo(8);
  }

  @Test
  void lookingAtALoopSavesNothingAndItsEndIsSavedAllTheSame() throws Exception {
    Snes snes = ones(3).maxTime(Duration.ofSeconds(1)).checkpoint(file("a"), SELDOM).build();
    steps(snes, 1, Fixtures::sphere);
    byte[] before = Files.readAllBytes(file("a"));
    Thread.sleep(1001);

    assertThat(snes.result().generations()).isEqualTo(1);
    assertThat(file("a")).hasBinaryContent(before);
    assertThat(loop(snes, Fixtures::sphere).stopReason()).isEqualTo(StopReason.MAX_TIME);
    assertThat(saved(file("a")).generation()).isEqualTo(snes.generation());
  }

  /** Takes the checkpoint's folder away in one generation, and brings it back in another. */
  private Snes withFolderAway(long from, long until) throws IOException {
    Files.createDirectory(file("here"));
    Listener mover =
        p ->
            p.generation() == from
                ? file("here").toFile().renameTo(file("away").toFile())
                : p.generation() != until || file("away").toFile().renameTo(file("here").toFile());
    return ones(3)
        .maxGenerations(8)
        .checkpoint(file("here/a"), Duration.ZERO)
        .listener(mover)
        .build();
  }

  @Test
  void aFailedPeriodicSaveIsTriedAgain() throws IOException {
    assertThat(withFolderAway(2, 5).run(Fixtures::sphere).generations()).isEqualTo(8);
    assertThat(saved(file("here/a")).generation()).isEqualTo(8);
  }

  @Test
  void theLastSaveOutwaitsABriefObstacle() throws IOException {
    Files.createDirectory(file("here"));
    Listener mover =
        p -> {
          boolean moved = file("here").toFile().renameTo(file("away").toFile());
          CompletableFuture.delayedExecutor(60, TimeUnit.MILLISECONDS)
              .execute(() -> file("away").toFile().renameTo(file("here").toFile()));
          return moved;
        };
    ones(3)
        .maxGenerations(1)
        .checkpoint(file("here/a"), SELDOM)
        .listener(mover)
        .build()
        .run(Fixtures::sphere);
    assertThat(saved(file("here/a")).generation()).isEqualTo(1);
  }

  @Test
  void aFailedLastSaveIsReportedAndLeavesTheResult() throws IOException {
    Snes snes = withFolderAway(2, 99);
    assertThatThrownBy(() -> snes.run(Fixtures::sphere))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("result()");
    assertThat(snes.result().stopReason()).isEqualTo(StopReason.MAX_GENERATIONS);
    assertThat(snes.stopReason()).contains(StopReason.MAX_GENERATIONS);
  }

  @Test
  void aSaveFinishesUnderAHailOfInterrupts() throws Exception {
    Thread caller = Thread.currentThread();
    AtomicBoolean over = new AtomicBoolean();
    Thread hail =
        new Thread(
            () -> {
              while (!over.get()) {
                caller.interrupt();
              }
            });
    Snes snes =
        ones(100_000)
            .checkpoint(file("a"), Duration.ZERO)
            .listener(
                p -> {
                  if (p.generation() == 1) {
                    hail.start();
                  }
                  return true;
                })
            .build();
    try {
      assertThatThrownBy(() -> snes.run(Fixtures::sphere))
          .isInstanceOf(CancellationException.class)
          .hasNoSuppressedExceptions();
    } finally {
      over.set(true);
      while (hail.isAlive()) {
        Thread.onSpinWait();
      }
      Thread.interrupted();
    }
    assertThat(saved(file("a")).evaluations()).isEqualTo(snes.evaluations());
  }

  @Test
  void permissionsAreKept() throws IOException {
    Snes snes = ones(3).build();
    snes.save(file("a"));
    for (String permissions : List.of("rw-------", "r--r-----", "rw-rw-rw-")) {
      Files.setPosixFilePermissions(file("a"), PosixFilePermissions.fromString(permissions));
      snes.save(file("a"));
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file("a"))))
          .isEqualTo(permissions);
    }
  }

  @Test
  void theFinishedCallsOfABrokenGenerationOutlastASave() throws IOException {
    AtomicLong calls = new AtomicLong();
    Objective.WithTrial f =
        (x, trial) -> {
          trial.requireAtLeast(x[0], 0.5);
          if (calls.incrementAndGet() == 38) {
            throw new ArithmeticException();
          }
          return sphere(x);
        };
    // The budget has room for one call more than the generations need.
    Snes broken = ones(10).maxEvaluations(82).checkpoint(file("a"), SELDOM).build();
    assertThatThrownBy(() -> broken.run(f)).isInstanceOf(ArithmeticException.class);

    Snes resumed = saved(file("a"));
    assertThat(resumed.run(f).evaluations()).isEqualTo(82);

    assertThat(calls).hasValue(83); // One checked the objective.
    Snes whole = ones(10).maxGenerations(8).build();
    whole.run(f);
    assertThat(stateOf(resumed).subList(0, 3)).isEqualTo(stateOf(whole).subList(0, 3));
  }
}
