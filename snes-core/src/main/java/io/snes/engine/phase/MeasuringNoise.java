package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.distribution.Parallel;
import io.snes.distribution.Probes;
import io.snes.engine.state.Budget;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.noise.NoiseControl;
import io.snes.noise.NoiseControl.Measurement;
import java.io.IOException;
import java.util.Arrays;

/** Makes the {@link Measurement} that {@link NoiseControl} asks for between two generations. */
public final class MeasuringNoise extends Interruption {
  public MeasuringNoise(Phase interrupted) {
    super(interrupted);
  }

  /** Says whether a measurement is wanted, and leaves enough of the budget for an estimate. */
  public static boolean isDue(SearchState state) {
    int calls = state.strategy().callsToMeasure();
    Budget budget = state.budget();
    return calls > 0
        && budget.hasRoomFor(calls + state.incumbent().reserve(calls, budget.spent() + calls));
  }

  @Override
  Candidates candidates(Parallel threads) {
    int calls = state.strategy().callsToMeasure();
    Distribution distribution = state.distribution();
    if (state.strategy().measurementDue() != Measurement.NEIGHBOUR_BY_SEED) {
      return repeats(distribution.centre(), calls);
    }
    double[] sigma = distribution.sigmas();
    double[] steps = new double[calls];
    Arrays.fill(steps, 1);
    return new Probes(
        distribution.space(), distribution.centre(), i -> sigma[i], 1, new int[calls], steps);
  }

  /** A negative generation gives each call a seed of its own. */
  @Override
  TrialId firstTrial() {
    long generations = state.budget().generations();
    boolean oneSeed = state.strategy().measurementDue() == Measurement.REPEATS;
    return TrialId.first(oneSeed ? generations - 1 : -generations);
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    state.incumbent().observeRepeats(scores.evaluations());
    state.strategy().observeMeasurement(scores);
    return interrupted;
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.MEASURING_NOISE);
    interrupted.write(out);
  }
}
