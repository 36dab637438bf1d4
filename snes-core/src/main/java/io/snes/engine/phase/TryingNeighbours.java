package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.engine.state.SearchState;
import io.snes.stopping.NeighbourSearch;
import io.snes.stopping.criteria.GenerationCosts;
import java.io.IOException;

/**
 * The third step of checking an ending: short searches, each with one integer moved by one or one
 * choice changed.
 */
final class TryingNeighbours extends Sampling {
  private final NeighbourSearch search;

  TryingNeighbours(SearchState state, NeighbourSearch search) {
    super(state);
    this.search = search;
  }

  @Override
  Phase afterUpdate(GenerationCosts generation) {
    return follow(
        state
            .check()
            .judgeNeighbour(search, generation, state.stopSettings(), state.hasRestartsLeft()));
  }

  @Override
  public Phase review() {
    return this;
  }

  /** Puts the distribution on the best point, as narrow as it was before the check. */
  @Override
  void cleanUp() {
    goOnFromBest(search.afterwards().narrowSigma());
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.TRYING_NEIGHBOURS);
    search.write(out);
  }
}
