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
import io.snes.stopping.criteria.GenerationCosts;
import java.io.IOException;

/** The evolution strategy at work: each generation is drawn from the distribution, and moves it. */
public sealed class Sampling extends Phase permits TryingNeighbours, Returning, Done {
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
    state.incumbent().observe(scores, spread);
    GenerationCosts generation = summarise(scores, spread, gained);
    state.check().observe(generation, state.stopSettings());
    state.favourGoodStart(spread);
    state.schedule().countSamples(scores.size());
    return afterUpdate(generation);
  }

  private GenerationCosts summarise(Scores scores, Spread spread, boolean gained) {
    Best best = state.incumbent().best();
    return new GenerationCosts(
        scores.size(),
        spread.lowest(),
        state.distribution().space().hasIntegers() ? spread.median() : spread.highest(),
        spread.gap(),
        lowestFeasible(scores, spread),
        best.isFeasible() ? best.cost() : Double.NaN,
        gained);
  }

  /** Returns infinity if no feasible candidate has a value. */
  private static double lowestFeasible(Scores scores, Spread spread) {
    if (scores.constraints() == 0) {
      return Double.isNaN(spread.lowest()) ? Double.POSITIVE_INFINITY : spread.lowest();
    }
    double lowest = Double.POSITIVE_INFINITY;
    for (double cost : scores.feasibleCosts()) {
      lowest = cost < lowest ? cost : lowest;
    }
    return lowest;
  }

  /** Returns the next phase, once the distribution has learned from a generation. */
  Phase afterUpdate(GenerationCosts generation) {
    return this;
  }

  @Override
  public boolean admitsChallengers() {
    return getClass() == Sampling.class;
  }

  @Override
  public Phase review() {
    Verdict verdict =
        state
            .check()
            .review(state.stopSettings(), state.hasRestartsLeft(), state.incumbent().isNoisy());
    return verdict instanceof Verdict.Undecided && Descending.isDue(state)
        ? Descending.begin(state)
        : follow(verdict);
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.SAMPLING_OR_DONE);
  }
}
