package io.snes.space;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Maps <em>samples</em>, which the distribution describes, to the user's <em>points</em>. Methods
 * that take {@code from} and {@code width} work on one whole block of coordinates.
 */
public final class Space {
  private final @Nullable Walls walls;

  private Space(@Nullable Box box) {
    this.walls = box == null ? null : new Walls(box);
  }

  /** Returns a space for one search. */
  public static Space of(Domain domain) {
    double[] lower = domain.lower();
    double[] upper = domain.upper();
    if (lower == null || upper == null) {
      return new Space(null);
    }
    double[] margin = new double[lower.length];
    for (int i = 0; i < margin.length; i++) {
      margin[i] = Box.margin(lower[i], upper[i], domain.sigma(i));
    }
    return new Space(new Box(lower, upper, margin));
  }

  /** Returns the memory that a domain's space needs. */
  public static long bytes(Domain domain) {
    return domain.lower() == null ? 0 : (long) Walls.BYTES * domain.dimension();
  }

  /** Returns the sample that gives this coordinate of a point, to within rounding. */
  public double toSample(int i, double x) {
    return walls == null ? x : walls.box().unfold(i, x);
  }

  public double toPoint(int i, double y) {
    return walls == null ? y : walls.box().fold(i, y);
  }

  /** Maps a block of a sample in place. It was drawn as the last {@link #confine} left things. */
  public void toPoint(Kernel kernel, int from, int width, double[] z, int zAt) {
    if (walls != null) {
      walls.fold(kernel, from, width, z, zAt);
    }
  }

  /** Returns the step in samples that surely changes a whole coordinate; zero for any other. */
  public double leastStep(int i, double y) {
    return 0;
  }

  /** Returns the part of sigma that can still shrink: zero for a whole number that has settled. */
  public double looseSigma(int i, double mean, double sigma) {
    return sigma;
  }

  /** Says whether any coordinate is a whole number. */
  public boolean hasIntegers() {
    return false;
  }

  /**
   * Adjusts a block of the distribution, which must be done after every change to it.
   *
   * @param path set to zero where the mean is held back; may be empty
   */
  public void confine(int from, int width, double[] mean, double[] sigma, double[] path) {
    if (walls != null) {
      walls.confine(from, width, mean, sigma, path);
    }
  }

  /** Mends a block of a candidate that rounding to floats may have taken out of the bounds. */
  public void keepInside(int from, int width, float[] floats) {
    if (walls != null) {
      walls.keepInside(from, width, floats);
    }
  }

  /** Rounds a coordinate of a point to a float within its bounds. */
  public float toFloat(int i, double x) {
    return walls == null ? (float) x : walls.box().keepInside(i, (float) x);
  }

  /** Writes what another JVM needs to map samples. */
  public void write(Output out) throws IOException {
    out.flag(walls != null);
    if (walls != null) {
      out.reals(walls.box().lower);
      out.reals(walls.box().upper);
      out.reals(walls.box().margin);
    }
  }

  public static Space read(Input in, int d) throws IOException {
    return new Space(
        in.flag("bounded")
            ? new Box(in.reals("lower", d), in.reals("upper", d), in.reals("margin", d))
            : null);
  }
}
