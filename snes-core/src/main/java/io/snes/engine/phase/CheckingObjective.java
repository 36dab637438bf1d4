package io.snes.engine.phase;

import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.Incumbent;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.noise.RepeatTest;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds out whether the objective is still the one that gave a resumed search its values. One call
 * shows that it is. The calls are not counted, so that a resumed search has the counts of an
 * unbroken one.
 */
final class CheckingObjective extends SingleCall {
  /** It takes this many calls in a row to show a change. Two may both be rare losses. */
  private static final int CALLS_FOR_CHANGE = 5;

  private final double[] point;
  private final List<Evaluation> calls = new ArrayList<>();

  CheckingObjective(Phase interrupted) {
    super(interrupted);
    this.point = state.incumbent().point();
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
    return state.incumbent().isNoisy()
        ? TrialId.first(-1 - state.budget().spent() - calls.size())
        : state.incumbent().bestTrial();
  }

  @Override
  boolean record(Batch batch) {
    state.collect(batch.scores());
    return false;
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    Evaluation call = scores.evaluations()[0].copy();
    calls.add(call);
    if (!Double.isNaN(call.cost()) && !suggestsChange(call)) {
      state.trustObjective();
      return interrupted;
    }
    if (answered().count() < CALLS_FOR_CHANGE && calls.size() < RepeatTest.MAX_LOST_CALLS) {
      return this;
    }
    state.trustObjective();
    TrialId trial = firstTrial();
    interrupted.dropPopulation().cleanUp();
    state.incumbent().moveOn(Spread.NONE);
    Evaluation known = answered().findFirst().orElse(call);
    return WarmStarting.from(state, point, known, trial);
  }

  /**
   * Under noise, a call must be far from the estimate. Otherwise it must differ from the best
   * point's evaluation but not from the other new calls, which would be noise.
   */
  private boolean suggestsChange(Evaluation call) {
    Incumbent incumbent = state.incumbent();
    if (incumbent.isNoisy()) {
      return !incumbent.noisy().couldGive(call.cost());
    }
    return !call.agreesWith(incumbent.best().evaluation()) && answered().allMatch(call::agreesWith);
  }

  private Stream<Evaluation> answered() {
    return calls.stream().filter(call -> !Double.isNaN(call.cost()));
  }
}
