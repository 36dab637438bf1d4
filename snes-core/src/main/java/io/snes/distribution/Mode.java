package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** The choice of update rule, with its defaults. */
public final class Mode {
  public static final Mode CLASSIC = new Mode(Kind.CLASSIC);
  public static final Mode ACCELERATED = new Mode(Kind.ACCELERATED);

  /** In the order of their numbers in a checkpoint. */
  private enum Kind {
    CLASSIC,
    ACCELERATED
  }

  private final Kind kind;

  private Mode(Kind kind) {
    this.kind = kind;
  }

  /** Returns the default population. */
  public int populationSize(int d) {
    return 4 + (int) (3 * StrictMath.log(d));
  }

  /** Returns the memory that the rule needs, besides the mean and sigma. */
  public long bytes(int d, int size) {
    return kind == Kind.ACCELERATED ? (long) Double.BYTES * d : 0;
  }

  UpdateRule newRule(Moments moments) {
    return switch (kind) {
      case CLASSIC -> new ClassicRule(moments);
      case ACCELERATED -> new AcceleratedRule(moments);
    };
  }

  public void write(Output out) throws IOException {
    out.integer(kind.ordinal());
  }

  /** Reads a mode. Format 1 has the numbers 0 and 1 here, and no further word. */
  public static Mode read(Input in) throws IOException {
    return new Mode(in.choice(Kind.values(), "mode"));
  }
}
