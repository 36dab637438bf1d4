package io.snes.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Result;
import io.snes.Snes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamplesTest {
  @ParameterizedTest
  @CsvSource({"1, 4", "2, 10"})
  void aNetworkLearnsToBalanceBothPoles(int units, int weights) {
    PoleBalancing task = new PoleBalancing(units);
    Result result = task.search().seed(1).maxEvaluations(3000).build().run(task);
    assertThat(task.evaluate(new double[weights])).as("without a push").isLessThan(50);
    assertThat(result.point()).hasSize(weights);
    assertThat(result.value()).isEqualTo(100_000);
  }

  /** Newton's law checks the equations of motion: only the push changes the total momentum. */
  @Test
  void theCartAndPolesGainTheMomentumOfThePush() {
    double[] s = {0, 0.07, -0.02, 0, 0, 0};
    for (int step = 0; step < 10; step++) {
      s = PoleBalancing.rungeKutta(s, 2);
    }
    double momentum =
        1.11 * s[3] + 0.1 * 0.5 * s[4] * Math.cos(s[1]) + 0.01 * 0.05 * s[5] * Math.cos(s[2]);
    assertThat(momentum).isCloseTo(2 * 0.1, within(1e-7));
  }

  @Test
  void aPairOfAtomsAtItsBestDistanceHasEnergyMinusOne() {
    double[] pair = {0, 0, 0, 0, Math.pow(2, 1.0 / 6), 0};
    assertThat(new LennardJones(2).evaluate(pair)).isCloseTo(-1, within(1e-14));
  }

  @ParameterizedTest
  @CsvSource({"7, -16.505384", "13, -44.326801"})
  void clustersReachTheBestKnownEnergy(int atoms, double energy) {
    LennardJones cluster = new LennardJones(atoms);
    Result result = cluster.search().seed(1).build().run(cluster);
    assertThat(result.value()).isCloseTo(energy, within(1e-6));
  }

  @Test
  void theClassifierLearnsWhatHoldsForUnseenDocuments(@TempDir Path temp) throws IOException {
    Classifier training = new Classifier(200, 1);
    Path file = temp.resolve("classifier.snes");
    Snes.Builder search = training.search().seed(1).threads(2).maxEvaluations(5000);
    Result result = search.checkpoint(file, Duration.ofMinutes(1)).build().run(training);
    assertThat(training.evaluate(new double[200])).isGreaterThan(0.3);
    assertThat(result.value()).isLessThanOrEqualTo(Classifier.TARGET);
    assertThat(new Classifier(200, 2).evaluate(result.point())).isLessThan(0.12);
    assertThat(Snes.resuming(file).build().result().point()).isEqualTo(result.point());
  }
}
