package io.snes.engine.state;

import io.snes.StopReason;
import io.snes.distribution.Distribution;
import io.snes.distribution.Mode;
import io.snes.stopping.Finding;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words for what happened to one search, and for what to do next. */
public final class Advice {
  private static final String NOISE =
      " One point gave different values, so the result is the mean and not the luckiest point. Use"
          + " noisy() to get further.";

  private static final String MEDIAN =
      " The noise has tails too heavy for an average to settle, so the value is a median.";

  private static final String INFEASIBLE =
      " No point was found that meets all constraints; the result is the one that comes closest."
          + " Check that they can be met, or start nearer to where they are.";

  private static final String TOO_WIDE =
      " No candidate has beaten the start while sigma fell, so sigma began too wide: a step is"
          + " about sigma * sqrt(d) long. Start again with a smaller sigma.";

  private static final String CRAWL =
      " But the search is crawling along a valley: start again with correlated().";

  private static final int MAX_NAMED = 10;

  private Advice() {}

  /** Says why a search has stopped, what else its user should know, and what to do next. */
  public static String on(SearchState state, StopReason reason, @Nullable Finding ending) {
    boolean solved = reason == StopReason.TARGET_REACHED || reason == StopReason.CONVERGED;
    String onReason =
        switch (reason) {
          case STAGNATED ->
              onStagnation(ending, state.distribution().mode(), state.setup().noisy());
          case DIVERGED -> onDivergence(state, ending);
          case MAX_EVALUATIONS, MAX_GENERATIONS, MAX_TIME ->
              reason.advice()
                  + (state.check().crawlsWithoutCorrelations(state.stopSettings()) ? CRAWL : "");
          default -> reason.advice();
        };
    return onReason + remarks(state.incumbent(), state.distribution(), solved);
  }

  /** Names the variables that went far out. */
  private static String onDivergence(SearchState state, @Nullable Finding finding) {
    int[] far = state.setup().variables().fixed().numbersOf(state.check().divergedVariables());
    String names =
        Arrays.stream(far)
                .limit(MAX_NAMED)
                .mapToObj(i -> "x[" + i + "]")
                .collect(Collectors.joining(", "))
            + (far.length > MAX_NAMED ? " and " + (far.length - MAX_NAMED) + " more" : "");
    if (finding == Finding.RAN_OFF) {
      return "The search has run off in "
          + names
          + ", to where values no longer change. The optimum seems to lie at infinity: set bounds,"
          + " or allow restarts.";
    }
    return StopReason.DIVERGED.advice()
        + (far.length == 0 ? "" : " It went far out in " + names + ".");
  }

  /** Says why a search stagnated, and names the cure. */
  private static String onStagnation(@Nullable Finding finding, Mode mode, boolean expectsNoise) {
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
  private static String remarks(Incumbent incumbent, Distribution distribution, boolean solved) {
    String noise = incumbent.wasFoundNoisy() && !incumbent.expectsNoise() ? NOISE : "";
    noise += incumbent.isNoisy() && incumbent.noisy().usesMedian() ? MEDIAN : "";
    if (!incumbent.isFeasible()) {
      return noise + INFEASIBLE;
    }
    return !solved && !incumbent.isNoisy() && beganTooWide(incumbent, distribution)
        ? TOO_WIDE
        : noise;
  }

  private static boolean beganTooWide(Incumbent incumbent, Distribution distribution) {
    int d = distribution.dimension();
    return incumbent.last().lowest() > incumbent.cost()
        && incumbent.isAtStart()
        && 2
                * IntStream.range(0, d)
                    .filter(i -> distribution.sigma(i) < distribution.domain().sigma(i))
                    .count()
            > d;
  }
}
