package io.snes;

import static io.snes.Fixtures.ones;
import static io.snes.Fixtures.stateOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The correlated mode gives the same bits on both kernels, at every width. */
class AlgebraParityTest {
  /** Dimensions and directions: ragged and whole rows, with and without a model, and low ranks. */
  private static final int[][] SHAPES = {
    {1, 1}, {3, 3}, {8, 8}, {13, 13}, {70, 70}, {5, 2}, {40, 7}, {90, 16}
  };

  /** The JVM caps a width at the CPU's own. */
  @ParameterizedTest
  @ValueSource(ints = {16, 32, 64})
  void wholeRunsAgree(int bytes) throws Exception {
    List<String> options =
        List.of("--add-modules=jdk.incubator.vector", "-XX:MaxVectorSize=" + bytes);
    assertThat(ChildJvm.output(ChildJvm.command(options, AlgebraParityTest.class)))
        .endsWith("8 runs agree");
  }

  public static void main(String[] args) {
    for (int[] shape : SHAPES) {
      Snes.Builder builder = ones(shape[0]).correlated(shape[1]).maxGenerations(70);
      assertThat(outcome(builder, Backend.VECTOR))
          .as(Arrays.toString(shape))
          .isEqualTo(outcome(builder, Backend.SCALAR));
    }
    System.out.println(SHAPES.length + " runs agree");
  }

  private static List<Object> outcome(Snes.Builder builder, Backend backend) {
    Snes snes = Fixtures.withoutDescents(builder.backend(backend).build());
    snes.run(x -> StrictMath.pow(Fixtures.sphere(x), 1.5) + x[0] * x[x.length - 1]);
    return stateOf(snes);
  }
}
