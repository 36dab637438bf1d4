package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.engine.state.Setup;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Reading;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A phase's population between its ask and its tell, which may have a failure or a save between
 * them.
 */
final class Round {
  private boolean open;
  private Scores scores = new Scores(0);

  /** Whether one of its points has become the best. */
  private boolean gained;

  /** Null until the candidates are handed out, and again after a failure or a resume. */
  private @Nullable Batch batch;

  /** What the objective had read of the candidates when the search was saved. */
  private Reading saved = Reading.NONE;

  /** Says whether there are candidates that wait for their values. */
  boolean isOpen() {
    return open;
  }

  @Nullable Batch batch() {
    return batch;
  }

  Scores scores() {
    return scores;
  }

  Batch handOut(Candidates candidates, Setup setup, TrialId first) {
    scores = scores.size() == candidates.size() ? scores : new Scores(candidates.size());
    batch = new Batch(candidates, setup.variables().fixed(), scores, setup.seed(), first);
    batch.addReading(saved);
    open = true;
    return batch;
  }

  /** Takes note of whether a point has become the best, and says whether any of the round's has. */
  boolean noteGain(boolean newBest) {
    gained |= newBest;
    return gained;
  }

  /** Makes the next ask hand out the same candidates afresh, for any kind of objective to read. */
  void withdraw() {
    if (batch != null) {
      batch.expire();
      batch = null;
    }
    saved = Reading.NONE;
    scores.dropUnfinished();
  }

  void close() {
    scores.clear();
    withdraw();
    open = false;
    gained = false;
  }

  /** Writes a round that is open. */
  void write(Output out) throws IOException {
    out.flag(gained);
    scores.write(out);
  }

  void read(Input in) throws IOException {
    open = true;
    gained = in.flag("gained");
    scores = Scores.read(in);
  }

  /** Returns what the objective has read of the open round. */
  Reading reading() {
    return batch != null
        ? batch.reading()
        : new Reading(scores.wasSeedRead(), saved.doubles(), saved.floats());
  }

  void restore(Reading reading) {
    saved = reading;
    if (reading.seed()) {
      scores.noteSeedRead();
    }
  }
}
