package io.snes;

/** An {@link Objective} of single-precision points, such as network weights. */
@FunctionalInterface
public interface FloatObjective {
  /**
   * Returns the fitness of a point, or NaN if it has none.
   *
   * @param x lent for the length of the call
   */
  double evaluate(float[] x);

  /** An objective of floats that states constraints, or wants a seed. */
  @FunctionalInterface
  interface WithTrial {
    /** As {@link FloatObjective#evaluate}, with the point's trial. */
    double evaluate(float[] x, Trial trial);
  }
}
