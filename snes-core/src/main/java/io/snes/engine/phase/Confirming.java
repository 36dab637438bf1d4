package io.snes.engine.phase;

import io.snes.StopReason;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.Budget;
import io.snes.engine.state.Incumbent;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;

/** Evaluates the best point once more before the search stops, if it may owe its place to luck. */
final class Confirming extends SingleCall {
  /** A best value that has not been beaten for this many generations may have been luck. */
  private static final int LONG_STANDING = 20;

  Confirming(Phase interrupted) {
    super(interrupted);
  }

  static boolean isDue(SearchState state, StopReason reason) {
    Budget budget = state.budget();
    Incumbent incumbent = state.incumbent();
    boolean hasValue =
        budget.generations() > 0 && !incumbent.isNoisy() && !Double.isNaN(incumbent.cost());
    boolean mayBeLuck =
        switch (reason) {
          case TARGET_REACHED -> true;
          case CANCELLED -> false;
          case MAX_EVALUATIONS, MAX_TIME ->
              incumbent.wasSeedRead()
                  || budget.generations() - incumbent.bestTrial().generation() > LONG_STANDING;
          default -> incumbent.wasSeedRead();
        };
    return hasValue && mayBeLuck && !budget.isConfirmed() && budget.hasRoomFor(1);
  }

  @Override
  Candidates candidates(Parallel threads) {
    return repeats(state.incumbent().point(), 1);
  }

  /**
   * Takes another generation's seed than the best point's, to show noise that a generation shares.
   */
  @Override
  TrialId firstTrial() {
    long last = state.budget().generations() - 1;
    return TrialId.first(
        state.incumbent().bestTrial().generation() == last ? Math.abs(last - 1) : last);
  }

  /** Leaves the counting to {@link #take}, since it depends on whether the call shows noise. */
  @Override
  boolean record(Batch batch) {
    state.collect(batch.scores());
    return false;
  }

  @Override
  void countFailure(Batch batch) {
    countCalls(batch);
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    // A lost call refutes nothing.
    state
        .incumbent()
        .observeRepeats(state.incumbent().best().evaluation(), scores.evaluations()[0]);
    if (state.incumbent().isNoisy()) {
      state.budget().countCalls(1);
    } else {
      state.budget().countConfirmation();
    }
    return interrupted;
  }
}
