package io.snes;

import io.snes.checkpoint.Transport;
import io.snes.engine.OpenTrial;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.ranking.Evaluation;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
  /** The id of a trial that is told with its population. */
  static final long NO_ID = -1;

  private final Batch batch;
  private final int k;
  private final long id;

  /** Null unless the user is to tell this trial on its own. */
  private final @Nullable OpenTrial open;

  /** Made when the first constraint is stated. */
  private @Nullable Evaluation stated;

  private Trial(Batch batch, int k, long id, @Nullable OpenTrial open) {
    this.batch = batch;
    this.k = k;
    this.id = id;
    this.open = open;
  }

  /** Returns the trial of a call that {@code run} makes, which replaces any earlier one. */
  static Trial only(Batch batch, int k, long id) {
    Trial trial = new Trial(batch, k, id, null);
    trial.stated = batch.scores().openOnlyTrial(k);
    return trial;
  }

  /** Returns a trial of a candidate that may have had others. */
  static Trial further(Batch batch, int k) {
    Trial trial = new Trial(batch, k, NO_ID, null);
    trial.stated = batch.scores().openTrial(k);
    return trial;
  }

  static Trial of(OpenTrial open) {
    return new Trial(open.batch(), 0, open.id(), open);
  }

  /** Returns what the search knows this trial by, or refuses one that is not told on its own. */
  OpenTrial open() {
    if (open == null) {
      throw new IllegalArgumentException(
          "trial must be from askOne, trialAt or openTrials; this one is told with its population,"
              + " or by run");
    }
    return open;
  }

  /**
   * Returns the number of a trial from {@link Snes#askOne()} or {@link Snes#trialAt}. Numbers count
   * up from 0, and stay the same across a save and resume. A population's trial gives -1.
   */
  public long id() {
    return id;
  }

  /** Returns the point to evaluate, as a new array. */
  public double[] point() {
    if (open == null) {
      batch.checkCurrent(); // A population's candidates change with its tell.
    }
    double[] point = new double[batch.dimension()];
    batch.copyTo(k, point);
    return point;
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
    batch.scores().setTrials(k, stated(), trials);
  }

  private Evaluation stated() {
    batch.checkCurrent();
    if (stated == null) {
      stated = batch.scores().openTrial(k);
    }
    return stated;
  }

  /** Trials are equal if they are for the same candidate of the same search. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Trial trial && batch.equals(trial.batch) && k == trial.k;
  }

  @Override
  public int hashCode() {
    return 31 * batch.hashCode() + k;
  }
}
