package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.input.Checks;
import java.io.IOException;

/**
 * The point to report, over and over with new seeds, gives an estimate of its value under noise.
 */
public final class Estimating extends Interruption {
  private final int size;

  /** The evaluations that had been spent before this population. */
  private final long spent;

  public Estimating(Phase interrupted, int size) {
    this(interrupted, size, interrupted.state.budget().spent());
  }

  private Estimating(Phase interrupted, int size, long spent) {
    super(interrupted);
    this.size = size;
    this.spent = spent;
  }

  @Override
  Candidates candidates(Parallel threads) {
    return repeats(state.incumbent().point(), size);
  }

  @Override
  TrialId firstTrial() {
    return TrialId.first(-1 - spent);
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    state.incumbent().addToEstimate(scores, spent);
    return interrupted;
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.ESTIMATING);
    out.integer(size);
    out.integer(spent);
    interrupted.write(out);
  }

  static Estimating read(Input in, Input.Parser<Phase> interrupted) throws IOException {
    int size = (int) Checks.atLeast(1, "the estimate's size", in.smallCount("the estimate's size"));
    long spent = in.count("evaluations before the estimate");
    return new Estimating(interrupted.read(in), size, spent);
  }
}
