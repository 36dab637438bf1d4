package io.snes.ranking;

import java.util.Arrays;

/** Makes evaluations and generations for tests. */
final class Calls {
  private Calls() {}

  /** Returns a call that stated that each of these values must be at most 0. */
  static Evaluation call(double cost, double... values) {
    return earlyReturn(values.length, cost, values);
  }

  /** As {@link #call}, in a search that has more constraints than it stated. */
  static Evaluation earlyReturn(int constraints, double cost, double... values) {
    Evaluation evaluation = new Evaluation();
    for (double value : values) {
      evaluation.atMost(value, 0);
    }
    evaluation.complete(cost, constraints);
    return evaluation;
  }

  static Generation generation(Evaluation... candidates) {
    return new Generation() {
      @Override
      public double[] costs() {
        return Arrays.stream(candidates).mapToDouble(Evaluation::cost).toArray();
      }

      @Override
      public Evaluation[] evaluations() {
        return candidates;
      }
    };
  }
}
