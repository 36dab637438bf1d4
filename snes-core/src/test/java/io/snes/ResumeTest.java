package io.snes;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
  @TempDir Path folder;

  private Snes.Builder saveAndResume(Snes snes) throws IOException {
    snes.save(folder.resolve("run.snes"));
    return Snes.resuming(folder.resolve("run.snes"));
  }

  static List<Snes.Builder> searches() {
    return List.of(
        ones(1),
        ones(2100),
        ones(40, true).bounds(filled(40, 0.5), filled(40, 3)).sigmaLimits(1e-3, 2),
        ones(3)
            .sigma(new double[] {1, 2, 3})
            .utilities(0.7, 0.3, -1)
            .meanLearningRate(0.5)
            .sigmaLearningRate(0.2),
        ones(2, true)
            .fitnessTolerance(0.1)
            .patience(4)
            .restarts(4)
            .utilities(Utilities.NON_NEGATIVE),
        Snes.maximizing(filled(4, 2)).populationSize(5).stagnationWindow(3).restarts(2).seed(-1));
  }

  @Test
  void fiftyAndFiftyMakeAHundredOnEitherBackend() throws IOException {
    for (Snes.Builder builder : searches()) {
      builder.ignore(StopReason.DIVERGED);
      Snes whole = builder.maxGenerations(100).build();
      whole.run(Fixtures::rastrigin);
      for (Backend before : List.of(Backend.AUTO, Backend.SCALAR)) {
        Snes half = builder.backend(before).maxGenerations(50).build();
        half.run(Fixtures::rastrigin);
        Backend after = before == Backend.AUTO ? Backend.SCALAR : Backend.AUTO;
        Snes resumed = saveAndResume(half).maxGenerations(100).backend(after).threads(2).build();
        resumed.run(Fixtures::rastrigin);
        assertThat(stateOf(resumed)).isEqualTo(stateOf(whole));
      }
    }
  }

  @Test
  void aSaveBetweenAnyAskAndItsTellChangesNothing() throws IOException {
    for (Snes.Builder builder : searches()) {
      Snes whole = builder.build();
      Snes resumed = builder.build();
      for (int g = 0; g < 60; g++) {
        double[] fitness = Fixtures.evaluate(resumed.ask(), Fixtures::rastrigin);
        resumed = saveAndResume(resumed).build();
        resumed.tell(fitness);
        assertThat(stateOf(resumed)).isEqualTo(stateOf(steps(whole, 1, Fixtures::rastrigin)));
      }
    }
  }

  @Test
  void limitsAreKeptAndCountFromTheStart() throws IOException {
    Snes snes = ones(10).maxEvaluations(200).maxTime(Duration.ofDays(1)).build();
    steps(snes, 5, Fixtures::sphere);
    assertThat(saveAndResume(snes).build().run(Fixtures::sphere).evaluations()).isEqualTo(191);
    assertThat(saveAndResume(snes).maxTime(Duration.ofNanos(1)).build().stopReason())
        .contains(StopReason.MAX_TIME);
  }

  @Test
  void aConvergedSearchGoesOnWhenGivenARestart() throws IOException {
    Snes snes = ones(2).build();
    snes.run(x -> 1 + sphere(x));
    assertThat(saveAndResume(snes).build().stopReason()).contains(StopReason.CONVERGED);
    Snes resumed = saveAndResume(snes).restarts(1).build();
    assertThat(resumed.stopReason()).isEmpty();
    assertThat(resumed.ask().size()).isEqualTo(12);
  }

  @Test
  void settingsThatDefineTheTrajectoryAreRefused() throws IOException {
    Snes.Builder builder = saveAndResume(ones(1).build());
    List<ThrowingCallable> changes =
        List.of(
            () -> builder.sigma(2),
            () -> builder.sigma(filled(1, 2)),
            () -> builder.seed(2),
            () -> builder.populationSize(9),
            () -> builder.meanLearningRate(1),
            () -> builder.sigmaLearningRate(1),
            () -> builder.utilities(1, 0),
            () -> builder.utilities(Utilities.CENTRED),
            () -> builder.bounds(filled(1, 0), filled(1, 2)),
            builder::accelerated,
            builder::classic,
            builder::correlated,
            builder::noisy,
            () -> builder.integers(0),
            () -> builder.logScale(0));
    for (ThrowingCallable change : changes) {
      assertThatIllegalStateException()
          .isThrownBy(change)
          .withMessageContaining("fixed by the checkpoint");
    }
    assertThat(stateOf(builder.build())).isEqualTo(stateOf(ones(1).build()));
    assertThatIllegalStateException().isThrownBy(builder::build);
  }

  @Test
  void runSavesAtIntervalsAndAtItsEnd() throws IOException {
    Path file = folder.resolve("run.snes");
    List<Long> onDisk = new ArrayList<>();
    Listener peek = p -> onDisk.add(generationIn(file));
    ones(3)
        .maxGenerations(3)
        .checkpoint(file, Duration.ZERO)
        .listener(peek)
        .build()
        .run(Fixtures::sphere);
    Snes.resuming(file)
        .maxGenerations(6)
        .checkpoint(file, Duration.ofDays(1))
        .listener(peek)
        .build()
        .run(Fixtures::sphere);
    assertThat(onDisk).containsExactly(0L, 1L, 2L, 3L, 3L, 3L);
    assertThat(generationIn(file)).isEqualTo(6);
  }

  @Test
  void runSavesWhenInterrupted() {
    Path file = folder.resolve("run.snes");
    Listener interrupt =
        p -> {
          if (p.generation() == 4) {
            Thread.currentThread().interrupt();
          }
          return true;
        };
    Snes snes = ones(3).checkpoint(file, Duration.ofDays(1)).listener(interrupt).build();
    assertThatThrownBy(() -> snes.run(Fixtures::sphere)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(generationIn(file)).isEqualTo(4);
  }

  @Test
  void aNewSearchDoesNotOverwriteAnOldOne() throws IOException {
    Path file = folder.resolve("run.snes");
    ones(3).build().save(file);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ones(3).checkpoint(file, Duration.ZERO).build())
        .withMessageContaining("resume");
  }

  @Test
  void anUnwritablePathFailsBeforeAnyEvaluation() {
    Snes snes = ones(3).checkpoint(folder.resolve("absent/run.snes"), Duration.ofDays(1)).build();
    assertThatThrownBy(() -> snes.run(Fixtures::sphere))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("absent");
    assertThat(snes.evaluations()).isZero();
  }

  private static long generationIn(Path file) {
    try {
      return Snes.resuming(file).build().generation();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
