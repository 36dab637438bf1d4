package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.ranking.Best;
import io.snes.ranking.DeadEnd;
import io.snes.ranking.Spread;
import io.snes.stopping.Verdict;
import java.io.IOException;

/** The evolution strategy at work: each generation is drawn from the distribution, and moves it. */
public sealed class Sampling extends Phase permits Returning, Done {
  public Sampling(SearchState state) {
    super(state);
  }

  @Override
  final Candidates candidates(Parallel threads) {
    return state.strategy().sample(state.budget().generations(), threads);
  }

  @Override
  final Phase take(Scores scores, boolean gained, Parallel threads) {
    Spread spread = state.strategy().update(scores, threads);
    Best best = state.incumbent().best();
    if (scores.constraints() > 0 && DeadEnd.isReached(scores.evaluations(), best.evaluation())) {
      state.strategy().retreatTo(best.sharePoint());
    }
    state.incumbent().moveOn(spread);
    state.check().observe(spread, scores.size(), gained, state.stopSettings());
    state.schedule().countSamples(scores.size());
    return afterUpdate(scores);
  }

  /** Returns the next phase, once the distribution has learned from a generation. */
  Phase afterUpdate(Scores scores) {
    return this;
  }

  @Override
  public Phase review() {
    Verdict verdict =
        state.check().review(state.stopSettings(), state.hasRestartsLeft(), state.setup().noisy());
    return verdict instanceof Verdict.Undecided && Descending.isDue(state)
        ? Descending.begin(state)
        : follow(verdict);
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.SAMPLING_OR_DONE);
  }
}
