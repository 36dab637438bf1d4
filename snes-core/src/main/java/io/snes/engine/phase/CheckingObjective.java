package io.snes.engine.phase;

import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.noise.RepeatTest;
import io.snes.ranking.Spread;

/**
 * Finds out whether the objective is still the one that gave a resumed search its values. The one
 * or two calls are not counted, so that a resumed search has the counts of an unbroken one.
 */
final class CheckingObjective extends SingleCall {
  private final double[] point;
  private final RepeatTest test;
  private boolean secondCall;

  CheckingObjective(Phase interrupted) {
    super(interrupted);
    this.point = state.incumbent().point();
    this.test = new RepeatTest(state.incumbent().best().evaluation());
  }

  static boolean isDue(SearchState state) {
    return !state.isObjectiveChecked();
  }

  @Override
  Candidates candidates(Parallel threads) {
    return repeats(point, 1);
  }

  @Override
  TrialId firstTrial() {
    return secondCall && state.incumbent().isNoisy()
        ? TrialId.first(state.budget().generations())
        : state.incumbent().bestTrial();
  }

  @Override
  boolean record(Batch batch) {
    state.collect(batch.scores());
    return false;
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    RepeatTest.Outcome outcome = compare(scores);
    if (outcome == RepeatTest.Outcome.DIFFERENT || outcome == RepeatTest.Outcome.LOST) {
      secondCall = true;
      return this;
    }
    state.trustObjective();
    if (outcome != RepeatTest.Outcome.CHANGED && outcome != RepeatTest.Outcome.UNDEFINED) {
      return interrupted;
    }
    TrialId trial = firstTrial();
    interrupted.dropPopulation().cleanUp();
    state.incumbent().moveOn(Spread.NONE);
    return WarmStarting.from(state, point, scores.evaluations()[0], trial);
  }

  /** Under noise no two calls agree, so there it takes two calls far from the estimate. */
  private RepeatTest.Outcome compare(Scores scores) {
    if (!state.incumbent().isNoisy()) {
      return test.observe(scores.evaluations());
    }
    if (state.incumbent().estimate().couldGive(scores.costs()[0])) {
      return RepeatTest.Outcome.SAME;
    }
    return secondCall ? RepeatTest.Outcome.CHANGED : RepeatTest.Outcome.DIFFERENT;
  }
}
