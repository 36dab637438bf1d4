package io.snes.distribution;

import static io.snes.Fixtures.filled;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import io.snes.space.Domain;
import io.snes.space.Space;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every way of copying candidates gives the same points, for every kind of candidates. */
class CandidatesTest {
  private static final int SIZE = 11;

  static Stream<Candidates> kinds() {
    Domain small = Domain.around(filled(7, 1));
    Domain large = Domain.around(filled(1100, 1));
    Domain bounded = large.withBounds(filled(1100, 0.1), filled(1100, 2.1));
    int[] groups = {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1};
    return Stream.of(
        sample(large, Mode.CLASSIC),
        sample(bounded, Mode.ACCELERATED),
        sample(small, Mode.correlated(7)),
        sample(bounded, Mode.correlated(1100)),
        new Probes(Space.of(bounded), bounded.start(), i -> i, 3, groups, filled(SIZE, 0.01)));
  }

  private static Candidates sample(Domain domain, Mode mode) {
    Distribution distribution = new Distribution(domain, mode);
    distribution.tune(MemoryModeTest.tuning(SIZE, 0));
    return distribution.sample(0, Fixtures.kernel(), Parallel.NONE);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void onlyTheBeginningOfALongerArrayIsWritten(Candidates candidates) {
    int d = candidates.dimension();
    double[] doubles = new double[d + 9];
    double[] rounded = new double[d + 9];
    float[] floats = new float[d + 9];
    double[][] bunch = new double[4][d + 9];
    candidates.copyTo(5, doubles);
    candidates.copyRoundedTo(5, rounded);
    candidates.copyTo(5, floats);
    candidates.copyBunchTo(4, bunch);
    assertThat(Arrays.copyOfRange(doubles, d, d + 9)).containsOnly(0);
    assertThat(bunch[1]).isEqualTo(doubles);
    for (int i = 0; i < doubles.length; i++) {
      assertThat(rounded[i]).isEqualTo(floats[i]);
      assertThat(Math.abs(floats[i] - doubles[i]))
          .isLessThanOrEqualTo(2 * Math.ulp(1 + Math.abs(floats[i] - 1)));
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aRangeBeginsAtTheStartOfItsBatch(Candidates candidates) {
    int d = candidates.dimension();
    double[] batch = new double[6 * d];
    candidates.copyRangeTo(3, 6, batch, Parallel.NONE);
    double[] one = new double[d];
    for (int j = 0; j < 6; j++) {
      candidates.copyTo(3 + j, one);
      assertThat(Arrays.copyOfRange(batch, j * d, (j + 1) * d)).isEqualTo(one);
    }
  }
}
