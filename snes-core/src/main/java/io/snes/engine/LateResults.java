package io.snes.engine;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Row;
import io.snes.engine.state.Setup;
import io.snes.evaluation.Scores;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Results of single draws, of mixed ages, that wait until there are enough for an update. */
final class LateResults {
  /**
   * Draws that have missed this many updates repeat steps that were taken already, so they get only
   * a share of the places. Otherwise, with 60 trials open and populations of 9, the mean swings
   * ever farther past the optimum.
   */
  private static final int STALE = 2;

  private static final int PLACES_PER_STALE_DRAW = 3;

  /**
   * Draws that have missed this many updates lie too far from the others to be ranked with them.
   * Under constraints, sigma would collapse short of the optimum.
   */
  private static final int TOO_OLD = 4;

  private record Result(Row row, Evaluation evaluation, boolean gained) {}

  /** Oldest first. */
  private final Deque<Result> results = new ArrayDeque<>();

  /** How many stale draws have been admitted since the last update. */
  private int stale;

  /** Says whether a draw that has missed so many updates may be added, and counts it if so. */
  boolean admit(long missedUpdates, int populationSize) {
    if (missedUpdates < STALE) {
      return true;
    }
    if (missedUpdates >= TOO_OLD || stale >= populationSize / PLACES_PER_STALE_DRAW) {
      return false;
    }
    stale++;
    return true;
  }

  /** Takes a point's evaluation, and whether it became the best point. */
  void add(Row row, Evaluation evaluation, boolean gained) {
    results.add(new Result(row, evaluation, gained));
  }

  int size() {
    return results.size();
  }

  void clear() {
    results.clear();
    stale = 0;
  }

  /** Makes the oldest results, as many as a population has, a generation of a search. */
  void tellTo(Search search) {
    Setup setup = search.state().setup();
    Scores scores = new Scores(search.state().strategy().size());
    List<Row> rows = new ArrayList<>();
    boolean gained = false;
    for (int k = 0; k < scores.size(); k++) {
      Result result = results.removeFirst();
      rows.add(result.row());
      scores.setResult(k, setup.fitness(result.evaluation().cost()), result.evaluation());
      gained |= result.gained();
    }
    stale = 0;
    search.tellGiven(rows, scores, gained);
  }

  void write(Output out) throws IOException {
    out.integer(stale);
    out.integer(results.size());
    for (Result result : results) {
      result.row().write(out);
      result.evaluation().write(out);
      out.flag(result.gained());
    }
  }

  void read(Input in, int d) throws IOException {
    stale = in.smallCount("stale results");
    for (int left = in.length("results"); left > 0; left--) {
      add(Row.read(in, d), Evaluation.read(in), in.flag("gained"));
    }
  }
}
