package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.noise.RepeatTest;
import io.snes.stopping.Finding;
import io.snes.stopping.Verdict;
import io.snes.stopping.probes.Anchor;
import java.io.IOException;

/** The first step of checking an ending: the best point is evaluated again, to rule noise out. */
final class Repeating extends Phase {
  private final double[] anchor;
  private final RepeatTest test;

  Repeating(SearchState state) {
    this(
        state,
        state.incumbent().best().sharePoint(),
        new RepeatTest(state.incumbent().best().evaluation()));
  }

  private Repeating(SearchState state, double[] anchor, RepeatTest test) {
    super(state);
    this.anchor = anchor;
    this.test = test;
  }

  @Override
  Candidates candidates(Parallel threads) {
    return repeats(anchor, state.strategy().size());
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    report(scores);
    return switch (test.observe(scores.evaluations())) {
      case SAME ->
          state.incumbent().wasFoundNoisy()
              ? foundNoise(state.setup().noisy())
              : follow(state.check().judgeRepeats(confirmed(), scores.size(), test.hasLostCalls()));
      case DIFFERENT, LOST -> this;
      case UNDEFINED -> follow(new Verdict.Stop(Finding.UNUSABLE));
      case NOISE -> foundNoise(state.setup().noisy());
      case SHARED_NOISE -> foundNoise(true);
      case CHANGED ->
          mayHaveChanged()
              ? WarmStarting.from(state, anchor, test.latest(), firstTrial())
              : foundNoise(state.setup().noisy());
    };
  }

  /** Only a resumed search can have another objective. In any other, the best cost was luck. */
  private boolean mayHaveChanged() {
    return !state.isObjectiveChecked() && !state.incumbent().isNoisy();
  }

  private Anchor confirmed() {
    if (state.check().trustsEqualRepeats()) {
      state.incumbent().foundNoNoise();
    }
    double cost = test.latest().cost();
    return new Anchor(anchor, cost, state.stopSettings().margin(cost));
  }

  private Phase foundNoise(boolean canBeOutranked) {
    state.incumbent().foundNoise();
    return follow(state.check().judgeNoise(canBeOutranked));
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.REPEATING);
    out.reals(anchor);
    test.write(out);
  }

  static Repeating read(Input in, SearchState state) throws IOException {
    return new Repeating(
        state, in.finiteReals("anchor", state.setup().dimension()), RepeatTest.read(in));
  }
}
