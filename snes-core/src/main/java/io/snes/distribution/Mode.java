package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** The choice of update rule, with its defaults. */
public sealed interface Mode permits DiagonalMode, CorrelatedMode {
  Mode CLASSIC = DiagonalMode.CLASSIC;
  Mode ACCELERATED = DiagonalMode.ACCELERATED;

  /** Returns the correlated mode, with as many directions as suit d variables. */
  static Mode correlated(int d) {
    return CorrelatedMode.of(d, CorrelatedMode.usualDirections(d));
  }

  /** Returns the correlated mode. With d directions it learns every correlation. */
  static Mode correlated(int d, int directions) {
    return CorrelatedMode.of(d, directions);
  }

  boolean isCorrelated();

  /** Returns the default population. */
  int populationSize(int d);

  /** Returns about how many times as long as in the classic mode a sample takes. */
  long work(int d);

  /** Returns the memory that the rule needs, besides the mean and sigma. */
  long bytes(int d, int size);

  /** Returns the state of a rule that has learned nothing yet. */
  RuleState newState(Moments moments);

  void write(Output out) throws IOException;

  static Mode read(Input in) throws IOException {
    return switch ((int) in.upTo(CorrelatedMode.NUMBER, "mode")) {
      case 0 -> CLASSIC;
      case 1 -> ACCELERATED;
      default -> new CorrelatedMode(in.smallCount("directions"));
    };
  }
}
