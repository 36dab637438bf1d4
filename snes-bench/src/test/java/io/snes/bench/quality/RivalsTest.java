package io.snes.bench.quality;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.bench.problems.Scalable;
import org.junit.jupiter.api.Test;

/** A rival that is weaker than its method would flatter the modes. */
class RivalsTest {
  private static final int D = 100;

  private static boolean solves(Optimiser rival, Scalable problem, int evaluationsPerVariable) {
    return rival.run(problem.create(D, 1), (long) evaluationsPerVariable * D, 1).success();
  }

  @Test
  void lbfgsNeedsOneGradientForASphere() {
    assertThat(solves(Optimiser.LBFGS, Scalable.SPHERE, 2)).isTrue();
  }

  @Test
  void lbfgsSolvesAQuadraticInAboutAsManyStepsAsItHasVariables() {
    assertThat(solves(Optimiser.LBFGS, Scalable.SPRINGS, 110)).isTrue();
  }

  @Test
  void scalingSolvesAnEllipsoidAtOnceAndCopesWithFloats() {
    assertThat(solves(Optimiser.SCALED_LBFGS, Scalable.ELLIPSOID, 3)).isTrue();
    assertThat(solves(Optimiser.SCALED_LBFGS, Scalable.FILTER_AS_A_FLOAT, 80)).isTrue();
  }

  @Test
  void lmMaEsLearnsTheCouplingOfAFilter() {
    assertThat(solves(Optimiser.LM_MA_ES, Scalable.FILTER, 400)).isTrue();
  }

  @Test
  void aRunThatFailsIsChargedItsBudget() {
    Outcome outcome = Optimiser.LM_MA_ES.run(Scalable.SPLINE.create(D, 1), 1000, 1);
    assertThat(outcome.success()).isFalse();
    assertThat(outcome.evaluations()).isEqualTo(1000);
  }
}
