package io.snes.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Result;
import org.junit.jupiter.api.Test;

class SpiralNetworkTest {
  @Test
  void theNetworkLearnsWhatHoldsForUnseenPoints() {
    SpiralNetwork training = new SpiralNetwork(1);
    Result result = training.search().seed(1).build().runFloats(training);
    assertThat(new SpiralNetwork(2).errorRate(result.point())).isLessThan(0.02);
    assertThat(result.value()).isLessThan(0.1);
  }
}
