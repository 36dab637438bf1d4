package io.snes.recorded;

import io.snes.Objective;
import io.snes.Population;
import io.snes.Snes;
import io.snes.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An objective that keeps a digest of every point and trial that it is given. */
final class Trace implements Objective.WithTrial {
  private final Objective.WithTrial objective;
  private final List<String> marks = new ArrayList<>();
  private long digest;
  private long calls;
  private long nextMark = 16;

  Trace(Objective.WithTrial objective) {
    this.objective = objective;
  }

  @Override
  public double evaluate(double[] x, Trial trial) {
    add(trial.generation());
    add(trial.index());
    for (double v : x) {
      add(Double.doubleToLongBits(v));
    }
    if (++calls == nextMark) {
      marks.add(lastMark());
      nextMark *= 4;
    }
    return objective.evaluate(x, trial);
  }

  private void add(long word) {
    digest = Long.rotateLeft((digest ^ word) * 0x9e3779b97f4a7c15L, 29);
  }

  private String lastMark() {
    return "%s:%08x".formatted(calls, digest >>> 32);
  }

  /** Returns the digests after 16, 64, 256... calls and now, which show where two searches part. */
  String marks() {
    return (String.join(" ", marks) + " " + lastMark()).strip();
  }

  /** Evaluates a population, without telling its values. */
  double[] evaluate(Population population) {
    double[] values = new double[population.size()];
    Arrays.setAll(values, k -> evaluate(population.candidate(k), population.trial(k)));
    return values;
  }

  /** Asks and tells this many times. */
  Trace steps(Snes snes, long count) {
    for (long step = 0; step < count; step++) {
      snes.tell(evaluate(snes.ask()));
    }
    return this;
  }
}
