package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.distribution.Points;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Arrays;

/**
 * Under noise, a challenger may have found the best value by luck. One generation evaluates its
 * point and the mean in turn, and the search follows the challenger only if it clearly wins again.
 */
public final class Retesting extends Phase {
  /** The share of all pairs of one value from each point that the challenger must win. */
  private static final double TO_WIN = 0.9;

  private final double[] challenger;

  /** Tests the best point. */
  public Retesting(SearchState state) {
    this(state, state.incumbent().best().sharePoint());
  }

  private Retesting(SearchState state, double[] challenger) {
    super(state);
    this.challenger = challenger;
  }

  @Override
  Candidates candidates(Parallel threads) {
    double[] centre = state.distribution().centre();
    double[][] points = new double[state.strategy().size()][];
    Arrays.setAll(points, k -> k % 2 == 0 ? challenger : centre);
    return Points.of(points, state.distribution().space());
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    report(scores);
    Evaluation[] results = scores.evaluations();
    long pairs = 0;
    long won = 0;
    for (int own = 0; own < scores.size(); own += 2) {
      for (int other = 1; other < scores.size(); other += 2) {
        pairs++;
        won += Evaluation.compare(results[own], results[other], Evaluation.NO_SCALES) < 0 ? 1 : 0;
      }
    }
    if (won >= TO_WIN * pairs) {
      state.followChallenger(challenger);
    }
    return new Sampling(state);
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.RETESTING);
    out.reals(challenger);
  }

  static Retesting read(Input in, SearchState state) throws IOException {
    return new Retesting(state, in.finiteReals("a challenger's point", state.setup().dimension()));
  }
}
