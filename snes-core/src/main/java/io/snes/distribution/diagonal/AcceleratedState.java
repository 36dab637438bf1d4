package io.snes.distribution.diagonal;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.RuleState;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import java.io.IOException;

/** What the accelerated mode learns besides the mean and sigma: the path of its recent steps. */
public final class AcceleratedState implements RuleState {
  private final Moments moments;
  private final EvolutionPath path;

  public AcceleratedState(Moments moments) {
    this.moments = moments;
    this.path = new EvolutionPath(moments.dimension());
  }

  @Override
  public UpdateRule tune(Tuning tuning) {
    return new AcceleratedRule(moments, path, tuning);
  }

  @Override
  public void forgetPath() {
    path.forget();
  }

  @Override
  public void write(Output out) throws IOException {
    path.write(out);
  }

  @Override
  public void read(Input in) throws IOException {
    path.read(in);
  }
}
