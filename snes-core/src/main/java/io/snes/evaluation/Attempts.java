package io.snes.evaluation;

import io.snes.ranking.Evaluation;
import java.util.ArrayList;
import java.util.List;

/**
 * The constraints that were stated for one candidate through several trials. Each call of {@code
 * population.trial(k)} gives a new one, and users make that call for two reasons: to state one more
 * constraint, or to evaluate the candidate again after a failure. Further constraints must all
 * count, while a retry must not make the candidate seem to have stated more than the others.
 */
final class Attempts {
  /** All statements, as if there had been no retry. */
  private final Evaluation joined = new Evaluation();

  /** The statements, cut wherever a trial begins with the limit that the first one began with. */
  private final List<Evaluation> attempts = new ArrayList<>();

  /** Takes what each trial stated, in the order in which the trials were made. */
  Attempts(List<Evaluation> trials) {
    for (Evaluation trial : trials) {
      if (trial.count() > 0) {
        if (attempts.isEmpty() || Double.compare(trial.firstLimit(), joined.firstLimit()) == 0) {
          attempts.add(new Evaluation());
        }
        attempts.get(attempts.size() - 1).append(trial);
        joined.append(trial);
      }
    }
  }

  /** Returns the latest of the attempts that got furthest. */
  private Evaluation fullest() {
    return attempts.stream().reduce((a, b) -> b.count() >= a.count() ? b : a).orElse(joined);
  }

  /**
   * Returns how many constraints the candidate seems to have. A retry tends to repeat its values.
   */
  int likelyCount() {
    Evaluation fullest = fullest();
    return attempts.stream().allMatch(fullest::beginsLike) ? fullest.count() : joined.count();
  }

  /**
   * Returns the candidate's constraints: all statements together if there are at most {@code
   * withoutRetry} of them, and otherwise those of the attempt that got furthest.
   */
  Evaluation resolve(int withoutRetry) {
    return joined.count() <= withoutRetry ? joined : fullest();
  }
}
