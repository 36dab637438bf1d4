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

/** Results of single draws, from any generation, that wait until there are enough for an update. */
final class LateResults {
  private record Result(Row row, Evaluation evaluation, boolean gained) {}

  /** Oldest first. */
  private final Deque<Result> results = new ArrayDeque<>();

  /** Takes a point's evaluation, and whether it became the best point. */
  void add(Row row, Evaluation evaluation, boolean gained) {
    results.add(new Result(row, evaluation, gained));
  }

  int size() {
    return results.size();
  }

  void clear() {
    results.clear();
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
    search.tellGiven(rows, scores, gained);
  }

  void write(Output out) throws IOException {
    out.integer(results.size());
    for (Result result : results) {
      result.row().write(out);
      result.evaluation().write(out);
      out.flag(result.gained());
    }
  }

  void read(Input in, int d) throws IOException {
    for (int left = in.length("results"); left > 0; left--) {
      add(Row.read(in, d), Evaluation.read(in), in.flag("gained"));
    }
  }
}
