package io.snes.evaluation;

import static io.snes.Fixtures.evaluate;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import io.snes.Population;
import io.snes.Snes;
import io.snes.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A candidate may have several trials: one for each constraint, or one for each attempt. */
class RetryTest {
  /** Evaluates a candidate, in some generation. */
  private interface Style {
    void state(Population population, int k, double[] x, int generation);
  }

  private static void both(Trial trial, double[] x) {
    trial.requireAtMost(1 - x[0], 0);
    trial.requireAtMost(2 - x[1], 0);
  }

  private static void chained(Population population, int k, double[] x) {
    population.trial(k).requireAtMost(1 - x[0], 0);
    population.trial(k).requireAtMost(2 - x[1], 0);
  }

  private static List<Object> search(Style style) {
    Snes snes = ones(3).build();
    for (int generation = 0; generation < 60; generation++) {
      Population population = snes.ask();
      for (int k = 0; k < population.size(); k++) {
        style.state(population, k, population.candidate(k), generation);
      }
      snes.tell(evaluate(population, Fixtures::sphere));
    }
    assertThat(snes.result().isFeasible()).isTrue();
    return stateOf(snes);
  }

  @Test
  void aRetryCountsOnce() {
    List<Object> expected = search((population, k, x, g) -> both(population.trial(k), x));

    assertThat(
            search(
                (population, k, x, g) -> {
                  if ((k + g) % 3 == 0) {
                    population.trial(k).requireAtMost(Double.NaN, 0); // This attempt fails halfway.
                  }
                  both(population.trial(k), x);
                  if (g % 5 == 0) {
                    both(population.trial(k), x);
                  }
                }))
        .isEqualTo(expected);
  }

  @Test
  void aRetryOfASingleConstraintCountsOnce() {
    Style once = (population, k, x, g) -> population.trial(k).requireAtLeast(x[0], 1);

    assertThat(
            search(
                (population, k, x, g) -> {
                  once.state(population, k, x, g);
                  if (k == 2 || g % 7 == 0) {
                    once.state(population, k, x, g);
                  }
                }))
        .isEqualTo(search(once));
  }

  @Test
  void aSecondTrialLosesNothingThatTheFirstStates() {
    List<Object> expected = search((population, k, x, g) -> both(population.trial(k), x));

    assertThat(search((population, k, x, g) -> chained(population, k, x))).isEqualTo(expected);
    assertThat(
            search(
                (population, k, x, g) -> {
                  Trial first = population.trial(k);
                  first.requireAtMost(1 - x[0], 0);
                  assertThat(population.trial(k).index()).isEqualTo(k);
                  first.requireAtMost(2 - x[1], 0);
                }))
        .isEqualTo(expected);
  }

  @Test
  void allTrialsOfACandidateComeBackFromAnotherJvm() {
    assertThat(
            search(
                (population, k, x, g) -> {
                  Population copy = Population.fromBytes(population.toBytes());
                  chained(copy, k, x);
                  population.trial(k).merge(copy.trial(k).toBytes());
                  population.trial(k).merge(copy.trial(k).toBytes());
                }))
        .isEqualTo(search((population, k, x, g) -> both(population.trial(k), x)));
  }
}
