package io.snes;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Under AUTO, a JVM's first 50 million samples go to the scalar kernel. */
class ScalarStartTest {
  @Test
  void theVectorKernelTakesOverInMidSearchAndChangesNoBit() throws Exception {
    List<String> options = List.of("--add-modules=jdk.incubator.vector");
    assertThat(ChildJvm.output(ChildJvm.command(options, ScalarStartTest.class)))
        .endsWith("VECTOR: SCALAR in generation 48, VECTOR in 49, VECTOR in a later search");
  }

  public static void main(String[] args) {
    Snes.Builder builder = ones(10_000).populationSize(100);
    Snes snes = builder.build();
    Backend early = kernelOf(steps(snes, 48, Fixtures::sphere));
    Backend late = kernelOf(steps(snes, 1, Fixtures::sphere));

    assertThat(stateOf(steps(snes, 3, Fixtures::sphere)))
        .isEqualTo(stateOf(steps(builder.backend(Backend.SCALAR).build(), 52, Fixtures::sphere)));
    System.out.printf(
        "%s: %s in generation 48, %s in 49, %s in a later search%n",
        snes.backend(), early, late, kernelOf(ones(1).build()));
  }

  private static Backend kernelOf(Snes snes) {
    return Kernels.only(snes.ask().sampler.kernel).backend();
  }
}
