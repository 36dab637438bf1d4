package io.snes.noise;

import io.snes.evaluation.Scores;
import io.snes.ranking.Evaluation;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Compares how the constraints vary over repeats of one point and over a generation. */
final class ConstraintNoise {
  private ConstraintNoise() {}

  /** Returns the standard deviation of each constraint over a population. */
  static double[] deviations(Scores scores) {
    double[] deviations = new double[scores.constraints()];
    Arrays.setAll(deviations, j -> valuesOf(j, scores.evaluations()).deviation());
    return deviations;
  }

  private static Sample valuesOf(int j, Evaluation[] calls) {
    return Sample.ofFinite(
        Arrays.stream(calls).filter(c -> j < c.count()).mapToDouble(c -> c.excess(j)).toArray());
  }

  /**
   * Returns the largest ratio of a constraint's noise to its deviation over a generation. It is 0
   * if every repeat was feasible, since noise far from a limit does no harm.
   */
  static double share(Scores repeats, double[] overGeneration) {
    if (IntStream.range(0, repeats.size()).allMatch(repeats::isFeasible)) {
      return 0;
    }
    double[] noise = deviations(repeats);
    double largest = 0;
    for (int j = 0; j < Math.min(noise.length, overGeneration.length); j++) {
      double share = noise[j] / overGeneration[j];
      largest = share > largest ? share : largest;
    }
    return largest;
  }
}
