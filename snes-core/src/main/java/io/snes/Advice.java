package io.snes;

import io.snes.distribution.Distribution;
import io.snes.stopping.Finding;
import io.snes.stopping.Standing;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words for what happened to one search, and for what to do next. */
final class Advice {
  private static final String NOISE =
      "One point gave different values, so the result is the mean, with a fresh estimate of its"
          + " value. Use noisy() to get further.";

  private static final String INFEASIBLE =
      "No point was found that meets all constraints; the result is the one that comes closest."
          + " Check that they can be met, or start nearer to where they are.";

  private Advice() {}

  static String on(
      StopReason reason,
      @Nullable Finding finding,
      Standing standing,
      Setup setup,
      Distribution distribution) {
    boolean solved = reason == StopReason.TARGET_REACHED || reason == StopReason.CONVERGED;
    String advice = reason == StopReason.STAGNATED ? onStagnation(finding, setup) : reason.advice();
    if (standing.wasFoundNoisy() && !setup.isNoisy()) {
      advice += " " + NOISE;
    }
    if (!standing.best().isFeasible()) {
      advice += " " + INFEASIBLE;
    } else if (!solved && !standing.isNoisy() && beganTooWide(standing, distribution)) {
      advice +=
          " No candidate has beaten the start while sigma fell, so sigma began too wide: a step is"
              + " about sigma * sqrt(d) long. Start again with a smaller sigma.";
    }
    return advice;
  }

  private static String onStagnation(@Nullable Finding finding, Setup setup) {
    if (finding == Finding.NOISE) {
      return "Noise hides any further progress."
          + (setup.isNoisy() ? " Average more inside the objective, or share trial.seed()." : "");
    }
    if (finding == Finding.INFEASIBLE) {
      return "The search makes no progress.";
    }
    String cure =
        (setup.mode().isCorrelated() ? "" : " If variables are coupled, use correlated().")
            + " State penalties as constraints, with trial.requireAtMost or trial.requireNear."
            + " If the objective is rugged, allow restarts.";
    return finding == Finding.RIDGE
        ? "Sigma collapses on a ridge or against a wall, so the result may not be an optimum."
            + cure
        : "The search makes no progress, and has not closed in on a point." + cure;
  }

  private static boolean beganTooWide(Standing standing, Distribution distribution) {
    int d = distribution.dimension();
    return standing.last().lowest() > standing.cost()
        && standing.isAtStart()
        && 2
                * IntStream.range(0, d)
                    .filter(i -> distribution.sigma(i) < distribution.domain().sigma(i))
                    .count()
            > d;
  }
}
