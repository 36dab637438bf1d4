package io.snes.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ContenderTest {
  /** A contender that did not optimise would make its time meaningless. */
  @ParameterizedTest
  @EnumSource(names = "PROBES", mode = EnumSource.Mode.EXCLUDE)
  void solvesItsWorkload(Contender contender) {
    double optimum =
        switch (contender) {
          case ACTIVE_BOUNDS -> 19;
          case SOME_BOUNDS, CONSTRAINED -> 1;
          case FIXED -> 2;
          default -> 0;
        };
    int generations =
        switch (contender) {
          case SOME_BOUNDS -> 300;
          case CORRELATED -> 60;
          default -> 150;
        };
    assertThat(contender.prepare(new Workload(19, 12, generations)).getAsDouble())
        .isCloseTo(optimum, within(0.2));
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL_CMA_ES", "ADAPTER"})
  void stopRulesDoNotCutTheSmallestWorkloadShort(Contender contender) {
    assertThat(contender.prepare(contender.share(Workload.of(10, 0))).getAsDouble())
        .isLessThan(0.1);
  }

  /**
   * A descent solves the sphere with its first step, so a value above zero shows that it has made
   * none.
   */
  @Test
  void theProbesEndWithinTheFirstGradient() {
    Contender probes = Contender.PROBES;
    assertThat(probes.prepare(probes.share(Workload.of(301, 0))).getAsDouble()).isGreaterThan(1);
  }

  @Test
  void speedUpsAreTakenWithinEachRound() {
    Workload work = Workload.of(1000, 0);
    Comparison comparison =
        new Comparison(work, false, "", List.of(Contender.BASELINE, Contender.RUN));
    for (double nanosPerSample : new double[] {3, 1, 8, 2, 6, 4}) {
      comparison.add(nanosPerSample * work.samples());
    }
    assertThat(comparison.rows()).endsWith("| 1,000 | 24 | RUN | 2.00 | 3.00 | 1.50 |");
  }
}
