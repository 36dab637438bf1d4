package io.snes;

import io.snes.checkpoint.Transport;
import io.snes.evaluation.TrialId;
import io.snes.kernel.NormalStream;
import io.snes.ranking.Evaluation;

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
  /** Sets the seeds of trials apart from the search's own stream. */
  private static final long SALT = 0x747269616c5f5f5fL;

  private final Population population;
  private final long searchSeed;
  private final TrialId place;
  private final Evaluation stated;

  Trial(Population population, long searchSeed, TrialId place, Evaluation stated) {
    this.population = population;
    this.searchSeed = searchSeed;
    this.place = place;
    this.stated = stated;
  }

  /**
   * Returns the number of generations finished before this one; 0 for the start. Each evaluation
   * that estimates a noisy result has a negative number of its own.
   */
  public long generation() {
    return place.generation();
  }

  /** Returns the candidate's index in the population that it was drawn in. */
  public int index() {
    return place.index();
  }

  /**
   * Returns a seed for the objective's own randomness, such as the choice of a minibatch. It
   * follows from the search's seed and {@link #generation()} alone, so a generation's candidates
   * are compared on equal terms.
   */
  public long seed() {
    population.scores().noteSeedRead();
    return NormalStream.splitMix(NormalStream.splitMix(searchSeed ^ SALT, 0), generation());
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
    return Transport.toBytes(
        out -> {
          out.flag(population.scores().wasSeedRead());
          out.reals(stated().toArray());
        });
  }

  /**
   * Takes on what the objective did with this trial's twin in another JVM.
   *
   * @throws IllegalArgumentException if the bytes are not from {@link #toBytes()}
   */
  public void merge(byte[] bytes) {
    Evaluation into = stated();
    into.set(
        Transport.<double[]>fromBytes(
            bytes,
            "Trial.toBytes",
            in -> {
              if (in.flag("seedRead")) {
                population.scores().noteSeedRead();
              }
              return in.reals("constraints");
            }));
  }

  private Evaluation stated() {
    population.checkCurrent();
    return stated;
  }
}
