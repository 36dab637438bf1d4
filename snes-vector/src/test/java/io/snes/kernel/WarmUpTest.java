package io.snes.kernel;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.stateOf;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Backend;
import io.snes.ChildJvm;
import io.snes.Fixtures;
import io.snes.Snes;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** AUTO begins on the scalar kernel, and moves on only to a faster one. */
class WarmUpTest {
  private static String output(String option, String task) throws Exception {
    List<String> options =
        List.of("--add-modules=jdk.incubator.vector", "-XX:+UnlockExperimentalVMOptions", option);
    return ChildJvm.output(ChildJvm.command(options, WarmUpTest.class, task));
  }

  @Test
  void theVectorKernelTakesOverInMidSearchAndChangesNoBit() throws Exception {
    assertThat(output("-XX:ActiveProcessorCount=2", "search")).endsWith("SCALAR, then VECTOR");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-XX:+NeverActAsServerClassMachine", "-XX:-EnableVectorSupport", "-XX:-Inline"})
  void aVectorKernelThatIsNotCompiledToInstructionsLoses(String option) throws Exception {
    assertThat(output(option, "race")).endsWith("wins: false");
  }

  static List<Thread> warmUpThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("snes-warm-up"))
        .toList();
  }

  public static void main(String[] args) throws InterruptedException {
    if (args[0].equals("race")) {
      System.out.println("wins: " + WarmUp.wins(VectorLookup.kernel().orElseThrow(), Set.of(), 40));
      return;
    }
    Snes.Builder builder = ones(10_000).populationSize(100);
    Snes snes = steps(builder.build(), 9, Fixtures::sphere);
    Backend early = snes.backend();
    assertThat(warmUpThreads()).isEmpty();

    steps(snes, 3, Fixtures::sphere);
    awaitWarmUp();

    assertThat(stateOf(steps(snes, 5, Fixtures::sphere)))
        .isEqualTo(stateOf(steps(builder.backend(Backend.SCALAR).build(), 17, Fixtures::sphere)));

    // Nothing is warmed up again until a search needs another operation, here the fold.
    steps(snes, 12, Fixtures::sphere);
    assertThat(warmUpThreads()).isEmpty();
    builder.backend(Backend.AUTO).bounds(filled(10_000, 0), filled(10_000, 2));
    Snes bounded = builder.build();
    while (warmUpThreads().isEmpty()) {
      assertThat(steps(bounded, 1, Fixtures::sphere).result().generations()).isLessThan(15);
    }
    awaitWarmUp();
    System.out.println(early + ", then " + snes.backend());
  }

  private static void awaitWarmUp() throws InterruptedException {
    List<Thread> threads = warmUpThreads();
    assertThat(threads).singleElement().matches(Thread::isDaemon);
    threads.get(0).join();
  }
}
