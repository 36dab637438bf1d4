package io.snes.engine;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Probes;
import io.snes.distribution.Row;
import io.snes.engine.state.SearchState;
import io.snes.engine.state.Setup;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Reading;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.input.Checks;
import java.io.IOException;

/** One point that was handed out alone, or handed in by the user, and waits for its value. */
public final class OpenTrial {
  /** Where the point comes from, in the order of the numbers in a checkpoint. */
  enum Kind {
    /** The user's own point. */
    KNOWN,
    START,
    /** A draw from the distribution. */
    SAMPLE,
    /** A point of a phase's population that may become the best. */
    PROBE,
    /** A point of a phase's population that only measures noise. */
    REPEAT,
    /** A try of an option that is losing. */
    CHALLENGE
  }

  private final long id;
  final Kind kind;
  final Row row;

  /** For a probe or a repeat: its index in the phase's population. */
  final int index;

  /** A population of this point alone. */
  private final Batch batch;

  OpenTrial(long id, Kind kind, Row row, int index, TrialId trial, SearchState state) {
    this(id, kind, row, index, trial, new Scores(1), state);
  }

  private OpenTrial(
      long id, Kind kind, Row row, int index, TrialId trial, Scores scores, SearchState state) {
    this.id = id;
    this.kind = kind;
    this.row = row;
    this.index = index;
    Candidates point = Probes.repeats(state.distribution().space(), row.point(), 1);
    Setup setup = state.setup();
    this.batch = new Batch(point, setup.variables().fixed(), scores, setup.seed(), trial);
  }

  public long id() {
    return id;
  }

  public Batch batch() {
    return batch;
  }

  void write(Output out) throws IOException {
    out.integer(id);
    out.choice(kind);
    row.write(out);
    out.integer(index);
    batch.trial(0).write(out);
    batch.scores().write(out);
    batch.reading().write(out);
  }

  static OpenTrial read(Input in, SearchState state) throws IOException {
    OpenTrial trial =
        new OpenTrial(
            in.count("the id of a trial"),
            in.choice(Kind.values(), "the kind of a trial"),
            Row.read(in, state.setup().dimension()),
            in.smallCount("the index of a trial"),
            TrialId.read(in),
            Scores.read(in),
            state);
    Checks.length("the scores of a trial", trial.batch.scores().size(), 1);
    trial.batch.addReading(Reading.read(in));
    return trial;
  }
}
