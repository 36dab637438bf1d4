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

/** One call of {@code run}: an ask/tell loop, with its threads and its checkpoints. */
public final class Run {
  private final Search search;
  private final Execution execution;
  private final Saver saver;
  private final Evaluator evaluator;

  public Run(Search search, Execution execution, Saver saver, Evaluator evaluator) {
    this.search = search;
    this.execution = execution;
    this.saver = saver;
    this.evaluator = evaluator;
  }

  private StopReason loop(Workers workers) {
    StopReason reason;
    while ((reason = search.reasonToEndRun()) == null) {
      step(workers);
    }
    return reason;
  }

  private void step(Workers workers) {
    evaluate(search.ask(workers.ownThreads()), workers);
    search.tell(workers.ownThreads());
    saver.saveIfDue();
  }

  /** Only the checks of a resumed objective and of a lucky result wait for their one call. */
  private StopReason loopAsynchronously(Workers workers, Evaluator.OfCalls calls) {
    while (true) {
      search.setCaller(Search.Caller.RUN_OF_CALLS);
      while (!search.state().isObjectiveChecked()) {
        step(workers);
      }
      search.setCaller(Search.Caller.TRIALS);
      new AsynchronousCalls(search, saver, calls).makeOn(workers);
      StopReason reason = search.stopReason();
      if (reason != null && search.confirmBefore(reason)) {
        step(workers);
        reason = search.stopReason();
      }
      if (reason != null) {
        return reason;
      }
    }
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
    search.beginRun(
        evaluator instanceof Evaluator.OfCalls
            ? Search.Caller.RUN_OF_CALLS
            : Search.Caller.RUN_OF_POPULATIONS);
    StopReason reason;
    try (Workers workers =
        new Workers(
            execution.threads(), execution.executor(), () -> search.urgentReason() != null)) {
      reason =
          search.state().setup().isAsynchronous() && evaluator instanceof Evaluator.OfCalls calls
              ? loopAsynchronously(workers, calls)
              : loop(workers);
    } catch (ExecutorWorkers.GaveUp stalled) {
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
