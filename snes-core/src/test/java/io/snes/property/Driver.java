package io.snes.property;

import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Routes;
import io.snes.Snes;
import java.util.Arrays;

/** The interfaces through which a search can be run to its end. */
enum Driver {
  RUN,
  FLOATS,
  BATCH,
  POPULATIONS,
  ASK_TELL;

  Result run(Snes snes, Objective.WithTrial f) {
    return switch (this) {
      case RUN -> snes.run(f);
      case FLOATS -> snes.runFloats((x, trial) -> f.evaluate(Routes.widen(x), trial));
      case BATCH ->
          snes.runBatch(
              (all, fitness, trials) -> {
                int d = all.length / fitness.length;
                Arrays.setAll(
                    fitness,
                    k -> f.evaluate(Arrays.copyOfRange(all, k * d, k * d + d), trials.apply(k)));
              });
      case POPULATIONS -> snes.runPopulations(population -> evaluate(population, f));
      case ASK_TELL -> Routes.loop(snes, f);
    };
  }

  private static double[] evaluate(Population population, Objective.WithTrial f) {
    double[] values = new double[population.size()];
    Arrays.setAll(values, k -> f.evaluate(population.candidate(k), population.trial(k)));
    return values;
  }
}
