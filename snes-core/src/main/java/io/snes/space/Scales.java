package io.snes.space;

import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Box;
import io.snes.kernel.Elementary;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;

/** The last step from a sample to a point: the exponential on log scales, then rounding. */
final class Scales {
  static final double LEAST_ON_LOG_SCALE = 1e-307;

  /** Within this magnitude, an exponential is a normal double. */
  private static final double MAX_EXPONENT = 708;

  /** Scattered log scales are worth the kernel from this many in a block on. */
  private static final int MANY = BLOCK / 4;

  private static final ThreadLocal<double[]> SPAN =
      ThreadLocal.withInitial(() -> new double[BLOCK]);

  private final Subset integers;
  private final Subset logs;

  /** The least and greatest value of every coordinate of a point. Nothing is folded into it. */
  private final Box limits;

  /**
   * By block: the first coordinate of a block with the same limits. Most blocks repeat the one
   * before, and then read limits that are still in the cache.
   */
  private final int[] twins;

  private final Cells cells;

  /** Whether a value within its limits can leave them as a float. */
  private final boolean floatsCanLeave;

  private Scales(
      NamedCoordinates integers, NamedCoordinates logs, double[] least, double[] greatest) {
    this.integers = new Subset(integers, least.length);
    this.logs = new Subset(logs, least.length);
    this.limits = new Box(least, greatest, new double[0]);
    this.twins = findTwins(least, greatest);
    this.cells = new Cells(this.integers, this.logs, limits);
    this.floatsCanLeave = !limits.hasFloatBounds();
  }

  private static int[] findTwins(double[] least, double[] greatest) {
    int[] twins = new int[NormalStream.blocks(least.length)];
    for (int block = 1; block < twins.length; block++) {
      int from = block * BLOCK;
      int to = Math.min(from + BLOCK, least.length);
      boolean repeats =
          Arrays.equals(least, from, to, least, from - BLOCK, to - BLOCK)
              && Arrays.equals(greatest, from, to, greatest, from - BLOCK, to - BLOCK);
      twins[block] = repeats ? twins[block - 1] : from;
    }
    return twins;
  }

  static Scales of(Domain domain) {
    double[] least = new double[domain.dimension()];
    double[] greatest = new double[domain.dimension()];
    Arrays.setAll(least, domain::least);
    Arrays.setAll(greatest, domain::greatest);
    return new Scales(domain.integers(), domain.logs(), least, greatest);
  }

  static long bytes(Domain domain) {
    return 2L * Double.BYTES * domain.dimension()
        + (long) (Subset.BYTES + Cells.BYTES) * domain.integers().size()
        + (long) Subset.BYTES * domain.logs().size();
  }

  /** Has the bits of {@link Kernel#exponentiate} before its last clamp. */
  static double exp(double y) {
    return Elementary.exp(clamp(y, -MAX_EXPONENT, MAX_EXPONENT));
  }

  /** Has the bits of {@link Kernel#round}. */
  static double round(double x, double least, double greatest) {
    return clamp(Math.rint(x) + 0.0, least, greatest); // Adding 0 turns -0 into 0.
  }

  boolean hasIntegers() {
    return !integers.isEmpty();
  }

  boolean isInteger(int i) {
    return integers.contains(i);
  }

  boolean isLog(int i) {
    return logs.contains(i);
  }

  Cells cells() {
    return cells;
  }

  double toSample(int i, double x) {
    return isLog(i) ? StrictMath.log(x) : x;
  }

  double toPoint(int i, double y) {
    double x = isLog(i) ? clamp(exp(y), limits.lower[i], limits.upper[i]) : y;
    return isInteger(i) ? round(x, limits.lower[i], limits.upper[i]) : x;
  }

  /** Maps a block in place: on the kernel where coordinates lie side by side, else one by one. */
  void toPoint(Kernel kernel, int from, double[] z, int zAt) {
    int shift = zAt - from;
    int twin = twins[from / BLOCK] - from;
    int begin = logs.begin(from);
    int end = logs.end(from);
    if (logs.isRun(begin, end)) {
      int i = logs.get(begin);
      kernel.exponentiate(limits.lower, limits.upper, i + twin, end - begin, z, i + shift);
    } else if (end - begin >= MANY) {
      // The kernel maps what lies between them too, in less time than they would take one by one.
      int first = logs.get(begin);
      int span = logs.get(end - 1) - first + 1;
      double[] copy = SPAN.get();
      System.arraycopy(z, first + shift, copy, 0, span);
      kernel.exponentiate(limits.lower, limits.upper, first + twin, span, copy, 0);
      for (int place = begin; place < end; place++) {
        int i = logs.get(place);
        z[i + shift] = copy[i - first];
      }
    } else {
      for (int place = begin; place < end; place++) {
        int i = logs.get(place);
        z[i + shift] = clamp(exp(z[i + shift]), limits.lower[i + twin], limits.upper[i + twin]);
      }
    }
    begin = integers.begin(from);
    end = integers.end(from);
    if (integers.isRun(begin, end)) {
      int i = integers.get(begin);
      kernel.round(limits.lower, limits.upper, i + twin, end - begin, z, i + shift);
    } else {
      for (int place = begin; place < end; place++) {
        int i = integers.get(place);
        z[i + shift] = round(z[i + shift], limits.lower[i + twin], limits.upper[i + twin]);
      }
    }
  }

  void keepInside(int from, int width, float[] floats) {
    for (int i = from; floatsCanLeave && i < from + width; i++) {
      floats[i] = keepInside(i, floats[i]);
    }
  }

  float keepInside(int i, float rounded) {
    return limits.keepInside(i, rounded);
  }

  void write(Output out) throws IOException {
    out.integers(integers.toArray());
    out.integers(logs.toArray());
    out.reals(limits.lower);
    out.reals(limits.upper);
  }

  static Scales read(Input in, int d) throws IOException {
    return new Scales(
        NamedCoordinates.NONE.with("integers", in.integers("integers"), d),
        NamedCoordinates.NONE.with("logScale", in.integers("logScale"), d),
        in.reals("least", d),
        in.reals("greatest", d));
  }
}
