package io.snes;

import io.snes.checkpoint.Transport;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.ranking.Evaluation;
import java.util.List;

/**
 * One evaluation of one candidate: what the objective may ask about it, and where it states its
 * constraints.
 *
 * <pre>{@code
 * snes.run((x, trial) -> {
 *   trial.requireAtMost(stress(x), 30_000);
 *   return cost(x);
 * });
 * }</pre>
 *
 * <p>Constraints are told apart by the order of the calls, and need no weights or scaling. A NaN is
 * a violation. So is each constraint that an objective leaves out by returning early.
 *
 * <p>A trial is valid until its fitness is told, and is for one thread at a time.
 */
public final class Trial {
  private final Batch batch;
  private final int k;
  private final Evaluation stated;

  private Trial(Batch batch, int k, Evaluation stated) {
    this.batch = batch;
    this.k = k;
    this.stated = stated;
  }

  /** Returns the trial of a candidate that has no other. */
  static Trial only(Batch batch, int k) {
    return new Trial(batch, k, batch.scores().openOnlyTrial(k));
  }

  /** Returns a trial of a candidate that may have had others. */
  static Trial further(Batch batch, int k) {
    return new Trial(batch, k, batch.scores().openTrial(k));
  }

  /**
   * Returns the number of generations finished before this one; 0 for the start. Each evaluation
   * that estimates a noisy result has a negative number of its own.
   */
  public long generation() {
    return batch.trial(k).generation();
  }

  /** Returns the candidate's index in the population that it was drawn in. */
  public int index() {
    return batch.trial(k).index();
  }

  /**
   * Returns a seed for the objective's own randomness, such as the choice of a minibatch. It
   * follows from the search's seed and {@link #generation()} alone, so a generation's candidates
   * are compared on equal terms.
   */
  public long seed() {
    return batch.seed(k);
  }

  /** States that the point is feasible only if {@code value <= limit}. */
  public void requireAtMost(double value, double limit) {
    stated().atMost(value, limit);
  }

  /** States that the point is feasible only if {@code value >= limit}. */
  public void requireAtLeast(double value, double limit) {
    stated().atLeast(value, limit);
  }

  /**
   * States that the point is feasible only if {@code |value - wanted| <= tolerance}.
   *
   * @throws IllegalArgumentException if the tolerance is negative or not finite
   */
  public void requireNear(double value, double wanted, double tolerance) {
    stated().near(value, wanted, tolerance);
  }

  /** Returns what the objective did with this trial, to send it back from another JVM. */
  public byte[] toBytes() {
    batch.checkCurrent();
    return Transport.toBytes(
        out -> {
          out.flag(batch.scores().wasSeedRead());
          batch.scores().writeTrials(k, out);
        });
  }

  /**
   * Takes on what the objective did with this trial's twin in another JVM.
   *
   * @throws IllegalArgumentException if the bytes are not from {@link #toBytes()}
   */
  public void merge(byte[] bytes) {
    batch.checkCurrent();
    List<Evaluation> trials =
        Transport.fromBytes(
            bytes,
            "Trial.toBytes",
            in -> {
              if (in.flag("seedRead")) {
                batch.scores().noteSeedRead();
              }
              return Scores.readTrials(in);
            });
    batch.scores().setTrials(k, stated, trials);
  }

  private Evaluation stated() {
    batch.checkCurrent();
    return stated;
  }
}
