package io.snes.engine.phase;

import io.snes.StopReason;
import io.snes.checkpoint.Output;
import io.snes.evaluation.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A population of one point. Only {@code run} gets these, since an ask/tell loop may have sized its
 * arrays once. A single call is never saved: after a failure or a resume, it falls due again.
 */
public abstract sealed class SingleCall extends Interruption
    permits Starting, CheckingObjective, Confirming {
  SingleCall(Phase interrupted) {
    super(interrupted);
  }

  /** Returns the single call that must come before the next population, if there is one. */
  public static @Nullable Phase dueBeforePopulation(Phase phase) {
    if (CheckingObjective.isDue(phase.state)) {
      return new CheckingObjective(phase);
    }
    return Starting.isDue(phase.state) ? new Starting(phase) : null;
  }

  /**
   * Returns the single call that must come before the search stops for a reason, if there is one.
   */
  public static @Nullable Phase dueBeforeStop(Phase phase, StopReason reason) {
    return Confirming.isDue(phase.state, reason) ? new Confirming(phase) : null;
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
