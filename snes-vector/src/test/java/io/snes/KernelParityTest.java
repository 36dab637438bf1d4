package io.snes;

import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two kernels give the same bits, at every width. */
class KernelParityTest {
  /** A width that the CPU lacks is emulated by the JDK, which still checks the lane logic. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Dio.snes.vector.testBits=128",
        "-Dio.snes.vector.testBits=256",
        "-Dio.snes.vector.testBits=512",
        "-XX:MaxVectorSize=16"
      })
  void wholeRunsAgree(String width) throws Exception {
    // -Xbatch waits for each compilation, so that the later runs use C2's code.
    List<String> options = List.of("--add-modules=jdk.incubator.vector", "-Xbatch", width);
    assertThat(ChildJvm.output(ChildJvm.command(options, KernelParityTest.class)))
        .endsWith("132 runs agree");
  }

  public static void main(String[] args) {
    Random random = new Random(1);
    // Every tail length, in a first and in a later block, and then any size.
    int[] sizes =
        Stream.of(
                IntStream.rangeClosed(1024, 1056),
                random.ints(34, 1, 3000),
                IntStream.rangeClosed(1, 65))
            .flatMapToInt(s -> s)
            .toArray();
    for (int d : sizes) {
      Snes.Builder builder = randomSearch(d, random);
      int way = random.nextInt(3);
      assertThat(outcome(builder, Backend.VECTOR, way))
          .as("d = %s", d)
          .isEqualTo(outcome(builder, Backend.SCALAR, way));
    }
    System.out.println(sizes.length + " runs agree");
  }

  private static Snes.Builder randomSearch(int d, Random random) {
    double[] start = random.doubles(d, -2, 2).toArray();
    Snes.Builder builder = random.nextBoolean() ? Snes.minimizing(start) : Snes.maximizing(start);
    builder
        .seed(random.nextLong())
        .populationSize(random.nextInt(2, d < 100 ? 150 : 20))
        .maxGenerations(8);
    builder.sigma(random.doubles(d, 0.1, 3).toArray());
    if (random.nextBoolean()) {
      builder.bounds(
          Arrays.stream(start)
              .map(
                  x -> random.nextInt(4) == 0 ? Double.NEGATIVE_INFINITY : x - random.nextDouble(3))
              .toArray(),
          Arrays.stream(start)
              .map(
                  x -> random.nextInt(4) == 0 ? Double.POSITIVE_INFINITY : x + random.nextDouble(3))
              .toArray());
    }
    return switch (random.nextInt(6)) {
      case 0, 1 -> builder.accelerated();
      case 2 -> builder.utilities(Utilities.NON_NEGATIVE).sigmaLimits(0.1, 3);
      case 3 ->
          builder
              .meanLearningRate(Math.pow(10, random.nextInt(308)))
              .sigmaLearningRate(random.nextDouble(500));
      default -> builder;
    };
  }

  private static List<Object> outcome(Snes.Builder builder, Backend backend, int way) {
    Snes snes = builder.backend(backend).build();
    assertThat(snes.backend()).isEqualTo(backend);
    // A hash of the candidate makes every bit of it count; the remainder makes ties.
    switch (way) {
      case 0 -> snes.run(Arrays::hashCode);
      case 1 -> snes.run(x -> Arrays.hashCode(x) % 5);
      default -> snes.runFloats(Arrays::hashCode);
    }
    return stateOf(snes);
  }
}
