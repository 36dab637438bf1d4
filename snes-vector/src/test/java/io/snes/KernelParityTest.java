package io.snes;

import static io.snes.Fixtures.filled;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two kernels give the same bits, at every width. */
class KernelParityTest {
  /** The JVM caps a width at the CPU's own. */
  @ParameterizedTest
  @ValueSource(ints = {16, 32, 64})
  void wholeRunsAgree(int bytes) throws Exception {
    String width = "-XX:MaxVectorSize=" + bytes;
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
      int way = random.nextInt(4);
      assertThat(outcome(builder, Backend.VECTOR, way))
          .as("d = %s", d)
          .isEqualTo(outcome(builder, Backend.SCALAR, way));
    }
    assertMapsAgree();
    System.out.println(sizes.length + " runs agree");
  }

  /** Values that a search would seldom meet. The repeats are for C2 to compile the loops. */
  private static void assertMapsAgree() {
    Kernel vector = Kernels.vectorOnly().forSamples(0);
    double[] awkward =
        DoubleStream.of(
                0, 0.3, 0.5, 1.5, 2.5, 707.9, 709, 0x1p51 + 0.5, 0x1p52 - 0.5, 0x1p52 + 1, 1e308)
            .flatMap(x -> DoubleStream.of(x, -x, x, -x))
            .toArray();
    int n = awkward.length;
    double[] least = IntStream.range(0, n).mapToDouble(i -> i % 4 < 2 ? -1 / 0.0 : 1).toArray();
    double[] greatest = IntStream.range(0, n).mapToDouble(i -> i % 4 < 2 ? 1 / 0.0 : 2).toArray();
    List<BiConsumer<Kernel, double[]>> maps =
        List.of(
            (kernel, z) -> kernel.round(least, greatest, 0, n, z, 0),
            (kernel, z) -> kernel.exponentiate(least, greatest, 0, n, z, 0));
    for (int repeat = 0; repeat < 10_000; repeat++) {
      double[] expected = awkward.clone();
      double[] actual = awkward.clone();
      maps.get(repeat % 2).accept(Kernels.SCALAR, expected);
      maps.get(repeat % 2).accept(vector, actual);
      assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
    }
  }

  private static Snes.Builder randomSearch(int d, Random random) {
    double[] start = random.doubles(d, -2, 2).toArray();
    Snes.Builder builder = random.nextBoolean() ? Snes.minimizing(start) : Snes.maximizing(start);
    builder
        .seed(random.nextLong())
        .populationSize(random.nextInt(2, d < 100 ? 150 : 20))
        .maxGenerations(8);
    builder.sigma(random.doubles(d, 0.1, 3).toArray());
    if (random.nextInt(4) == 0) {
      builder.sigma(random.nextDouble(0.1, 3)).bounds(filled(d, -2), filled(d, 2.5));
    } else if (random.nextBoolean()) {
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
      case 2 -> snes.runFloats(Arrays::hashCode);
      default ->
          snes.runBatch(
              (batch, fitness) -> {
                int d = batch.length / fitness.length;
                Arrays.setAll(
                    fitness, k -> Arrays.hashCode(Arrays.copyOfRange(batch, k * d, k * d + d)));
              });
    }
    return stateOf(snes);
  }
}
