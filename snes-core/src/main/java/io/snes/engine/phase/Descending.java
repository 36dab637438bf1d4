package io.snes.engine.phase;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.descent.Attempt;
import io.snes.descent.Batching;
import io.snes.descent.Schedule;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.engine.state.Incumbent;
import io.snes.engine.state.Memory;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.kernel.NormalStream;
import io.snes.ranking.Best;
import io.snes.stopping.StopSettings;
import java.io.IOException;

/** The correlated mode pauses its sampling for an {@link Attempt} at a quasi-Newton descent. */
final class Descending extends Phase {
  private final Attempt attempt;

  /** Not saved: whether this process is known to have the memory. */
  private boolean reserved;

  private Descending(SearchState state, Attempt attempt) {
    super(state);
    this.attempt = attempt;
  }

  /** A descent holds the choices still, so it waits until the samples have decided on them. */
  static boolean isDue(SearchState state) {
    return isAllowed(state)
        && state.schedule().isDue(state.distribution().dimension(), state.strategy().size())
        && state.distribution().haveChoicesSettled();
  }

  /** Differences mean nothing under noise, and their steps know nothing of constraints. */
  private static boolean isAllowed(SearchState state) {
    Incumbent incumbent = state.incumbent();
    return state.distribution().mode().isCorrelated()
        && !state.strategy().hasConstraints()
        && !(incumbent.expectsNoise() || incumbent.isNoisy() || incumbent.wasSeedRead());
  }

  /**
   * Begins at the best point, which may be a good start that the samples have left behind. If an
   * earlier descent ended there, or it is from before a restart, it begins at the mean.
   */
  static Descending begin(SearchState state) {
    Schedule schedule = state.schedule();
    Best best = state.incumbent().best();
    double[] from =
        schedule.isUnexplored(best.cost()) ? best.sharePoint() : state.distribution().centre();
    long seed = NormalStream.splitMix(~state.setup().seed(), state.budget().generations());
    return new Descending(
        state, new Attempt(state.distribution(), batching(state), seed, from, schedule));
  }

  private static Batching batching(SearchState state) {
    return new Batching(state.strategy().size(), state.setup().isAsynchronous());
  }

  @Override
  public int nextSize() {
    return attempt.size();
  }

  @Override
  Candidates candidates(Parallel threads) {
    if (!reserved) {
      Memory.reserve(attempt.bytesToCome(), "the descent of the correlated mode");
      reserved = true;
    }
    return attempt.ask();
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    report(scores);
    state.check().observeDescent(scores.size(), gained);
    if (!isAllowed(state)) {
      return new Sampling(state);
    }
    attempt.tell(scores.costs(), negligibleGain());
    if (!attempt.isOver()) {
      return this;
    }
    attempt.reportTo(state.schedule());
    if (attempt.hasDescended()) {
      state.strategy().goOnFrom(attempt.point(), attempt.sigmas());
      state.schedule().markExplored(state.incumbent().best().cost());
    }
    return new Sampling(state);
  }

  private double negligibleGain() {
    StopSettings settings = state.stopSettings();
    double relative = settings.fitnessTolerance() * Math.abs(state.incumbent().best().cost());
    return Math.max(relative, settings.fitnessResolution());
  }

  @Override
  public boolean admitsChallengers() {
    return true;
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.DESCENDING);
    attempt.write(out);
  }

  static Descending read(Input in, SearchState state) throws IOException {
    return new Descending(state, Attempt.read(in, state.distribution(), batching(state)));
  }
}
