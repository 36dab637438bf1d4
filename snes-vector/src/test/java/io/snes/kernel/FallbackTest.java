package io.snes.kernel;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Backend;
import io.snes.ChildJvm;
import io.snes.Fixtures;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the vector kernel cannot be had, AUTO says why, once, and VECTOR fails likewise. */
class FallbackTest {
  @ParameterizedTest
  @CsvSource({
    "-Xshare:auto, start java with --add-modules jdk.incubator.vector",
    "--add-modules=jdk.incubator.vector -XX:TieredStopAtLevel=1, remove -XX:TieredStopAtLevel",
    "--add-modules=jdk.incubator.vector -XX:TieredStopAtLevel=3, the C2 compiler is off",
    "--add-modules=jdk.incubator.vector -XX:CompilationMode=quick-only, the C2 compiler is off",
    "--add-modules=jdk.incubator.vector -Xint, the C2 compiler is off",
    "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=8, vectors are too narrow"
  })
  void givesTheReasonAndTheCure(String options, String cure) throws Exception {
    String output =
        ChildJvm.output(ChildJvm.command(List.of(options.split(" ")), FallbackTest.class));

    assertThat(output).contains("AUTO gave SCALAR").containsOnlyOnce("Using the scalar kernel");
    String refusal = output.substring(output.indexOf("VECTOR failed: ") + 15);
    assertThat(refusal).contains(cure);
    assertThat(output).contains(refusal + " Using the scalar kernel");
  }

  public static void main(String[] args) throws InterruptedException {
    steps(ones(1).build(), 1, Fixtures::sphere);
    for (int generation = 0; generation < 100; generation++) {
      var unused = Kernels.auto().forSamples(1_000_000_000);
    }
    for (Thread warmUp : WarmUpTest.warmUpThreads()) {
      warmUp.join();
    }
    System.out.println("AUTO gave " + ones(1).build().backend());
    try {
      System.out.println(ones(1).backend(Backend.VECTOR).build().backend());
    } catch (IllegalStateException refusal) {
      System.out.println("VECTOR failed: " + refusal.getMessage());
    }
  }
}
