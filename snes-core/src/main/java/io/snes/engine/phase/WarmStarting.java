package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.ranking.Best;
import io.snes.ranking.Evaluation;
import io.snes.stopping.probes.LocalCheck;
import java.io.IOException;

/** The objective has changed. Probes from the best point find how wide the search must become. */
final class WarmStarting extends Phase {
  private final LocalCheck probe;

  WarmStarting(SearchState state, LocalCheck probe) {
    super(state);
    this.probe = probe;
  }

  /**
   * Forgets all values but this new one of a point, and returns the phase that goes on from there.
   */
  static Phase from(SearchState state, double[] point, Evaluation evaluation, TrialId trial) {
    System.getLogger("io.snes")
        .log(
            System.Logger.Level.WARNING,
            "The objective has changed: the best point has another value now. The search forgets"
                + " the old values, and goes on from that point.");
    state.changeObjective(point, evaluation, trial);
    state.strategy().holdIntegers(false);
    Best best = state.incumbent().best();
    if (!state.incumbent().isNoisy() && best.isFeasible() && Double.isFinite(best.cost())) {
      return new WarmStarting(
          state, state.check().probeChange(state.strategy().size(), state.stopSettings()));
    }
    state.strategy().goOnFrom(point, state.check().sigmaForUnknownChange());
    return new Sampling(state);
  }

  @Override
  Candidates candidates(Parallel threads) {
    return probe.probes(state.strategy().size());
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    report(scores);
    if (probe.observe(scores.feasibleCosts()) == null) {
      return this;
    }
    goOnFromBest(probe.sigmaAfterChange());
    return new Sampling(state);
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.WARM_STARTING);
    probe.write(out);
  }
}
