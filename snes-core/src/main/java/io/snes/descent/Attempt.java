package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.descent.Schedule.Outcome;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.space.Axes;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One pause in the sampling, in three steps: a {@link SmoothnessTest}, a {@link Descent} if that
 * passes, and a {@link Confirmation} of the point where the descent ends.
 *
 * <p>Sampling then goes on from that point. Its sigmas shrink to the descent's precision only if
 * the point is confirmed. Otherwise they stay, so a descent into a ripple or onto a kink does not
 * end the wide search.
 *
 * <p>It only reads the distribution, which must not change while it lasts.
 */
public final class Attempt {
  private final Distribution distribution;
  private final Axes axes;
  private final Batching batching;
  private long evaluations;

  // Each step is null until it begins.
  private final SmoothnessTest test;
  private @Nullable Descent descent;
  private @Nullable Confirmation confirmation;

  /**
   * Begins at a point, which it keeps.
   *
   * @param seed chooses the lines of the test
   */
  public Attempt(
      Distribution distribution, Batching batching, long seed, double[] from, Schedule schedule) {
    this(
        distribution,
        batching,
        new SmoothnessTest(distribution, batching.onLine(), seed, from, schedule.standard()));
  }

  private Attempt(Distribution distribution, Batching batching, SmoothnessTest test) {
    this.distribution = distribution;
    this.axes = new Axes(distribution.domain(), distribution.space());
    this.batching = batching;
    this.test = test;
  }

  /** Returns the memory that it is yet to take, at most. */
  public long bytesToCome() {
    return descent == null ? Descent.bytes(distribution.dimension()) : descent.bytesToCome();
  }

  /** Returns the size of the next population. */
  public int size() {
    return current().size();
  }

  /** Returns the next population. Asking changes nothing. */
  public Candidates ask() {
    return current().ask();
  }

  private Stage current() {
    return confirmation != null ? confirmation : descent != null ? descent : test;
  }

  /**
   * Takes the costs of the population that was asked for, with NaN for a call that was lost.
   *
   * @param negligible a gain that is too small to matter to the user
   */
  public void tell(double[] costs, double negligible) {
    evaluations += costs.length;
    if (confirmation != null) {
      confirmation.tell(costs);
    } else if (descent != null) {
      descent.tell(costs, negligible);
      if (descent.isOver() && !descent.wasRefused()) {
        confirmation = new Confirmation(distribution, axes, batching, descent.point());
      }
    } else {
      test.tell(costs);
      if (test.hasPassed()) {
        descent =
            new Descent(
                distribution, batching, test.centre(), test.centreCost(), test.quadraticLine());
      }
    }
  }

  public boolean isOver() {
    return current().isOver();
  }

  /** Says whether there was a descent, so that sampling is to go on from {@link #point}. */
  public boolean hasDescended() {
    return confirmation != null;
  }

  /** Returns the point where the descent ended, which nobody may change. */
  public double[] point() {
    return Objects.requireNonNull(descent).point();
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
    if (descent == null || confirmation == null) {
      return Outcome.NOT_SMOOTH;
    }
    return confirmation.confirms(descent) && areIntegersSettled()
        ? Outcome.CONFIRMED
        : Outcome.UNCONFIRMED;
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
    test.write(out);
    out.integer(evaluations);
    out.flag(descent != null);
    if (descent != null) {
      descent.write(out);
    }
    out.flag(confirmation != null);
    if (confirmation != null) {
      confirmation.write(out);
    }
  }

  /** Reads an attempt that is not over. */
  public static Attempt read(Input in, Distribution distribution, Batching batching)
      throws IOException {
    SmoothnessTest test = SmoothnessTest.read(in, distribution, batching.onLine());
    Attempt read = new Attempt(distribution, batching, test);
    read.evaluations = in.count("evaluations");
    read.descent = in.flag("descending") ? Descent.read(in, distribution, batching) : null;
    read.confirmation = in.flag("confirming") ? Confirmation.read(in, read.axes, batching) : null;
    return read;
  }
}
