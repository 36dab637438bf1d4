package io.snes.engine.phase;

import io.snes.stopping.Finding;
import org.jspecify.annotations.Nullable;

/**
 * A phase that makes a measurement, mostly by repeating one point, and then returns to the phase
 * that it interrupted. Its populations do not count as generations.
 */
public abstract sealed class Interruption extends Phase
    permits MeasuringNoise, Estimating, SingleCall {
  final Phase interrupted;

  Interruption(Phase interrupted) {
    super(interrupted.state);
    this.interrupted = interrupted;
  }

  @Override
  public final @Nullable Finding ending() {
    return interrupted.ending();
  }

  @Override
  public final Phase main() {
    return interrupted.main();
  }

  @Override
  public final boolean isGeneration() {
    return false;
  }

  @Override
  final void cleanUp() {
    interrupted.cleanUp();
  }

  @Override
  public final Phase dropPopulation() {
    round.close();
    return interrupted;
  }
}
