package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.distribution.Points;
import io.snes.distribution.Rows;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import java.io.IOException;

/** One generation in which the options that are losing get their own tries. */
public final class Challenging extends Phase {
  private final Phase interrupted;
  private final double[][] points;

  public Challenging(Phase interrupted) {
    this(interrupted, interrupted.state.nextChallenges(interrupted.state.strategy().size()));
  }

  private Challenging(Phase interrupted, double[][] points) {
    super(interrupted.state);
    this.interrupted = interrupted;
    this.points = points;
  }

  @Override
  Candidates candidates(Parallel threads) {
    return Points.of(points, state.distribution().space());
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    report(scores);
    if (!gained) {
      return interrupted;
    }
    if (state.incumbent().isNoisy()) {
      return new Retesting(state);
    }
    state.followChallenger(state.incumbent().best().sharePoint());
    return new Sampling(state);
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.CHALLENGING);
    interrupted.write(out);
    Rows.write(out, points);
  }

  static Challenging read(Input in, Phase interrupted) throws IOException {
    SearchState state = interrupted.state;
    double[][] points = new double[state.strategy().size()][state.setup().dimension()];
    Rows.read(in, "a challenger's try", points);
    return new Challenging(interrupted, points);
  }
}
