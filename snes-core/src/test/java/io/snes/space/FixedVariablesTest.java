package io.snes.space;

import static io.snes.Fixtures.filled;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Result;
import io.snes.Routes;
import io.snes.Routes.Mode;
import io.snes.Snes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A variable with equal bounds costs nothing, and shows in every point. */
class FixedVariablesTest {
  private static final int[] FREE = {0, 7, 8, 50, 98};

  @TempDir Path folder;

  private static double rosenbrock(double[] x) {
    return IntStream.range(1, x.length)
        .mapToDouble(i -> 100 * Math.pow(x[i] - x[i - 1] * x[i - 1], 2) + Math.pow(1 - x[i - 1], 2))
        .sum();
  }

  /** Every variable but the free ones is fixed at its index. */
  private static Snes.Builder padded() {
    double[] start = IntStream.range(0, 100).asDoubleStream().toArray();
    double[] lower = start.clone();
    double[] upper = start.clone();
    for (int i : FREE) {
      start[i] = 0;
      lower[i] = -5;
      upper[i] = 5;
    }
    return Snes.minimizing(start)
        .bounds(lower, upper)
        .integers(3)
        .logScale(3)
        .seed(1)
        .maxEvaluations(1500);
  }

  private static double[] freePart(double[] x) {
    assertThat(x).hasSize(100);
    for (int i = 0; i < x.length; i++) {
      if (Arrays.binarySearch(FREE, i) < 0 && x[i] != i) {
        throw new AssertionError("x[" + i + "] is " + x[i]);
      }
    }
    return Arrays.stream(FREE).mapToDouble(i -> x[i]).toArray();
  }

  @ParameterizedTest
  @EnumSource
  void theSearchIsThatOfTheFreeVariablesAlone(Mode mode) {
    Snes.Builder alone =
        mode.of(Snes.minimizing(new double[5]))
            .bounds(filled(5, -5), filled(5, 5))
            .seed(1)
            .maxEvaluations(1500);
    Result expected = alone.build().run(FixedVariablesTest::rosenbrock);
    Snes snes = mode.of(padded()).build();
    Result run = snes.run(x -> rosenbrock(freePart(x)));
    Result batch =
        mode.of(padded())
            .build()
            .runBatch(
                (x, fitness) ->
                    Arrays.setAll(
                        fitness,
                        k -> rosenbrock(freePart(Arrays.copyOfRange(x, 100 * k, 100 * k + 100)))));
    Result floats = mode.of(padded()).build().runFloats(x -> rosenbrock(freePart(Routes.widen(x))));

    assertThat(run.toString()).isEqualTo(expected.toString()).isEqualTo(batch.toString());
    assertThat(freePart(run.point())).isEqualTo(expected.point());
    assertThat(freePart(snes.mean())).isEqualTo(expected.mean());
    assertThat(snes.sigma()[1]).isZero();
    assertThat(floats.value()).isEqualTo(rosenbrock(freePart(floats.point())));
  }

  @ParameterizedTest
  @EnumSource
  void everyRouteGivesTheSameBits(Mode mode) throws IOException {
    Routes.assertAllAgree(() -> mode.of(padded()), (x, trial) -> rosenbrock(freePart(x)), folder);
  }
}
