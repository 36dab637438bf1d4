package io.snes.distribution.correlated.full;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.kernel.ScalarAlgebra;
import org.junit.jupiter.api.Test;

class FactorTest {
  @Test
  void knownPointsOnALineGiveAThinDirectionThatCanStillWiden() {
    double[][] samples = new double[12][];
    for (int k = 0; k < samples.length; k++) {
      samples[k] = new double[] {k, 5 - 2 * k, 7};
    }
    Factor factor = new Factor(3);
    factor.fitTo(ScalarAlgebra.INSTANCE, samples);
    assertThat(factor.leastVariance()).isBetween(0.01, 0.02);
  }
}
