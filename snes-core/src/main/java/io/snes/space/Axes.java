package io.snes.space;

import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Moves points in straight lines, which end at the bounds instead of being folded. Steps are in the
 * units of sigma, so on a log scale a step is the logarithm of a factor. Integers do not move.
 */
public final class Axes {
  private static final double DOUBLES_PER_FLOAT = 0x1p29;

  private final Domain domain;
  private final Space space;

  public Axes(Domain domain, Space space) {
    this.domain = domain;
    this.space = space;
  }

  public int dimension() {
    return domain.dimension();
  }

  public Space space() {
    return space;
  }

  /** Says whether a coordinate is a real number with room to move. */
  public boolean isContinuous(int i) {
    return !domain.integers().contains(i) && !domain.isFixed(i);
  }

  /** Returns a coordinate after a step, or the bound that is in the way. */
  public double move(int i, double x, double step) {
    if (step == 0) {
      return x;
    }
    double moved = domain.logs().contains(i) ? x * StrictMath.exp(step) : x + step;
    return clamp(clamp(moved, -MAX_MEAN, MAX_MEAN), domain.least(i), domain.greatest(i));
  }

  /**
   * As {@link #move}, but by a whole number of floats if the step is as long as one. The move is
   * then the same for an objective that rounds its points to floats.
   */
  public double moveByWholeFloats(int i, double x, double step) {
    double moved = move(i, x, step);
    double whole = x + ((double) (float) moved - (float) x);
    boolean isLongEnough = Math.abs(step) >= resolution(i, x, true);
    boolean isInRange = whole != x && whole >= domain.least(i) && whole <= domain.greatest(i);
    return isLongEnough && isInRange && Double.isFinite(whole) ? whole : moved;
  }

  /** Returns the step that leads from one value of a coordinate to another. */
  public double step(int i, double from, double to) {
    return domain.logs().contains(i) ? StrictMath.log(to / from) : to - from;
  }

  /** Returns how far a coordinate can move upwards if the sign is positive, or else downwards. */
  public double room(int i, double x, double sign) {
    return Math.abs(step(i, x, sign > 0 ? domain.greatest(i) : domain.least(i)));
  }

  /** Returns the step from a coordinate to the next double, or to the next float. */
  public double resolution(int i, double x, boolean asFloat) {
    double ulp = Math.ulp(x) * (asFloat ? DOUBLES_PER_FLOAT : 1);
    return domain.logs().contains(i) ? ulp / x : ulp;
  }

  public void write(Output out) throws IOException {
    domain.writeStart(out);
    domain.writeRanges(out);
  }

  public static Axes read(Input in) throws IOException {
    Domain domain = Domain.readStart(in).readRanges(in);
    return new Axes(domain, Space.of(domain));
  }
}
