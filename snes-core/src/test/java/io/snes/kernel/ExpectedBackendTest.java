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
    assertThat(Fixtures.kernel() instanceof ScalarKernel ? Backend.SCALAR : Backend.VECTOR)
        .as("the kernel of the very first sample")
        .isEqualTo(ones(1).build().backend());
  }

  @Test
  void scalarIsAlwaysAvailable() {
    assertThat(ones(1).backend(Backend.SCALAR).build().backend()).isEqualTo(Backend.SCALAR);
  }
}
