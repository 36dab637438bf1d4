package io.snes.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.Population;
import io.snes.Snes;
import io.snes.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A loop reads a population, is saved and resumed, and then tells without reading it again. */
class PendingReadingTest {
  @TempDir Path folder;

  private static Snes.Builder search() {
    return Snes.minimizing(new double[] {3, 3, 3, 3}).seed(1);
  }

  /** Its noise follows from the seed, so all candidates of a generation share it. */
  private static double scenario(Trial trial) {
    double[] x = trial.point();
    Random random = new Random(trial.seed());
    double slope = random.nextGaussian() * StrictMath.exp(random.nextGaussian());
    return x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3] + slope * x[0];
  }

  private static double[] evaluate(Snes snes) {
    Population population = snes.ask();
    double[] values = new double[population.size()];
    Arrays.setAll(values, k -> scenario(population.trial(k)));
    return values;
  }

  private Snes resumed(Snes snes) throws IOException {
    Path file = folder.resolve("search.snes");
    snes.save(file);
    return Snes.resuming(file).build();
  }

  private void assertSameStepsWhenResumedBeforeEachTell(Snes.Builder search) throws IOException {
    Snes unbroken = search.build();
    Snes broken = search.build();
    for (int population = 0; population < 70; population++) {
      unbroken.tell(evaluate(unbroken));
      double[] values = evaluate(broken);
      broken = resumed(broken);
      broken.tell(values);
      assertThat(broken.mean()).as("population %s", population).isEqualTo(unbroken.mean());
    }
  }

  @Test
  void aSeedThatWasReadStillKeepsTheDescentOut() throws IOException {
    assertSameStepsWhenResumedBeforeEachTell(search().correlated());
  }

  @Test
  void aSeedThatWasReadStillPointsToSharedNoise() throws IOException {
    assertSameStepsWhenResumedBeforeEachTell(search().noisy());
  }

  @Test
  void aSingleTrialKeepsItsSeedRead() throws IOException {
    Snes unbroken = search().correlated().asynchronous(1).build();
    Snes broken = search().correlated().asynchronous(1).build();
    for (int call = 0; call < 40; call++) {
      Trial trial = unbroken.askOne();
      unbroken.tell(trial, scenario(trial));
      double value = scenario(broken.askOne());
      broken = resumed(broken);
      broken.tell(broken.openTrials().get(0), value);
    }
    assertThat(broken.mean()).isEqualTo(unbroken.mean());
  }

  @Test
  void theResultIsTheFloatsThatWereEvaluatedEvenAfterTwoResumes() throws IOException {
    Snes snes = search().build();
    Population population = snes.ask();
    float[] first = new float[4];
    population.copyTo(0, first);
    double[] values = new double[population.size()];
    Arrays.setAll(values, k -> k);

    Snes later = resumed(resumed(snes));
    later.tell(values);

    assertThat(later.result().point()).containsExactly(first[0], first[1], first[2], first[3]);
  }
}
