package io.snes.ranking;

/** What the objective said of each candidate of a population. Both arrays are to be read only. */
public interface Generation {
  /** Returns the costs; lower is better. */
  double[] costs();

  /** Returns the costs together with the constraints. A search without any never asks for them. */
  Evaluation[] evaluations();

  /** Says whether noise makes up much of the differences between the candidates. */
  default boolean isNoisy() {
    return false;
  }

  /**
   * Returns how far inside its limit the average of a constraint is to stay, in standard deviations
   * of that constraint over the candidates.
   */
  default double margin() {
    return 0;
  }
}
