package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** One rule of thumb. It only reads the search, and keeps its own counts. */
interface Criterion {
  /** Takes note of a generation, after its update. */
  default void observe(GenerationCosts generation, Snapshot now) {}

  boolean isMet(Snapshot now);

  default void write(Output out) throws IOException {}

  default void read(Input in) throws IOException {}
}
