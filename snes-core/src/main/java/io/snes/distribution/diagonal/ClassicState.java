package io.snes.distribution.diagonal;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Moments;
import io.snes.distribution.RuleState;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;

/** The classic mode learns nothing but the mean and sigma. */
public record ClassicState(Moments moments) implements RuleState {
  @Override
  public UpdateRule tune(Tuning tuning) {
    return new ClassicRule(moments, tuning);
  }

  @Override
  public void forgetPath() {}

  @Override
  public void write(Output out) {}

  @Override
  public void read(Input in) {}
}
