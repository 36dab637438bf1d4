package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import java.io.IOException;

/**
 * The mean, over and over with the last generation's seed, shows the noise that upsets a ranking.
 */
public final class MeasuringNoise extends Interruption {
  public MeasuringNoise(Phase interrupted) {
    super(interrupted);
  }

  @Override
  Candidates candidates(Parallel threads) {
    return repeats(state.distribution().centre(), state.strategy().size());
  }

  @Override
  TrialId firstTrial() {
    return TrialId.first(state.budget().generations() - 1);
  }

  @Override
  Phase take(Scores scores, boolean gained, Parallel threads) {
    state.strategy().observeRepeats(scores);
    return interrupted;
  }

  @Override
  void write(Output out) throws IOException {
    out.choice(PhaseSections.Kind.MEASURING_NOISE);
    interrupted.write(out);
  }
}
