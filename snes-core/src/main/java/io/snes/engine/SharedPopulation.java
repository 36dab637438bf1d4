package io.snes.engine;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Hands a phase's population out one point at a time. The phase needs every value, so workers that
 * would be idle get copies of the points that are still missing, and the first value to come
 * counts.
 */
final class SharedPopulation {
  /**
   * A point is handed out at most this often. More copies would seldom be quicker, and a point at
   * which calls hang would take every worker.
   */
  private static final int COPIES = 3;

  /** A point that was abandoned so often is taken to have no value. */
  private static final int MAX_ABANDONED = 5;

  /** The id of its first trial. Any earlier probe belongs to a population that is over. */
  private final long firstId;

  /** By point. */
  private final int[] abandoned;

  private final Deque<Integer> retries = new ArrayDeque<>();

  /** How many points, copies included, have had their turn. */
  private int turns;

  private int missing;

  /** The results of other trials that have come since the last of its points was handed out. */
  private long overtaken;

  SharedPopulation(long firstId, Scores scores) {
    this.firstId = firstId;
    this.abandoned = new int[scores.size()];
    this.missing = scores.size() - scores.countFinished();
  }

  /** Returns the index of the next point to hand out, or -1 if more copies would not help. */
  int next(Scores scores) {
    while (!retries.isEmpty() || turns < COPIES * scores.size()) {
      int k = retries.isEmpty() ? turns++ % scores.size() : retries.removeFirst();
      if (!scores.isFinished(k)) {
        overtaken = 0;
        return k;
      }
    }
    return -1;
  }

  /** Says whether a trial is for one of its points that has no value yet. */
  boolean awaits(OpenTrial trial, Scores scores) {
    boolean ofPhase = trial.kind == OpenTrial.Kind.PROBE || trial.kind == OpenTrial.Kind.REPEAT;
    return ofPhase && trial.id() >= firstId && !scores.isFinished(trial.index);
  }

  /** Takes the result of a trial that it awaits. */
  void take(OpenTrial trial, Batch population) {
    population.takeResult(trial.index, trial.batch());
    missing--;
  }

  /** Takes note that a trial which it awaits will have no value. */
  void abandon(OpenTrial trial, Scores scores) {
    if (++abandoned[trial.index] < MAX_ABANDONED) {
      retries.add(trial.index);
    } else {
      scores.finishCall(trial.index, Double.NaN);
      missing--;
    }
  }

  /**
   * Counts another trial's result. After so many, the calls that are still out are taken to be
   * lost.
   */
  void countOvertaking(long patience, Scores scores) {
    if (turns == COPIES * scores.size() && retries.isEmpty() && ++overtaken > patience) {
      for (int k = 0; k < scores.size(); k++) {
        if (!scores.isFinished(k)) {
          scores.finishCall(k, Double.NaN);
        }
      }
      missing = 0;
    }
  }

  boolean isComplete() {
    return missing == 0;
  }

  void write(Output out) throws IOException {
    out.integer(firstId);
    out.integers(abandoned);
    out.integers(retries.stream().mapToInt(k -> k).toArray());
    out.integer(turns);
    out.integer(overtaken);
  }

  static SharedPopulation read(Input in, Scores scores) throws IOException {
    SharedPopulation shared = new SharedPopulation(in.count("the first id"), scores);
    double[] abandoned = in.reals("abandoned", scores.size());
    Arrays.setAll(shared.abandoned, k -> (int) abandoned[k]);
    Arrays.stream(in.integers("retries")).forEach(shared.retries::add);
    shared.turns = (int) in.upTo((long) COPIES * scores.size(), "turns");
    shared.overtaken = in.count("overtaken");
    return shared;
  }
}
