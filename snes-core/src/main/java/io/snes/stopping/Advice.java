package io.snes.stopping;

import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words for what happened to one search, and for what to do next. */
public final class Advice {
  private static final String NOISE =
      " One point gave different values, so the result is the mean and not the luckiest point. Use noisy() to get further.";

  private static final String INFEASIBLE =
      " No point was found that meets all constraints; the result is the one that comes closest."
          + " Check that they can be met, or start nearer to where they are.";

  private static final String TOO_WIDE =
      " No candidate has beaten the start while sigma fell, so sigma began too wide: a step is about sigma * sqrt(d) long. Start again with a smaller sigma.";

  private Advice() {}

  /** Says why a search stagnated, and names the cure. */
  public static String onStagnation(@Nullable Finding finding, Mode mode, boolean expectsNoise) {
    if (finding == Finding.NOISE) {
      return "Noise hides any further progress."
          + (expectsNoise ? " Average more inside the objective, or share trial.seed()." : "");
    }
    if (finding == Finding.INFEASIBLE) {
      return "The search makes no progress.";
    }
    String cure =
        (mode.isCorrelated() ? "" : " If variables are coupled, use correlated().")
            + " State penalties as constraints, with trial.requireAtMost or trial.requireNear."
            + " If the objective is rugged, allow restarts.";
    return finding == Finding.RIDGE
        ? "Sigma collapses on a ridge or against a wall, so the result may not be an optimum."
            + cure
        : "The search makes no progress, and cannot show that it is at an optimum." + cure;
  }

  /** Returns what else a user should know, with a space before each sentence. */
  public static String remarks(Standing standing, Distribution distribution, boolean solved) {
    String noise = standing.wasFoundNoisy() && !standing.expectsNoise() ? NOISE : "";
    if (!standing.best().isFeasible()) {
      return noise + INFEASIBLE;
    }
    return !solved && !standing.isNoisy() && beganTooWide(standing, distribution)
        ? TOO_WIDE
        : noise;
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
