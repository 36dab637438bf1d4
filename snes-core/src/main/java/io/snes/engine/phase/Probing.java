package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.stopping.LocalProbe;
import java.io.IOException;

/** The second step of checking an ending: chosen points around the best one look for a way down. */
final class Probing extends Phase {
  private final LocalProbe probe;

  Probing(SearchState state, LocalProbe probe) {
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
    LocalProbe.Outcome outcome = probe.observe(scores.feasibleCosts(), state.stopSettings());
    if (outcome != LocalProbe.Outcome.UNDECIDED && state.check().trustsEqualRepeats()) {
      state.incumbent().foundNoNoise();
    }
    return follow(state.check().judgeProbe(probe, outcome, state.hasRestartsLeft()));
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.PROBING);
    probe.write(out);
  }
}
