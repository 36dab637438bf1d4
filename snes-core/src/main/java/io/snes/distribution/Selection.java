package io.snes.distribution;

/** How a generation's candidates were ranked. */
public interface Selection {
  /** Returns the utilities by candidate, to be read only. Tied candidates share theirs. */
  double[] utilities();

  /** Returns how many candidates are better than candidate k. */
  int rankOf(int k);

  /** Returns the value by which candidate k was ranked; lower is better, and NaN is worst. */
  double valueOf(int k);

  /** Returns how many candidates have a rank. */
  int tiesAt(int rank);

  /**
   * Says whether the step must be linear in {@link #utilities()}, which then sum to 0. Under noise,
   * a step that heeds only the better half would be drawn to where values vary most.
   */
  default boolean isLinear() {
    return false;
  }

  /**
   * Says whether the step belongs in the evolution paths. It does not if a generation meets one
   * random scenario: many short steps one way and a rare long one back would look like a trend.
   */
  default boolean extendsPaths() {
    return true;
  }
}
