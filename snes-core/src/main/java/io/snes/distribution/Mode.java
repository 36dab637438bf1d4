package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import java.io.IOException;

/** The choice of update rule, with its defaults. */
public final class Mode {
  public static final Mode CLASSIC = new Mode(Kind.CLASSIC, 0);
  public static final Mode ACCELERATED = new Mode(Kind.ACCELERATED, 0);

  /** Up to here all correlations are learned. The evaluations that this takes grow as d^2. */
  private static final int MAX_FULL = 160;

  private static final int USUAL_DIRECTIONS = 16;

  /** A direction needs a slot to prove itself in, beside those that chance fills. */
  private static final int MIN_SLOTS = 4;

  /** The most numbers that the usual directions take together; each is stored twice. */
  private static final int DIRECTION_BUDGET = 4_000_000;

  /** In the order of their numbers in a checkpoint. */
  private enum Kind {
    CLASSIC,
    ACCELERATED,
    CORRELATED
  }

  private final Kind kind;
  private final int directions;

  private Mode(Kind kind, int directions) {
    this.kind = kind;
    this.directions = directions;
  }

  /** Returns the correlated mode, with as many directions as suit d variables. */
  public static Mode correlated(int d) {
    int affordable = Math.max(1, Math.min(USUAL_DIRECTIONS, DIRECTION_BUDGET / d));
    return correlated(d, d <= MAX_FULL ? d : affordable);
  }

  /** Returns the correlated mode. With d directions it learns every correlation. */
  public static Mode correlated(int d, int directions) {
    boolean valid = directions >= 1 && directions <= d;
    Checks.require(valid, "directions", directions, "from 1 to the number of variables, " + d);
    int slots = Math.max(MIN_SLOTS, directions);
    // All directions but one, and the common scale, make a full covariance too.
    return new Mode(Kind.CORRELATED, slots >= d - 1 ? d : slots);
  }

  public boolean isCorrelated() {
    return kind == Kind.CORRELATED;
  }

  /** Returns the default population. */
  public int populationSize(int d) {
    return 4 + (int) (3 * StrictMath.log(d));
  }

  /** Returns about how many times as long as in the classic mode a sample takes. */
  public long work(int d) {
    return !isCorrelated() ? 1 : directions == d ? 50 + d / 4 : 2 + directions / 4;
  }

  /** Returns the memory that the rule needs, besides the mean and sigma. */
  public long bytes(int d, int size) {
    return switch (kind) {
      case CLASSIC -> 0;
      case ACCELERATED -> (long) Double.BYTES * d;
      case CORRELATED -> CorrelatedRule.bytes(d, directions, size);
    };
  }

  UpdateRule newRule(Moments moments) {
    int d = moments.dimension();
    return switch (kind) {
      case CLASSIC -> new ClassicRule(moments);
      case ACCELERATED -> new AcceleratedRule(moments);
      case CORRELATED -> new CorrelatedRule(moments, correlated(d, directions).directions);
    };
  }

  public void write(Output out) throws IOException {
    out.choice(kind);
    if (isCorrelated()) {
      out.integer(directions);
    }
  }

  /** Reads a mode. Format 1 has the numbers 0 and 1 here, and no further word. */
  public static Mode read(Input in) throws IOException {
    Kind kind = in.choice(Kind.values(), "mode");
    return new Mode(kind, kind == Kind.CORRELATED ? in.smallCount("directions") : 0);
  }
}
