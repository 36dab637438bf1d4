package io.snes.ranking;

/** What the objective said of each candidate of a population. Both arrays are to be read only. */
public interface Generation {
  /** Returns the costs; lower is better. */
  double[] costs();

  /** Returns the costs together with the constraints. A search without any never asks for them. */
  Evaluation[] evaluations();
}
