package io.snes.engine;

/** Who evaluates a search's points. That decides how few of them can be handed out at a time. */
public enum Caller {
  /** The user's loop over populations, which may expect all of them to have one size. */
  ASK_AND_TELL,
  /** A run whose objective takes whole populations. */
  RUN_OF_POPULATIONS,
  /** A run that can leave out the calls that finished before a failure. */
  RUN_OF_CALLS,
  /** A loop or a run that takes one trial at a time. */
  TRIALS
}
