package io.snes;

import io.snes.evaluation.TrialId;
import io.snes.stopping.Budget;
import io.snes.stopping.Referee;
import io.snes.stopping.Standing;
import java.util.function.Consumer;

/** The single calls by which {@code run} makes sure that the value it reports is true. */
final class Audit {
  /** Under noise, a lucky value soon stands for longer than this many generations. */
  private static final int STALE = 20;

  private final Search search;
  private final Budget budget;
  private final Standing standing;
  private final Consumer<Population> objective;

  Audit(Search search, Consumer<Population> objective) {
    this.search = search;
    this.budget = search.budget();
    this.standing = search.standing();
    this.objective = objective;
  }

  /** Finds out whether the objective is still the one that gave a resumed search its values. */
  void checkObjective() {
    boolean noisy = standing.isNoisy();
    if (noisy ? !standing.estimate().isComplete() : Double.isNaN(standing.cost())) {
      return; // Nothing is claimed.
    }
    Population first = call(standing.bestPlace());
    if (confirms(first)) {
      return;
    }
    Population second = call(noisy ? TrialId.first(budget.generations()) : standing.bestPlace());
    if (noisy ? !confirms(second) : agree(first, second)) {
      search.startWarm(second);
    }
  }

  private Population call(TrialId place) {
    Population single = search.single(standing.point(), place);
    objective.accept(single);
    return single;
  }

  private boolean confirms(Population single) {
    return standing.isConfirmedBy(search.setup().cost(single.scores().fitness(0)), single.scores());
  }

  private static boolean agree(Population a, Population b) {
    return Referee.isSameValue(a.scores().fitness(0), b.scores().fitness(0))
        && Standing.isSame(a.scores().rows()[0], b.scores().rows()[0]);
  }

  /**
   * Evaluates the best point once more, if it may owe its place to luck.
   *
   * @return whether the reason to stop stands
   */
  boolean upholds(StopReason reason) {
    boolean hasValue =
        budget.generations() > 0 && !standing.isNoisy() && !Double.isNaN(standing.cost());
    if (!mayBeLuck(reason) || !hasValue || budget.isConfirmed() || !budget.hasRoomFor(1)) {
      return true;
    }
    // Another generation's seed shows noise that a generation shares.
    long last = budget.generations() - 1;
    long other = standing.bestPlace().generation() == last ? Math.abs(last - 1) : last;
    Population repeat = search.single(standing.point(), TrialId.first(other));
    try {
      objective.accept(repeat);
    } catch (Throwable failure) {
      budget.countCalls(repeat.scores().collect(new double[1], value -> value));
      throw failure;
    }
    if (confirms(repeat)) {
      budget.countConfirmation();
    } else {
      budget.countCalls(1);
      standing.foundNoise();
    }
    return budget.isConfirmed();
  }

  private boolean mayBeLuck(StopReason reason) {
    return switch (reason) {
      case TARGET_REACHED -> true;
      case CANCELLED -> false;
      case MAX_EVALUATIONS, MAX_TIME ->
          standing.wasSeedRead()
              || budget.generations() - standing.bestPlace().generation() > STALE;
      default -> standing.wasSeedRead();
    };
  }
}
