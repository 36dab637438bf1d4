package io.snes;

import static io.snes.Fixtures.loop;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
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
    assertThat(snes.run(Fixtures::sphere).stopReason()).isEqualTo(StopReason.CANCELLED);
    assertThat(snes.generation()).isZero();
  }
}
