package io.snes.engine;

import io.snes.StopReason;
import io.snes.engine.state.Execution;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Evaluator;
import io.snes.evaluation.ExecutorWorkers;
import io.snes.evaluation.Job;
import io.snes.evaluation.Workers;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of {@code run}: an ask/tell loop, with its threads and its checkpoints. */
public final class Run {
  private final Search search;
  private final Execution execution;
  private final Saver saver;
  private final Evaluator evaluator;

  /** Null if the run works in whole populations. */
  private final @Nullable AsynchronousCalls asynchronous;

  public Run(Search search, Execution execution, Saver saver, Evaluator evaluator) {
    this.search = search;
    this.execution = execution;
    this.saver = saver;
    this.evaluator = evaluator;
    this.asynchronous =
        search.state().setup().isAsynchronous() && evaluator instanceof Evaluator.OfCalls calls
            ? new AsynchronousCalls(search, saver, calls)
            : null;
  }

  /**
   * Evaluates until the search has a reason to stop. A single call, such as that of the start or a
   * last repeat of the best point, is made even if there is a reason already.
   */
  private StopReason loop(Workers workers) {
    while (true) {
      StopReason reason = search.stopReason();
      if (search.beginSingleCall(reason)) {
        step(workers);
      } else if (asynchronous != null && asynchronous.hasWork(reason)) {
        asynchronous.makeOn(workers);
      } else if (reason == null) {
        step(workers);
      } else {
        return reason;
      }
    }
  }

  /** Asks for one population, evaluates it and tells its values. */
  private void step(Workers workers) {
    evaluate(search.ask(workers.ownThreads()), workers);
    search.tell(workers.ownThreads());
    saver.saveIfDue();
  }

  private Caller caller() {
    if (asynchronous != null) {
      return Caller.TRIALS;
    }
    return evaluator instanceof Evaluator.OfCalls ? Caller.RUN_OF_CALLS : Caller.RUN_OF_POPULATIONS;
  }

  private void evaluate(Batch batch, Workers workers) {
    try {
      Job.checkInterrupt();
      evaluator.evaluate(batch, workers);
    } catch (Throwable failure) {
      search.breakOff(batch);
      throw failure;
    }
  }

  /** Searches until there is a reason to stop, and saves the search however it ends. */
  public StopReason toEnd() {
    saver.saveFirst();
    search.beginRun(caller());
    StopReason reason;
    try (Workers workers =
        new Workers(
            execution.threads(), execution.executor(), () -> search.urgentReason() != null)) {
      reason = loop(workers);
    } catch (ExecutorWorkers.GaveUp stalled) {
      // Time ran out, or the search was cancelled, while the executor took no tasks.
      reason = Objects.requireNonNull(search.urgentReason());
    } catch (Throwable failure) {
      saveAfter(failure);
      throw failure;
    } finally {
      search.endRun();
    }
    saver.saveLast();
    if (execution.checkpoint() != null) {
      Job.checkInterrupt(); // It may have come during the save.
    }
    return reason;
  }

  private void saveAfter(Throwable failure) {
    try {
      saver.saveLast();
    } catch (UncheckedIOException e) {
      failure.addSuppressed(e);
    }
  }
}
