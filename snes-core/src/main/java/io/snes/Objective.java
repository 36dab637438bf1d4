package io.snes;

/** The function to optimise. With threads or an executor, it must be thread-safe. */
@FunctionalInterface
public interface Objective {
  /**
   * Returns the fitness of a point, or NaN if it has none.
   *
   * @param x lent for the length of the call; changing it does no harm, but copy it to keep it
   */
  double evaluate(double[] x);

  /** An objective that states constraints, or wants a seed. */
  @FunctionalInterface
  interface WithTrial {
    /** As {@link Objective#evaluate}, with the point's trial. */
    double evaluate(double[] x, Trial trial);
  }
}
