package io.snes.distribution;

import io.snes.checkpoint.Output;
import io.snes.distribution.diagonal.AcceleratedState;
import io.snes.distribution.diagonal.ClassicState;
import java.io.IOException;

/** The modes that learn no correlations, in the order of their numbers in a checkpoint. */
enum DiagonalMode implements Mode {
  CLASSIC,
  ACCELERATED;

  @Override
  public boolean isCorrelated() {
    return false;
  }

  @Override
  public int populationSize(int d) {
    return Curves.usualSize(d);
  }

  @Override
  public long work(int d) {
    return 1;
  }

  @Override
  public long bytes(int d, int size) {
    return this == CLASSIC ? 0 : (long) Double.BYTES * d;
  }

  @Override
  public RuleState newState(Moments moments) {
    return this == CLASSIC ? new ClassicState(moments) : new AcceleratedState(moments);
  }

  @Override
  public void write(Output out) throws IOException {
    out.choice(this);
  }
}
