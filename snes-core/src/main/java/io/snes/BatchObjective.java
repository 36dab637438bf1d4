package io.snes;

import java.util.function.IntFunction;

/** An objective that takes a whole generation as one matrix. */
@FunctionalInterface
public interface BatchObjective {
  /**
   * Evaluates {@code fitness.length} points. Both arrays are lent for the length of the call. The
   * number of points varies: the start comes as a batch of one, a restart enlarges the batch, and a
   * generation that is too large for the heap comes in parts.
   *
   * @param candidates row-major: coordinate i of candidate k is at {@code k * d + i}
   * @param fitness takes one value per candidate
   */
  void evaluate(double[] candidates, double[] fitness);

  /** A batch objective that states constraints, or wants a seed. */
  @FunctionalInterface
  interface WithTrials {
    /** As {@link BatchObjective#evaluate}, with each candidate's trial. */
    void evaluate(double[] candidates, double[] fitness, IntFunction<Trial> trials);
  }
}
