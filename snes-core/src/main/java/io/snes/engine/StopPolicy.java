package io.snes.engine;

import io.snes.StopReason;
import io.snes.engine.phase.Estimating;
import io.snes.engine.phase.Phase;
import io.snes.engine.state.Budget;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.stopping.Finding;
import org.jspecify.annotations.Nullable;

/**
 * Answers "when does it stop?". It weighs the target, a phase's ending and the limits, in that
 * order. An ending gives way to a restart, and under noise any reason waits for the result's
 * estimate. Its questions change nothing.
 */
final class StopPolicy {
  private final SearchState state;
  private final Cancellation cancellation;
  private Caller caller;

  StopPolicy(SearchState state, Cancellation cancellation) {
    this.state = state;
    this.cancellation = cancellation;
    this.caller = callerOutsideRun();
  }

  Caller caller() {
    return caller;
  }

  void setCaller(Caller next) {
    caller = next;
  }

  Caller callerOutsideRun() {
    return state.setup().isAsynchronous() ? Caller.TRIALS : Caller.ASK_AND_TELL;
  }

  /** Returns the reason to stop, if there is one. */
  @Nullable StopReason stopReason(Phase phase) {
    if (state.isTargetReached()) {
      return StopReason.TARGET_REACHED;
    }
    StopReason reason = reasonToStopSearching(phase);
    boolean estimateComesFirst =
        callsToEstimate(reason) > 0 && (!(phase instanceof Estimating) || hasRoomFor(phase));
    if (!estimateComesFirst) {
      return reason;
    }
    // Any other reason would promise an estimate that a cancelled search does not make.
    return cancellation.isRequested() ? StopReason.CANCELLED : null;
  }

  private @Nullable StopReason reasonToStopSearching(Phase phase) {
    Finding ending = phase.ending();
    if (ending != null && !isRestartDue(phase)) {
      return ending.reason();
    }
    Budget budget = state.budget();
    long next =
        ending != null && caller != Caller.TRIALS
            ? state.sizeAfterRestart(ending)
            : missingCalls(phase);
    long reserve = state.incumbent().reserve(state.strategy().size(), budget.spent() + next);
    if (!budget.hasRoomFor(next + reserve)) {
      return StopReason.MAX_EVALUATIONS;
    }
    return budget.isOutOfGenerations() ? StopReason.MAX_GENERATIONS : urgentReason();
  }

  /** Returns a reason that does not wait for a generation that cannot be evaluated. */
  @Nullable StopReason urgentReason() {
    return state.budget().isOutOfTime()
        ? StopReason.MAX_TIME
        : cancellation.isRequested() ? StopReason.CANCELLED : null;
  }

  boolean isRestartDue(Phase phase) {
    Finding ending = phase.ending();
    return ending != null
        && ending != Finding.DIVERGED
        && state.hasRestartsLeft()
        && !state.isTargetReached();
  }

  /** Returns the size of an estimate's next population, or 0 if none is due. */
  int estimateSize(Phase phase) {
    return state.incumbent().isNoisy() ? estimateSize(reasonToStopSearching(phase)) : 0;
  }

  private int estimateSize(@Nullable StopReason reason) {
    return cancellation.isRequested() ? 0 : callsToEstimate(reason);
  }

  private int callsToEstimate(@Nullable StopReason reason) {
    if (!state.incumbent().isNoisy()) {
      return 0;
    }
    int calls = Estimating.callsDue(state, reason != null);
    int usual = state.strategy().size();
    if (calls > 0 && caller == Caller.ASK_AND_TELL && state.incumbent().keepsSize()) {
      return state.budget().hasRoomFor(usual) ? usual : 0;
    }
    // Between two populations, single trials would spend the rest of the budget on copies.
    int size = caller == Caller.TRIALS && reason != null ? calls : Math.min(calls, usual);
    return (int) Math.max(0, Math.min(size, state.budget().callsLeft()));
  }

  /** Says whether an open population must be given up, as the budget is needed for an estimate. */
  boolean isInTheWayOfEstimate(Phase phase) {
    if (phase instanceof Estimating) {
      return !hasRoomFor(phase);
    }
    StopReason reason = reasonToStopSearching(phase);
    return reason != null && estimateSize(reason) > 0;
  }

  private boolean hasRoomFor(Phase phase) {
    return state.budget().hasRoomFor(missingCalls(phase));
  }

  /** Returns the calls that the open population, or else the next one, has yet to make. */
  private int missingCalls(Phase phase) {
    if (caller == Caller.TRIALS) {
      return 1;
    }
    if (!phase.isOpen()) {
      return phase.nextSize();
    }
    Scores scores = phase.scores();
    return scores.size() - (caller == Caller.RUN_OF_CALLS ? scores.countFinished() : 0);
  }
}
