package io.snes.stopping;

import io.snes.distribution.Mode;
import io.snes.stopping.probes.LocalCheck;

/** What a {@link TerminationCheck} says should happen next. Only the engine acts on it. */
public sealed interface Verdict {
  /** Carry on with what is under way. */
  Verdict UNDECIDED = new Undecided();

  /** Go back to sampling, from the distribution as it is. */
  Verdict SAMPLE = new Sample();

  /** See {@link #UNDECIDED}. */
  record Undecided() implements Verdict {}

  /** See {@link #SAMPLE}. */
  record Sample() implements Verdict {}

  /** Stop, for this reason. */
  record Stop(Finding finding) implements Verdict {}

  /** A rule has fired: check the best point, beginning with repeats of it. */
  record Check() implements Verdict {}

  /** Probe the points around the best one. */
  record Probe(LocalCheck probes) implements Verdict {}

  /** Go on from a point, with these sigmas and a rule that has learned nothing yet. */
  @SuppressWarnings("ArrayRecordComponent") // Verdicts are never compared.
  record GoOn(double[] point, double[] sigma, Mode mode, boolean holdIntegers) implements Verdict {}

  /** Search from a neighbour of the best point, and see whether it gets lower. */
  record TryNeighbour(GoOn from, NeighbourSearch search) implements Verdict {}

  /** Widen the search around a point, and see whether it comes back. */
  record Widen(GoOn from, ReturnTest test) implements Verdict {}
}
