package io.snes;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.sphere;
import static io.snes.Fixtures.steps;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
  @TempDir Path folder;

  private static String output(String heap, String... args) throws Exception {
    return ChildJvm.output(ChildJvm.command("-Xmx" + heap, MemoryTest.class, args));
  }

  @Test
  void tenMillionVariablesRunSaveAndResumeIn640Megabytes() throws Exception {
    assertThat(output("640m", "large", folder.resolve("run.snes").toString()))
        .endsWith("2 generations, 10000000 variables");
  }

  @Test
  void tenMillionFloatsRunIn640Megabytes() throws Exception {
    assertThat(output("640m", "floats")).endsWith("2 generations, 10000000 variables");
  }

  @Test
  void aMillionGenerationsFitInASmallHeap() throws Exception {
    // A leak of one object per generation would fill it.
    assertThat(output("12m", "long")).endsWith("1000000 generations, 8 variables");
  }

  @Test
  void aSizeThatCannotFitIsRefusedWithItsNeed() throws Exception {
    assertThat(output("200m", "refused", "10000000", "2"))
        .contains("10000000 variables needs 382 MB", "raise -Xmx");
    assertThat(output("200m", "refused", "10", "2000000000"))
        .containsPattern("2000000000 candidates needs \\d{6} MB");
  }

  @Test
  void aStepThatTheHeapCannotHoldIsRefusedWithTheSearchSaved() throws Exception {
    for (String growth : List.of("restarts", "constraints")) {
      Path file = folder.resolve(growth + ".snes");

      assertThat(output("24m", growth, file.toString()))
          .contains("the next population", "raise -Xmx", "The search is whole");
      Snes resumed = Snes.resuming(file).build();
      long generation = resumed.generation();
      assertThat(generation).isPositive();
      assertThat(steps(resumed, 1, Fixtures::sphere).generation())
          .isGreaterThanOrEqualTo(generation);
    }
  }

  @Test
  void aCheckCanSwitchTheModeInASmallHeap() throws Exception {
    assertThat(output("24m", "mode", folder.resolve("mode.snes").toString()))
        .endsWith("generations, 50 variables");
  }

  @Test
  void theTrajectoryDependsOnNeitherTheHeapNorTheInterface() throws Exception {
    String expected = growing().build().run(x -> 0).toString();

    assertThat(output("48m", "batches")).contains(expected).endsWith("split");
  }

  /** Its restarts make batches of 60 MB and more. */
  private static Snes.Builder growing() {
    return ones(10_000).populationSize(200).restarts(4).patience(2);
  }

  private static void runUntilFull(Snes.Builder builder, String file, Objective.WithTrial f) {
    try {
      print(builder.checkpoint(Path.of(file), Duration.ofDays(1)).build().run(f));
    } catch (IllegalStateException full) {
      System.out.println(full.getMessage());
    }
  }

  public static void main(String[] args) throws IOException {
    switch (args[0]) {
      case "large" -> {
        double[] start = filled(10_000_000, 1);
        Path file = Path.of(args[1]);
        print(
            Snes.minimizing(start)
                .sigma(1e-4)
                .seed(1)
                .maxGenerations(1)
                .checkpoint(file, Duration.ofDays(1))
                .build()
                .run(Fixtures::sphere));
        print(Snes.resuming(file).maxGenerations(2).build().run(x -> sphere(x) - start[0]));
      }
      case "floats" -> {
        double[] start = filled(10_000_000, 1);
        Snes snes = Snes.minimizing(start).seed(1).populationSize(4).maxGenerations(2).build();
        try {
          print(snes.runFloats(x -> x[0]));
        } finally {
          Reference.reachabilityFence(start);
          Reference.reachabilityFence(snes);
        }
      }
      case "restarts" ->
          runUntilFull(
              ones(10).populationSize(2000).restarts(60).patience(3), args[1], (x, trial) -> 0);
      case "constraints" ->
          runUntilFull(
              ones(10).restarts(60).patience(3),
              args[1],
              (x, trial) -> {
                IntStream.range(0, 1000).forEach(j -> trial.requireAtMost(0, j));
                return 0;
              });
      case "mode" ->
          runUntilFull(
              ones(50).sigma(1e-13), args[1], (x, trial) -> Fixtures.sphereAround(30).evaluate(x));
      case "batches" -> {
        byte[][] usersData = new byte[200][100_000];
        AtomicInteger calls = new AtomicInteger();
        Result result =
            growing()
                .build()
                .runBatch(
                    (candidates, fitness) -> {
                      usersData[0][0] = (byte) calls.incrementAndGet();
                      Arrays.fill(fitness, candidates.length - 10_000 * fitness.length);
                    });
        System.out.println(result + (calls.get() > 2 * result.generations() ? " split" : " whole"));
      }
      case "long" -> {
        Random noise = new Random(1);
        Snes.Builder builder =
            ones(8, true)
                .threads(2)
                .sigmaLimits(0.1, 1)
                .ignore(StopReason.STAGNATED)
                .maxGenerations(1_000_000);
        print(builder.listener(p -> true).build().run(x -> sphere(x) + noise.nextDouble()));
      }
      default -> {
        try {
          print(
              ones(Integer.parseInt(args[1]))
                  .populationSize(Integer.parseInt(args[2]))
                  .build()
                  .result());
        } catch (IllegalArgumentException refusal) {
          System.out.println(refusal.getMessage());
        }
      }
    }
  }

  private static void print(Result result) {
    System.out.println(
        result.generations() + " generations, " + result.point().length + " variables");
  }
}
