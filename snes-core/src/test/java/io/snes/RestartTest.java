package io.snes;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.rastrigin;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void restartsSolveWhatOneDescentDoesNot(boolean accelerated) {
    Snes.Builder builder = ones(5, accelerated).sigma(3).target(1e-8);
    assertThat(builder.build().run(Fixtures::rastrigin).value()).isGreaterThan(0.9);
    assertThat(builder.restarts(9).build().run(Fixtures::rastrigin).stopReason())
        .isEqualTo(StopReason.TARGET_REACHED);
  }

  @Test
  void whileRestartsGainEachDoublesThePopulationAndReturnsToTheStart() {
    Snes snes = ones(2).utilities(0.5, 0, -0.5).patience(2).restarts(3).build();
    List<Integer> sizes = new ArrayList<>();
    while (snes.stopReason().isEmpty()) {
      int size = snes.ask().size();
      sizes.add(size);
      steps(snes, 1, x -> -size);
    }
    assertThat(sizes).containsExactly(3, 3, 6, 6, 12, 12, 24, 24);
    assertThat(snes.mean()).containsOnly(1);
    assertThat(snes.sigma()).containsOnly(1);
    assertThat(snes.stopReason()).contains(StopReason.FLAT_FITNESS);
  }

  @Test
  void restartsThatGainNothingMakeRoomForSmallOnesFromOtherStarts() {
    Snes snes = ones(2).populationSize(4).patience(1).restarts(11).build();
    List<Integer> sizes = new ArrayList<>();
    while (snes.stopReason().isEmpty()) {
      int size = snes.ask().size();
      boolean isSmall = size == 4 && !sizes.isEmpty();
      assertThat(snes.mean()[0] != 1).isEqualTo(isSmall);
      assertThat(snes.sigma()[0]).isBetween(isSmall ? 0.01 : 1, isSmall ? 0.999 : 1);
      sizes.add(size);
      steps(snes, 1, x -> 99);
    }
    assertThat(sizes).containsExactly(4, 8, 16, 4, 32, 4, 4, 64, 128, 256, 512, 1024);
  }

  @Test
  void allRestartsShareOneBudgetAndOneBest() {
    List<Double> seen = new ArrayList<>();
    AtomicInteger restarts = new AtomicInteger();
    Snes snes =
        ones(10)
            .seed(3)
            .sigma(2)
            .restarts(1000)
            .maxEvaluations(100_000)
            .listener(
                p -> {
                  restarts.set(p.restarts());
                  return true;
                })
            .build();

    Result result =
        snes.run(
            x -> {
              seen.add(rastrigin(x));
              return rastrigin(x);
            });

    assertThat(restarts.get()).isGreaterThan(1);
    assertThat(result.stopReason()).isEqualTo(StopReason.MAX_EVALUATIONS);
    assertThat(result.evaluations()).isEqualTo(seen.size()).isLessThanOrEqualTo(100_000);
    assertThat(result.value())
        .isEqualTo(seen.stream().min(Double::compare).orElseThrow())
        .isEqualTo(rastrigin(result.point()));
  }

  @Test
  void noRestartIsMadeThatNoGenerationFollows() {
    Snes.Builder builder = ones(2).patience(2).restarts(1).maxEvaluations(4 * 6 + 2 * 6 + 11);
    Snes snes = steps(builder.build(), 4, Fixtures::sphere);
    double[] mean = snes.mean();
    steps(snes, 2, x -> 99);
    assertThat(snes.stopReason()).contains(StopReason.MAX_EVALUATIONS);
    assertThat(snes.mean()).isEqualTo(mean);
    assertThat(snes.ask().size()).isEqualTo(12);
  }
}
