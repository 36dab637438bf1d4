package io.snes.engine;

import io.snes.StopReason;
import io.snes.evaluation.Evaluator;
import io.snes.evaluation.Job;
import io.snes.evaluation.Workers;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The calls of an asynchronous run. Each worker asks for a trial, evaluates it and tells it. */
final class AsynchronousCalls {
  private final Search search;
  private final Saver saver;
  private final Evaluator.OfCalls evaluator;

  /** Guards the search and the fields below. No call of the objective is made while it is held. */
  private final Object lock = new Object();

  /** Trials that were open when the run began, after a failure or a resume. */
  private final Deque<OpenTrial> leftOver = new ArrayDeque<>();

  /** Set when a worker has failed or found a reason to stop. The others then ask no more. */
  private boolean draining;

  AsynchronousCalls(Search search, Saver saver, Evaluator.OfCalls evaluator) {
    this.search = search;
    this.saver = saver;
    this.evaluator = evaluator;

    leftOver.addAll(search.trials().openTrials());
    leftOver.removeIf(trial -> trial.kind == OpenTrial.Kind.KNOWN);
  }

  /** Says whether there are calls to make. The budget has made room for the open trials already. */
  boolean hasWork(@Nullable StopReason reason) {
    return reason == null
        || (reason == StopReason.MAX_EVALUATIONS
            && !leftOver.isEmpty()
            && search.state().budget().hasRoomFor(0)
            && search.urgentReason() == null);
  }

  /** Returns once the search has had a reason to stop, and the calls under way have been told. */
  void makeOn(Workers workers) {
    draining = false;
    int count = workers.workers(search.state().setup().callsAtOnce());
    workers.evaluate(count, (worker, item) -> work());
  }

  private void work() {
    Evaluator.OneCall caller = evaluator.forOneThread();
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
        draining = true;
      }
      throw failure;
    }
  }

  private @Nullable OpenTrial next() {
    Job.checkInterrupt();
    synchronized (lock) {
      draining = draining || !hasWork(search.stopReason());
      if (draining) {
        return null;
      }
      return leftOver.isEmpty() ? search.trials().ask() : leftOver.removeFirst();
    }
  }

  /** A call that throws is counted, and its trial stays open for the next run. */
  private double call(Evaluator.OneCall caller, OpenTrial trial) {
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
