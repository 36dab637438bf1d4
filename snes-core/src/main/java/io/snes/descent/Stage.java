package io.snes.descent;

import io.snes.distribution.Candidates;

/** One of the three steps of an {@link Attempt}. */
sealed interface Stage permits SmoothnessTest, Descent, Confirmation {
  /** Returns the size of the next population. */
  int size();

  /** Returns the next population. Asking changes nothing. */
  Candidates ask();

  boolean isOver();
}
