package io.snes.engine;

import io.snes.evaluation.Evaluator;
import io.snes.evaluation.Job;
import io.snes.evaluation.Workers;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Keeps so many calls of a run going. Each worker asks for a trial, evaluates it and tells it. */
final class AsynchronousCalls {
  private final Search search;
  private final Saver saver;
  private final Evaluator.OfCalls evaluator;

  /** Guards the search and the fields below. No call of the objective is made while it is held. */
  private final Object lock = new Object();

  /** Trials that were open when the calls began, after a failure or a resume. */
  private final Deque<OpenTrial> leftOver = new ArrayDeque<>();

  private boolean failed;

  AsynchronousCalls(Search search, Saver saver, Evaluator.OfCalls evaluator) {
    this.search = search;
    this.saver = saver;
    this.evaluator = evaluator;

    leftOver.addAll(search.trials().openTrials());
    leftOver.removeIf(trial -> trial.kind == OpenTrial.Kind.KNOWN);
  }

  /** Returns once the search has had a reason to stop, and the calls under way have been told. */
  void makeOn(Workers workers) {
    int count = workers.workers(search.state().setup().callsAtOnce());
    workers.evaluate(count, (worker, item) -> work());
  }

  private void work() {
    Evaluator.Caller caller = evaluator.newCaller();
    try {
      for (OpenTrial trial = next(); trial != null; trial = next()) {
        double fitness = call(caller, trial);
        synchronized (lock) {
          search.trials().tell(trial, fitness);
          saver.saveIfDue();
        }
      }
    } catch (Throwable failure) {
      synchronized (lock) {
        failed = true;
      }
      throw failure;
    }
  }

  private @Nullable OpenTrial next() {
    Job.checkInterrupt();
    synchronized (lock) {
      if (failed) {
        return null;
      }
      if (!leftOver.isEmpty() && search.hasUseForOpenTrials()) {
        return leftOver.removeFirst();
      }
      return search.stopReason() == null ? search.trials().ask() : null;
    }
  }

  /** A call that throws is counted, and its trial stays open for the next run. */
  private double call(Evaluator.Caller caller, OpenTrial trial) {
    try {
      return caller.call(trial.batch(), trial.id());
    } catch (Throwable failure) {
      synchronized (lock) {
        search.state().budget().countCalls(1);
      }
      throw failure;
    }
  }
}
