package io.snes.engine.phase;

import io.snes.StopReason;
import io.snes.checkpoint.Output;
import io.snes.evaluation.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A population of one point. Only {@code run} gets these, since an ask/tell loop may have allocated
 * its array of values only once. A single call is never saved: after a failure or a resume, it
 * falls due again.
 */
public abstract sealed class SingleCall extends Interruption
    permits Starting, CheckingObjective, Confirming {
  SingleCall(Phase interrupted) {
    super(interrupted);
  }

  /**
   * Returns the single call that must interrupt a phase now, or else that phase.
   *
   * @param reason why the search would stop, if it would
   * @param withStart false if the start is handed out as a trial, so that nothing waits for it
   */
  public static Phase ifDue(Phase phase, @Nullable StopReason reason, boolean withStart) {
    if (phase instanceof SingleCall) {
      return phase;
    }
    if (CheckingObjective.isDue(phase.state)) {
      return new CheckingObjective(phase);
    }
    if (withStart && Starting.isDue(phase.state)) {
      return new Starting(phase);
    }
    return reason != null && Confirming.isDue(phase.state, reason) ? new Confirming(phase) : phase;
  }

  @Override
  public final Phase breakOff(Batch batch) {
    round.withdraw();
    countFailure(batch);
    return interrupted;
  }

  /** Counts a call that has failed or was broken off. */
  void countFailure(Batch batch) {
    record(batch);
  }

  @Override
  final void write(Output out) throws IOException {
    interrupted.write(out);
  }
}
