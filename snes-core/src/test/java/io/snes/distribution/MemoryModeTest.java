package io.snes.distribution;

import static io.snes.Fixtures.filled;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import io.snes.evaluation.OwnThreads;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.ranking.Ranking;
import io.snes.space.Domain;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeping all of the normals, some or none of them gives the same bits. */
class MemoryModeTest {
  static Tuning tuning(int size, long cacheBytes) {
    return new Tuning(
        1,
        size,
        null,
        Double.NaN,
        Double.NaN,
        1,
        Kernel.MIN_SIGMA,
        Kernel.MAX_SIGMA,
        true,
        cacheBytes);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "37, true", "1025, false", "12345, false", "12345, true"})
  void allMemoryModesAgree(int d, boolean accelerated) {
    Mode mode = accelerated ? Mode.ACCELERATED : Mode.CLASSIC;
    double[][] expected = after(d, mode, Long.MAX_VALUE, 1);
    for (long cacheBytes : new long[] {0, 500_000, Long.MAX_VALUE}) {
      assertThat(after(d, mode, cacheBytes, 1)).isDeepEqualTo(expected);
      assertThat(after(d, mode, cacheBytes, 3)).isDeepEqualTo(expected);
    }
  }

  /** At this size, the widest vector kernel drops the normals that the scalar one has kept. */
  @Test
  void aHandOverInMidSearchChangesNoBit() {
    IntFunction<Kernel> inTurns = g -> g % 3 == 1 ? Fixtures.kernel() : Kernels.SCALAR;
    assertThat(after(80_003, Mode.CLASSIC, Long.MAX_VALUE, 1, inTurns))
        .isDeepEqualTo(after(80_003, Mode.CLASSIC, 0, 1));
  }

  private static double[][] after(int d, Mode mode, long cacheBytes, int threads) {
    return after(d, mode, cacheBytes, threads, g -> Fixtures.kernel());
  }

  private static double[][] after(
      int d, Mode mode, long cacheBytes, int threads, IntFunction<Kernel> kernels) {
    Domain domain = Domain.around(filled(d, 1)).withBounds(filled(d, 0.5), filled(d, 9));
    Distribution distribution = new Distribution(domain, mode);
    double[] costs = new double[mode.populationSize(d)];
    Ranking ranking = new Ranking(distribution.tune(tuning(costs.length, cacheBytes)));
    double[] x = new double[d];
    try (OwnThreads own = new OwnThreads(threads)) {
      for (int g = 0; g < 8; g++) {
        Candidates candidates = distribution.sample(g, kernels.apply(g), own);
        for (int k = 0; k < costs.length; k++) {
          candidates.copyTo(k, x);
          costs[k] = Arrays.hashCode(x);
        }
        ranking.rank(costs);
        distribution.update(ranking, own);
      }
    }
    return new double[][] {distribution.centre(), distribution.sigmas()};
  }
}
