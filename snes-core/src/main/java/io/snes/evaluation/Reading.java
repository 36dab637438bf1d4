package io.snes.evaluation;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * What the objective has read of a population. A checkpoint holds it, because a resumed loop may
 * tell values without reading the points again.
 *
 * @param seed whether it has asked for a trial's seed, and so is likely to be random
 * @param doubles whether it has taken any point as doubles
 * @param floats whether it has taken any point as floats
 */
public record Reading(boolean seed, boolean doubles, boolean floats) {
  public static final Reading NONE = new Reading(false, false, false);

  public void write(Output out) throws IOException {
    out.flag(seed);
    out.flag(doubles);
    out.flag(floats);
  }

  public static Reading read(Input in) throws IOException {
    return new Reading(in.flag("seed read"), in.flag("doubles read"), in.flag("floats read"));
  }
}
