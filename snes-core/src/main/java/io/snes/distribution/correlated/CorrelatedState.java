package io.snes.distribution.correlated;

import static io.snes.kernel.Algebra.padded;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.RuleState;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import java.io.IOException;

/** What the correlated mode learns besides the mean and sigma. */
public final class CorrelatedState implements RuleState {
  final Moments moments;
  final boolean full;
  final Shape shape;
  final EvolutionPath stepPath;
  final EvolutionPath shapePath;
  final SigmaCap cap;

  /** While sigma is far too small, all steps keep their direction and say nothing of the shape. */
  private boolean stalled;

  public CorrelatedState(Moments moments, int directions) {
    int d = moments.dimension();
    this.moments = moments;
    this.full = directions == d;
    this.shape = full ? new FullShape(moments) : new LowRankShape(moments, directions);
    this.stepPath = new EvolutionPath(padded(d));
    this.shapePath = new EvolutionPath(padded(d));
    this.cap = new SigmaCap(moments);
  }

  /** Returns the memory that a rule needs. */
  public static long bytes(int d, int directions, int size) {
    long shape =
        directions == d ? FullShape.bytes(d, size) : LowRankShape.bytes(d, directions, size);
    return shape + 4L * Double.BYTES * d;
  }

  @Override
  public UpdateRule tune(Tuning tuning) {
    return new CorrelatedRule(this, tuning);
  }

  boolean isStalled() {
    return stalled;
  }

  void setStalled(boolean stalled) {
    this.stalled = stalled;
  }

  @Override
  public double leastVariance() {
    return shape.leastVariance();
  }

  @Override
  public void forgetPath() {
    stepPath.forget();
    shapePath.forget();
    stalled = false;
    cap.reset();
    shape.forgetPoints();
  }

  @Override
  public void write(Output out) throws IOException {
    stepPath.write(out);
    shapePath.write(out);
    out.flag(stalled);
    cap.write(out);
    shape.write(out);
  }

  @Override
  public void read(Input in) throws IOException {
    stepPath.read(in);
    shapePath.read(in);
    stalled = in.flag("stalled");
    cap.read(in);
    shape.read(in);
  }
}
