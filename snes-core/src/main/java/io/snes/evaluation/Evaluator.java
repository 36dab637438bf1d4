package io.snes.evaluation;

/** Feeds a population to one kind of objective, and fills in its scores. */
@FunctionalInterface
public interface Evaluator {
  void evaluate(Batch batch, Workers workers);

  /**
   * An evaluator whose objective takes one point at a time. It leaves out the candidates whose call
   * finished before a failure, and can serve an asynchronous search.
   */
  interface OfCalls extends Evaluator {
    OneCall forOneThread();
  }

  /** Evaluates populations of one point, for one thread. */
  @FunctionalInterface
  interface OneCall {
    /** Returns the fitness of the point, whose trial has this id. */
    double call(Batch single, long id);
  }
}
