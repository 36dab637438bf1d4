package io.snes;

/**
 * The built-in utility curves, from Wierstra et al., "Natural Evolution Strategies" (JMLR 15,
 * 2014). Rank r of n has the weight w = max(0, ln(n/2 + 1) - ln r).
 */
public enum Utilities {
  /** w / sum(w) - 1/n: good candidates attract and bad ones repel. The default. */
  CENTRED,

  /** w / sum(w): the worse half is ignored. */
  NON_NEGATIVE
}
