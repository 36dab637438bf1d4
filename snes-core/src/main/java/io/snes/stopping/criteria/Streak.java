package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.stopping.StopSettings;
import java.io.IOException;

/** A criterion that counts the generations in a row of which something is true. */
abstract class Streak implements Criterion {
  private long length;

  abstract boolean continuesWith(GenerationCosts generation);

  abstract int lengthNeeded(StopSettings settings);

  @Override
  public void observe(GenerationCosts generation, Snapshot now) {
    length = continuesWith(generation) ? length + 1 : 0;
  }

  @Override
  public boolean isMet(Snapshot now) {
    return length >= lengthNeeded(now.settings());
  }

  @Override
  public void write(Output out) throws IOException {
    out.integer(length);
  }

  @Override
  public void read(Input in) throws IOException {
    length = in.count("generations in a row");
  }
}
