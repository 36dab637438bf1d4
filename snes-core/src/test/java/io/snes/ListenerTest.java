package io.snes;

import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;

class ListenerTest {
  @Test
  void hearsOfEveryGeneration() {
    List<Progress> heard = new ArrayList<>();
    Snes snes = ones(10).maxGenerations(5).listener(heard::add).build();

    Result result = snes.run(Fixtures::sphere);

    assertThat(heard).extracting(Progress::generation).containsExactly(1L, 2L, 3L, 4L, 5L);
    assertThat(heard).extracting(Progress::elapsed).isSorted();
    Progress last = heard.get(4);
    assertThat(last.evaluations()).isEqualTo(51);
    assertThat(last.restarts()).isZero();
    assertThat(last.best()).isEqualTo(result.value());
    assertThat(last.minSigma()).isEqualTo(StatUtils.min(snes.sigma()));
    assertThat(last.maxSigma()).isEqualTo(StatUtils.max(snes.sigma()));
    assertThat(last.elapsed()).isPositive();
  }

  @Test
  void canStopASearchThatThenGoesOn() {
    Snes snes = ones(10).listener(p -> p.generation() % 4 != 0).build();
    assertThat(snes.run(Fixtures::sphere).stopReason()).isEqualTo(StopReason.CANCELLED);
    assertThat(snes.run(Fixtures::sphere).generations()).isEqualTo(8);
    assertThat(loop(steps(snes, 1, Fixtures::sphere), Fixtures::sphere).generations())
        .isEqualTo(12);
  }

  @Test
  void aCancelBeforeTheRunIsNotLost() {
    Snes snes = ones(10).build();
    snes.cancel();
    assertThat(snes.result().stopReason())
        .isEqualTo(StopReason.CANCELLED); // Looking changes nothing.
    assertThat(snes.run(Fixtures::sphere).stopReason()).isEqualTo(StopReason.CANCELLED);
    assertThat(snes.generation()).isZero();
  }

  @Test
  void allListenersAreHeard() {
    List<Progress> heard = new ArrayList<>();
    Result result =
        ones(3)
            .listener(p -> p.generation() < 2)
            .listener(heard::add)
            .build()
            .run(Fixtures::sphere);
    assertThat(result.generations()).isEqualTo(2);
    assertThat(heard).hasSize(2);
  }

  @Test
  void seesTheGenerationInTheUsersDirection() {
    List<Progress> heard = new ArrayList<>();
    Snes snes = Snes.maximizing(new double[2]).populationSize(5).listener(heard::add).build();
    double[] winner = snes.ask().candidate(3);
    snes.tell(new double[] {1, 4, -2, 9, 2});

    Progress progress = heard.get(0);
    assertThat(
            Arrays.asList(
                progress.generationBest(), progress.generationMedian(), progress.generationWorst()))
        .containsExactly(9.0, 2.0, -2.0);
    assertThat(progress.bestPoint()).isEqualTo(winner);
    assertThat(progress.mean()).isEqualTo(snes.mean()).isEqualTo(snes.result().mean());
    steps(snes, 1, Fixtures::sphere);
    assertThatIllegalStateException().isThrownBy(progress::mean);
  }
}
