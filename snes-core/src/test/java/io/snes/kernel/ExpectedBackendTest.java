package io.snes.kernel;

import static io.snes.Fixtures.ones;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Backend;
import io.snes.Fixtures;
import org.junit.jupiter.api.Test;

/** The suite runs once per kernel, through AUTO. A silent fallback would test one kernel twice. */
class ExpectedBackendTest {
  @Test
  void autoPicksTheKernelThatThisRunIsMeantToTest() {
    assertThat(ones(1).build().backend().name()).isEqualTo(System.getProperty("expectedBackend"));
    ones(1).maxGenerations(1).build().run(Fixtures::sphere);
    assertThat(((AutoKernel) Fixtures.kernel()).anyWaiting() ? Backend.SCALAR : Backend.VECTOR)
        .as("the kernel of every operation so far")
        .isEqualTo(ones(1).build().backend());
  }

  @Test
  void scalarIsAlwaysAvailable() {
    assertThat(ones(1).backend(Backend.SCALAR).build().backend()).isEqualTo(Backend.SCALAR);
  }
}
