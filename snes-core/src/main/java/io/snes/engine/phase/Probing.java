package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.stopping.probes.LocalCheck;
import io.snes.stopping.probes.ProbeResult;
import java.io.IOException;

/** The second step of checking an ending: chosen points around the best one look for a way down. */
final class Probing extends Phase {
  private final LocalCheck probe;

  Probing(SearchState state, LocalCheck probe) {
    super(state);
    this.probe = probe;
  }

  @Override
  Candidates candidates(Parallel threads) {
    return probe.probes(state.strategy().size());
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    report(scores);
    ProbeResult result = probe.observe(scores.feasibleCosts());
    return result == null
        ? this
        : follow(
            state
                .check()
                .judgeProbes(probe, result, state.stopSettings(), state.hasRestartsLeft()));
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.PROBING);
    probe.write(out);
  }
}
