package io.snes.stopping.probes;

import java.util.List;
import java.util.function.IntToDoubleFunction;

/** What probes have found. */
public sealed interface ProbeResult {
  /** The results that need no details. */
  enum Plain implements ProbeResult {
    /** Nothing speaks against the ending. */
    PASSED,
    /** No step changes anything. */
    PLATEAU,
    /** A coordinate is heading for something very small, but not for zero. */
    NOT_ZERO,
    /** Other whole numbers are better. */
    BETTER_INTEGERS
  }

  /** A probe has gained. The steps say how far each coordinate seems to have to go. */
  record WayDown(IntToDoubleFunction steps) implements ProbeResult {}

  /** These variables are heading for an optimum at infinity. */
  record RanOff(List<Integer> variables) implements ProbeResult {}
}
