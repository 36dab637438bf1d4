package io.snes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;

/** One call of {@code run}: the loop, its threads, and its checkpoints. */
final class Run {
  /** Evaluates a population. Values that it does not get to stay NaN. */
  interface Evaluator {
    void evaluate(Population population, double[] fitness, Team team);

    /** Returns how many points went to the objective in an evaluation that failed. */
    int callsBeforeFailure();
  }

  private final Engine engine;
  private final Evaluator evaluator;
  private double[] fitness = new double[0];

  Run(Engine engine, Evaluator evaluator) {
    this.engine = engine;
    this.evaluator = evaluator;
  }

  Result toEnd() {
    engine.proceed();
    engine.forgetPopulation();
    // Saving at once finds a path that cannot be written before any work is at stake.
    saveIfWanted();
    StopReason reason;
    try (Team team = new Team(engine.execution.threads())) {
      reason = loop(team);
    } catch (Throwable failure) {
      try {
        saveIfWanted();
      } catch (UncheckedIOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
    saveIfWanted();
    return new Result(engine.search, reason);
  }

  private StopReason loop(Team team) {
    Search search = engine.search;
    if (!search.startEvaluated && search.evaluations < search.limits.maxEvaluations) {
      Population start = engine.start();
      evaluate(start, team);
      engine.record(start, fitness, 1);
      search.startEvaluated = true;
    }
    long savedAt = engine.readClock();
    StopReason reason;
    while ((reason = engine.stopReason()) == null) {
      evaluate(engine.ask(team), team);
      engine.tell(fitness, team);
      if (engine.execution.checkpoint() != null
          && engine.readClock() - savedAt >= engine.execution.checkpointNanos()) {
        saveIfWanted();
        savedAt = engine.readClock();
      }
    }
    return reason;
  }

  private void evaluate(Population population, Team team) {
    if (fitness.length != population.size()) {
      fitness = new double[population.size()];
    }
    Arrays.fill(fitness, Double.NaN);
    Job.checkInterrupt();
    try {
      evaluator.evaluate(population, fitness, team);
    } catch (Throwable failure) {
      engine.record(population, fitness, evaluator.callsBeforeFailure());
      engine.forgetPopulation();
      throw failure;
    }
  }

  private void saveIfWanted() {
    Path file = engine.execution.checkpoint();
    if (file != null) {
      try {
        engine.readClock();
        Checkpoint.save(engine.search, file);
      } catch (IOException e) {
        throw new UncheckedIOException("cannot save the checkpoint " + file + ": " + e, e);
      }
    }
  }
}
