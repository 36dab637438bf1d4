package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.distribution.Points;
import io.snes.distribution.Rows;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;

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
    Space space = state.distribution().space();
    double[][] samples = new double[points.length][state.setup().dimension()];
    for (int k = 0; k < points.length; k++) {
      double[] point = points[k];
      Arrays.setAll(samples[k], i -> space.toSample(i, point[i]));
    }
    return new Points(samples, state.setup().dimension(), space);
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    report(scores);
    if (!gained) {
      return interrupted;
    }
    state.followChallenger();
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
