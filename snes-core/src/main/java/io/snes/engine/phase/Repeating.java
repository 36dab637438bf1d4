package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.noise.RepeatTest;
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
          new Probing(state, state.check().probe(anchor, test.latest().cost(), scores.size()));
      case DIFFERENT -> this;
      case NOISE -> foundNoise(state.setup().noisy());
      case SHARED_NOISE -> foundNoise(true);
      case CHANGED -> WarmStarting.from(state, anchor, test.latest(), firstTrial());
    };
  }

  private Phase foundNoise(boolean canBeOutranked) {
    state.incumbent().foundNoise();
    return follow(state.check().judgeNoise(canBeOutranked, state.stopSettings()));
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
