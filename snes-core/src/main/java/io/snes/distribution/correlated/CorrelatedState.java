package io.snes.distribution.correlated;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.RuleState;
import io.snes.distribution.Selection;
import io.snes.distribution.SingleDraws;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.distribution.correlated.full.FullState;
import io.snes.distribution.correlated.lowrank.LowRankState;
import io.snes.distribution.diagonal.AcceleratedState;
import io.snes.distribution.diagonal.Acceleration;
import io.snes.kernel.Algebra;
import io.snes.kernel.Kernel;
import java.io.IOException;

/**
 * What the correlated mode has learned besides the mean and sigma. A large search begins as an
 * accelerated one, which is quicker in every way until something holds it back. It learns
 * correlations only once sigma has stalled.
 */
public final class CorrelatedState implements RuleState {
  /** Up to this many variables, learning correlations from the start costs next to nothing. */
  private static final int MAX_WITHOUT_WAITING = 100;

  private final Moments moments;
  private final int directions;
  private final SigmaTrend trend;

  /** An {@link AcceleratedState}, a {@link FullState} or a {@link LowRankState}. */
  private RuleState stage;

  public CorrelatedState(Moments moments, int directions) {
    this.moments = moments;
    this.directions = directions;
    this.trend = new SigmaTrend(moments.sigma());
    this.stage = newStage(!beginsAccelerated());
  }

  /** Returns the most memory that the rule can come to need. */
  public static long bytes(int d, int directions, int size) {
    return directions == d ? FullState.bytes(d, size) : LowRankState.bytes(d, directions, size);
  }

  private boolean beginsAccelerated() {
    return moments.dimension() > MAX_WITHOUT_WAITING;
  }

  private RuleState newStage(boolean correlating) {
    if (!correlating) {
      return new AcceleratedState(moments);
    }
    return directions == moments.dimension()
        ? new FullState(moments)
        : new LowRankState(moments, directions);
  }

  private boolean isCorrelating() {
    return !(stage instanceof AcceleratedState);
  }

  @Override
  public UpdateRule tune(Tuning tuning) {
    return beginsAccelerated() ? new StagedRule(tuning) : stage.tune(tuning);
  }

  /** Passes everything on to the rule of the present stage, and changes stages between updates. */
  private final class StagedRule implements UpdateRule {
    private final Tuning tuning;
    private UpdateRule rule;

    StagedRule(Tuning tuning) {
      this.tuning = tuning;
      this.rule = stage.tune(tuning);
    }

    @Override
    public double[] utilities() {
      // The same in every stage: a FullRule, which has others, reads only the ranks.
      return Acceleration.utilities(moments.dimension(), tuning);
    }

    @Override
    public Candidates sample(long generation, Kernel kernel, Parallel threads) {
      return rule.sample(generation, kernel, threads);
    }

    @Override
    public void update(Selection selection, Parallel threads) {
      rule.update(selection, threads);
      reviewStage();
    }

    @Override
    public void update(GivenRows given, Selection selection, Parallel threads) {
      rule.update(given, selection, threads);
      reviewStage();
    }

    @Override
    public void singleNormals(SingleDraws draws, long number, int from, int width, float[] into) {
      rule.singleNormals(draws, number, from, width, into);
    }

    private void reviewStage() {
      if (isTimeToChange(trend.observe(tuning.size()))) {
        stage = newStage(!isCorrelating());
        rule = stage.tune(tuning);
      }
    }
  }

  private boolean isTimeToChange(SigmaTrend.Verdict verdict) {
    return switch (verdict) {
      case STALLED -> !isCorrelating();
      case FALLING -> stage instanceof LowRankState lowRank && lowRank.hasOnlyWeakDirections();
      case NONE -> false;
    };
  }

  @Override
  public double leastVariance() {
    return stage.leastVariance();
  }

  @Override
  public void correlate(Algebra algebra, double[] row) {
    stage.correlate(algebra, row);
  }

  @Override
  public void fit(Algebra algebra, double[][] samples, double[] costs) {
    stage.fit(algebra, samples, costs);
  }

  @Override
  public void forgetPath() {
    stage.forgetPath();
    trend.forget();
  }

  @Override
  public void write(Output out) throws IOException {
    trend.write(out);
    out.flag(isCorrelating());
    stage.write(out);
  }

  @Override
  public void read(Input in) throws IOException {
    trend.read(in);
    stage = newStage(in.flag("correlating") || !beginsAccelerated());
    stage.read(in);
  }
}
