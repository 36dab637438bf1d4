package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.descent.Schedule.Outcome;
import io.snes.descent.SmoothnessTest.Standard;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One pause in the sampling, in three steps: a {@link SmoothnessTest}, a {@link Descent} if that
 * passes, and a stricter test around the point where the descent ends.
 *
 * <p>Sampling then goes on from that point. Its sigmas shrink to the descent's precision only if
 * the second test finds one smooth bowl as far as the samples reach. Otherwise they stay, so a
 * descent into a ripple or onto a kink does not end the wide search.
 *
 * <p>It only reads the distribution, which must not change while it lasts.
 */
public final class Attempt {
  private final Distribution distribution;
  private final Batching batching;
  private final long seed;
  private long evaluations;

  /** The first test until the descent is over, and then the second. */
  private SmoothnessTest test;

  private @Nullable Descent descent;

  /**
   * Begins at a point, which it keeps.
   *
   * @param seed chooses the lines of the tests
   */
  public Attempt(
      Distribution distribution, Batching batching, long seed, double[] from, Schedule schedule) {
    this(
        distribution,
        batching,
        seed,
        new SmoothnessTest(distribution, batching.onLine(), seed, from, schedule.standard()));
  }

  private Attempt(Distribution distribution, Batching batching, long seed, SmoothnessTest test) {
    this.distribution = distribution;
    this.batching = batching;
    this.seed = seed;
    this.test = test;
  }

  /** Returns the memory that it is yet to take, at most. */
  public long bytesToCome() {
    return descent == null ? Descent.bytes(distribution.dimension()) : descent.bytesToCome();
  }

  /** Returns the size of the next population. */
  public int size() {
    return descent == null || descent.isOver() ? batching.onLine() : descent.size();
  }

  /** Returns the next population. Asking changes nothing. */
  public Candidates ask() {
    return descent == null || descent.isOver() ? test.ask() : descent.ask();
  }

  /**
   * Takes the costs of the population that was asked for, with NaN for a call that was lost.
   *
   * @param negligible a gain that is too small to matter to the user
   */
  public void tell(double[] costs, double negligible) {
    evaluations += costs.length;
    if (descent == null) {
      test.tell(costs);
      if (test.hasPassed()) {
        descent =
            new Descent(
                distribution, batching, test.centre(), test.centreCost(), test.quadraticLine());
      }
    } else if (descent.isOver()) {
      test.tell(costs);
    } else {
      descent.tell(costs, negligible);
      if (descent.isOver()) {
        test =
            new SmoothnessTest(
                distribution, batching.onLine(), ~seed, descent.point(), Standard.NEARLY_QUADRATIC);
      }
    }
  }

  public boolean isOver() {
    return test.hasFailed()
        || (descent != null && descent.isOver() && (descent.wasRefused() || test.hasPassed()));
  }

  /** Says whether there was a descent, so that sampling is to go on from {@link #point}. */
  public boolean hasDescended() {
    return descent != null && !descent.wasRefused();
  }

  /** Returns the lowest point of the descent so far, which nobody may change. */
  public double[] point() {
    return descent == null ? test.centre() : descent.point();
  }

  /** Returns the sigmas with which sampling goes on after a descent. */
  public double[] sigmas() {
    double[] sigmas = distribution.sigmas();
    if (outcome() == Outcome.CONFIRMED) {
      for (int i = 0; i < sigmas.length; i++) {
        sigmas[i] = Math.min(sigmas[i], Objects.requireNonNull(descent).uncertainty(i));
      }
    }
    return sigmas;
  }

  /** Sets the time of the next attempt, once this one is over. */
  public void reportTo(Schedule schedule) {
    schedule.record(outcome(), evaluations, (long) distribution.dimension() + batching.size());
  }

  private Outcome outcome() {
    if (!hasDescended()) {
      return Outcome.NOT_SMOOTH;
    }
    return test.hasPassed() && areIntegersSettled() ? Outcome.CONFIRMED : Outcome.UNCONFIRMED;
  }

  /**
   * Says whether all integers have settled. Until then the sigmas of the other variables must stay
   * wide enough to follow them.
   */
  private boolean areIntegersSettled() {
    Space space = distribution.space();
    return IntStream.range(0, distribution.dimension())
        .filter(i -> space.leastStep(i, distribution.mean(i)) > 0)
        .allMatch(i -> space.looseSigma(i, distribution.mean(i), distribution.sigma(i)) == 0);
  }

  public void write(Output out) throws IOException {
    out.integer(seed);
    test.write(out);
    out.integer(evaluations);
    out.flag(descent != null);
    if (descent != null) {
      descent.write(out);
    }
  }

  /** Reads an attempt that is not over. */
  public static Attempt read(Input in, Distribution distribution, Batching batching)
      throws IOException {
    Attempt attempt =
        new Attempt(
            distribution,
            batching,
            in.integer(),
            SmoothnessTest.read(in, distribution, batching.onLine()));
    attempt.evaluations = in.count("evaluations");
    attempt.descent = in.flag("descending") ? Descent.read(in, distribution, batching) : null;
    return attempt;
  }
}
