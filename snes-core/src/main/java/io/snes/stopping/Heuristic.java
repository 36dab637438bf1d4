package io.snes.stopping;

/** The reasons to stop that can be turned off, in the order of their flags in a checkpoint. */
public enum Heuristic {
  CONVERGED,
  STAGNATED,
  FLAT_FITNESS,
  NO_USABLE_FITNESS,
  DIVERGED
}
