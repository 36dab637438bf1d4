package io.snes.engine.phase;

import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;

/** Evaluates the start, so that the result is never worse than it. */
final class Starting extends SingleCall {
  Starting(Phase interrupted) {
    super(interrupted);
  }

  static boolean isDue(SearchState state) {
    return !state.isStartEvaluated() && state.budget().hasRoomFor(1);
  }

  @Override
  Candidates candidates(Parallel threads) {
    return repeats(state.setup().domain().start(), 1);
  }

  @Override
  TrialId firstTrial() {
    return TrialId.first(0);
  }

  @Override
  boolean record(Batch batch) {
    countCalls(batch);
    state.setStartEvaluated(batch.scores().isFinished(0));
    return state.offer(batch);
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    return interrupted;
  }
}
