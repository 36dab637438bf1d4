package io.snes.distribution;

import io.snes.kernel.Kernel;

/**
 * One mode's way to draw candidates from the {@link Moments} and to move those on, under one {@link
 * Tuning}. What it learns is kept in its {@link RuleState}.
 */
public interface UpdateRule {
  /** Returns the utilities of a population, best rank first. */
  double[] utilities();

  /** Returns a generation's candidates. It may be asked again, and then gives the same. */
  Candidates sample(long generation, Kernel kernel, Parallel threads);

  /** Learns from the last sample. A generation in which all candidates tie is left out. */
  void update(Selection selection, Parallel threads);

  /** Learns from a population of given rows, in the place of a sample. */
  void update(GivenRows given, Selection selection, Parallel threads);

  /** Writes a block of the normals of a single draw, as a pure function of its number. */
  default void singleNormals(SingleDraws draws, long number, int from, int width, float[] into) {
    draws.independentNormals(number, from, width, into);
  }

  /** Writes the sample that a model wants tried next, and says whether there is one. */
  default boolean copyProposalTo(double[] sample) {
    return false;
  }
}
