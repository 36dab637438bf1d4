package io.snes.distribution.correlated;

import static io.snes.Fixtures.ones;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Fixtures;
import io.snes.Snes;
import io.snes.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule of the correlated mode learns from late results. */
class SingleTrialsTest {
  private static double wall(double[] x) {
    double sum = 0;
    for (double v : x) {
      sum += v;
    }
    return Fixtures.sphere(x) + 1e3 * sum * sum;
  }

  /** With a model, without one, with a low rank, and after a stall. */
  @ParameterizedTest
  @CsvSource({"8, 8, 200", "52, 52, 20000", "20, 4, 9000", "110, 8, 40000"})
  void aWallIsLearnedFromResultsInAnyOrder(int d, int directions, int budget) {
    Snes snes = ones(d).correlated(directions).asynchronous(8).build();
    Random random = new Random(1);
    List<Trial> open = new ArrayList<>();
    double value = 1;
    while (value > 1e-8 && snes.evaluations() < budget) {
      while (open.size() < 8) {
        open.add(snes.askOne());
      }
      Trial trial = open.remove(random.nextInt(open.size()));
      trial.seed(); // An objective that reads this gets no descent.
      value = wall(trial.point());
      snes.tell(trial, value);
    }
    assertThat(value).isLessThanOrEqualTo(1e-8);
  }
}
