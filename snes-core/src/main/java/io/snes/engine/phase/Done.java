package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.engine.state.SearchState;
import io.snes.stopping.Finding;
import io.snes.stopping.Verdict;
import io.snes.stopping.criteria.GenerationCosts;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The search has ended. An ask/tell loop that goes on regardless gets further samples. */
final class Done extends Sampling {
  private final Finding finding;

  /** The best cost when the search ended. */
  private final double cost;

  Done(SearchState state, Finding finding, double cost) {
    super(state);
    this.finding = finding;
    this.cost = cost;
  }

  @Override
  public @Nullable Finding ending() {
    return finding == Finding.UNCHECKED || state.stopSettings().applies(finding) ? finding : null;
  }

  /** A loop that went on and gained has shown the ending to be false. */
  @Override
  Phase afterUpdate(GenerationCosts generation) {
    return state.check().hasImprovedOn(cost, state.stopSettings()) ? reopen() : this;
  }

  @Override
  public Phase review() {
    if (finding == Finding.UNCHECKED && !state.hasRestartsLeft()) {
      return reopen(); // The restart that made a check needless was taken away on resume.
    }
    // An ending that the user ignores is not checked again: the check would find the same.
    return ending() == null && state.check().hasDiverged(state.stopSettings())
        ? follow(new Verdict.Stop(Finding.DIVERGED))
        : this;
  }

  @Override
  public Phase reopen() {
    return new Sampling(state);
  }

  void writeEnding(Output out) throws IOException {
    out.choice(finding);
    out.real(cost);
  }

  static Done readEnding(Input in, SearchState state) throws IOException {
    return new Done(state, in.choice(Finding.values(), "finding"), in.real());
  }
}
