package io.snes.property;

import io.snes.Objective;
import io.snes.Population;
import io.snes.Result;
import io.snes.Routes;
import io.snes.Snes;
import io.snes.StopReason;
import io.snes.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The interfaces through which a search can be run to its end. */
enum Driver {
  RUN,
  FLOATS,
  BATCH,
  POPULATIONS,
  ASK_TELL,
  /** Single trials, which are told out of order. */
  ASYNCHRONOUS;

  static final int CALLS_AT_ONCE = 5;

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
      case ASYNCHRONOUS -> tellOutOfOrder(snes, f);
    };
  }

  /** The order follows from the open trials alone, so a resumed search meets the same. */
  private static Result tellOutOfOrder(Snes snes, Objective.WithTrial f) {
    while (true) {
      while (snes.openTrials().size() < CALLS_AT_ONCE && snes.stopReason().isEmpty()) {
        snes.askOne();
      }
      List<Trial> open = snes.openTrials();
      if (open.isEmpty() || snes.stopReason().equals(Optional.of(StopReason.CANCELLED))) {
        return snes.result();
      }
      Dice dice = new Dice(open.stream().mapToLong(Trial::id).sum());
      Trial trial = open.get(dice.from(0, open.size() - 1));
      if (dice.oneIn(30)) {
        snes.abandon(trial);
      } else {
        snes.tell(trial, f.evaluate(trial.point(), trial));
      }
    }
  }

  private static double[] evaluate(Population population, Objective.WithTrial f) {
    double[] values = new double[population.size()];
    Arrays.setAll(values, k -> f.evaluate(population.candidate(k), population.trial(k)));
    return values;
  }
}
