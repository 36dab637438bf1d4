package io.snes.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Result;
import org.junit.jupiter.api.Test;

class PressureVesselTest {
  @Test
  void theCheapestTankIsFound() {
    PressureVessel tank = new PressureVessel();
    Result result = tank.search().seed(1).build().run(tank);
    assertThat(result.isFeasible()).isTrue();
    assertThat(result.value()).isBetween(6059.714, PressureVessel.TARGET);
    assertThat(result.point()).startsWith(13, 7);
    assertThat(result.point()[2]).isCloseTo(42.098, within(0.01));
    assertThat(result.point()[3]).isCloseTo(176.64, within(0.1));
  }
}
