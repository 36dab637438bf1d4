package io.snes.evaluation;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Where a trial stands in a search. With the search's seed, that is all that a repeatable objective
 * can draw its randomness from.
 *
 * @param generation negative for an evaluation of an estimate
 */
public record TrialId(long generation, int index) {
  /** Returns the place of a population's first trial. */
  public static TrialId first(long generation) {
    return new TrialId(generation, 0);
  }

  /** Returns the place k further on. Each evaluation of an estimate is a generation of its own. */
  public TrialId plus(int k) {
    return new TrialId(generation < 0 ? generation - k : generation, index + k);
  }

  public void write(Output out) throws IOException {
    out.integer(generation);
    out.integer(index);
  }

  public static TrialId read(Input in) throws IOException {
    return new TrialId(in.integer(), in.smallCount("index"));
  }
}
