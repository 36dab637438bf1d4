package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.engine.state.SearchState;
import io.snes.stopping.ReturnTest;
import io.snes.stopping.criteria.GenerationCosts;
import java.io.IOException;

/** The last step of checking an ending: the search has been widened, and must come back. */
final class Returning extends Sampling {
  private final ReturnTest test;

  Returning(SearchState state, ReturnTest test) {
    super(state);
    this.test = test;
  }

  @Override
  Phase afterUpdate(GenerationCosts generation) {
    return follow(state.check().judgeReturn(test, state.stopSettings()));
  }

  @Override
  public Phase review() {
    return this;
  }

  /** Puts the distribution on the best point, as narrow as it was before the check. */
  @Override
  void cleanUp() {
    goOnFromBest(test.narrowSigma());
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.RETURNING);
    test.write(out);
  }
}
