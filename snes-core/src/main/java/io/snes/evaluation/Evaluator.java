package io.snes.evaluation;

/** Feeds a population to one kind of objective, and fills in its scores. */
@FunctionalInterface
public interface Evaluator {
  void evaluate(Batch batch, Workers workers);

  /** Says whether it leaves out the candidates whose call finished before a failure. */
  default boolean skipsFinishedCalls() {
    return false;
  }
}
