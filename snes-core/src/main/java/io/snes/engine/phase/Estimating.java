package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.input.Checks;
import io.snes.noise.NoisyResult;
import java.io.IOException;

/** Estimates the value of a noisy result, by evaluating its point many times with new seeds. */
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

  /**
   * Returns how many calls of an estimate are due now.
   *
   * @param stopping whether the search has a reason to stop
   */
  public static int callsDue(SearchState state, boolean stopping) {
    NoisyResult result = state.incumbent().noisy();
    long spent = state.budget().spent();
    long budget = state.budget().limits().maxEvaluations();
    double lowest = state.incumbent().last().lowest();
    int forTarget = result.callsToReach(state.target(), lowest, spent, budget);
    int calls = Math.max(forTarget, stopping ? result.callsToStop(spent) : 0);
    return Math.min(calls, result.mostCallsAtOnce(spent));
  }

  @Override
  Candidates candidates(Parallel threads) {
    return repeats(state.incumbent().noisy().pointToEstimate(), size);
  }

  @Override
  TrialId firstTrial() {
    return TrialId.first(-1 - spent);
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    state.incumbent().noisy().addToEstimate(scores, spent);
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
