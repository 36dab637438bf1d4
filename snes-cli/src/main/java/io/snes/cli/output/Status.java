package io.snes.cli.output;

import java.time.Duration;

/** How far a search has come, in the forms that a {@link Display} may ask for. */
public interface Status {
  /** The {@link #total()} of a search whose end is unknown. */
  long UNKNOWN = -1;

  /** Returns the wall time of the search, over all resumes. */
  Duration elapsed();

  /** Returns the steps taken. */
  long done();

  /** Returns the steps that fill the bar, or {@link #UNKNOWN}. */
  long total();

  /** Returns a few words to stand beside the bar. */
  String brief();

  /** Returns a line for a log. */
  String line();
}
