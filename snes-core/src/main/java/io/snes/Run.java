package io.snes;

import io.snes.evaluation.ExecutorWorkers;
import io.snes.evaluation.Job;
import io.snes.evaluation.TrialId;
import io.snes.evaluation.Workers;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Consumer;

/** One call of {@code run}: an ask/tell loop, with its threads and its checkpoints. */
final class Run {
  private final Search search;
  private final Execution execution;
  private final Saver saver;
  private final Evaluators.Evaluator evaluator;

  Run(Search search, Execution execution, Saver saver, Evaluators.Evaluator evaluator) {
    this.search = search;
    this.execution = execution;
    this.saver = saver;
    this.evaluator = evaluator;
  }

  StopReason toEnd() {
    search.beginRun(evaluator.bytesPerCandidate(), evaluator.callsSingly());
    saver.saveFirst();
    StopReason reason;
    try (Workers crew =
        new Workers(
            execution.threads(), execution.executor(), () -> search.urgentReason() != null)) {
      reason = loop(crew);
    } catch (ExecutorWorkers.GaveUp stalled) {
      reason = Objects.requireNonNull(search.urgentReason());
    } catch (Throwable failure) {
      try {
        saver.saveLast();
      } catch (UncheckedIOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
    search.endRun();
    saver.saveLast();
    if (execution.checkpoint() != null) {
      Job.checkInterrupt(); // It may have come during the save.
    }
    return reason;
  }

  private StopReason loop(Workers crew) {
    Consumer<Population> objective =
        population -> {
          Job.checkInterrupt();
          evaluator.evaluate(population, crew);
        };
    Audit audit = new Audit(search, objective);
    if (search.isJustResumed()) {
      audit.checkObjective();
      search.trustObjective();
    }
    if (search.needsStart()) {
      evaluateStart(objective);
    }
    while (true) {
      StopReason reason = search.stopReason();
      if (reason == null) {
        generation(objective, crew);
      } else if (audit.upholds(reason)) {
        return reason;
      }
    }
  }

  private void evaluateStart(Consumer<Population> objective) {
    Population start = search.single(search.setup().domain().start(), TrialId.first(0));
    try {
      objective.accept(start);
    } finally {
      search.tellStart(start);
    }
  }

  private void generation(Consumer<Population> objective, Workers crew) {
    Population population = search.ask(crew.team());
    try {
      objective.accept(population);
    } catch (Throwable failure) {
      search.breakOff(population);
      throw failure;
    }
    search.tell(crew.team());
    saver.saveIfDue();
  }
}
