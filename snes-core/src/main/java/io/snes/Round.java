package io.snes;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The population between its ask and its tell, which may have a failure or a save between them. */
final class Round {
  /** What the population is, in the order of the numbers in a checkpoint. */
  enum Kind {
    NONE,
    /** A sample of the noise stream of format 1, which can no longer be formed. */
    LOST_SAMPLE,
    SAMPLE,
    /** Points that test an ending. */
    PROBES,
    /** The mean over and over with one seed, to measure the noise. */
    REPEATS,
    /** The point to report over and over with new seeds, to estimate its value. */
    ESTIMATE;

    /** Says whether it counts as a generation, whose points may become the best. */
    boolean isGeneration() {
      return this == SAMPLE || this == PROBES;
    }
  }

  private Kind kind = Kind.NONE;
  private Scores scores = new Scores(0);

  /** Whether one of its points has become the best. */
  private boolean gained;

  /** Null until the candidates are handed out, and again after a failure or a resume. */
  private @Nullable Population population;

  Kind kind() {
    return kind;
  }

  /** Says whether there are candidates that wait for their values. */
  boolean isOpen() {
    return kind != Kind.NONE && kind != Kind.LOST_SAMPLE;
  }

  void checkOpen() {
    if (kind == Kind.NONE) {
      throw new IllegalStateException("tell needs an ask before it");
    }
    if (kind == Kind.LOST_SAMPLE) {
      throw new IllegalStateException(
          "this search was saved by snes 0.1.0 between ask and tell. This release draws other"
              + " candidates, to which those values do not belong; ask again, and evaluate anew");
    }
  }

  void open(Kind next) {
    kind = next;
  }

  @Nullable Population population() {
    return population;
  }

  Population handOut(Candidates candidates, long seed, long trialGeneration) {
    scores = scores.size() == candidates.size() ? scores : new Scores(candidates.size());
    population = new Population(candidates, scores, seed, TrialId.first(trialGeneration));
    return population;
  }

  Scores scores() {
    return scores;
  }

  /** Takes note of whether a point has become the best, and says whether any of the round's has. */
  boolean noteGain(boolean newBest) {
    gained |= newBest;
    return gained;
  }

  /** Makes the next ask hand out the same candidates afresh, for any kind of objective to read. */
  void withdraw() {
    if (population != null) {
      population.expire();
      population = null;
    }
    scores.dropUnfinished();
  }

  void close() {
    scores.clear();
    withdraw();
    kind = Kind.NONE;
    gained = false;
  }

  void write(Output out) throws IOException {
    out.choice(kind);
    if (isOpen()) {
      out.flag(gained);
      scores.write(out);
    }
  }

  /** Reads a round. Format 1 has a flag for having asked, which is never an open round. */
  void read(Input in) throws IOException {
    kind = in.choice(Kind.values(), "asked");
    if (isOpen()) {
      gained = in.flag("gained");
      scores = Scores.read(in);
    }
  }
}
