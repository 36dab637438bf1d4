package io.snes.space;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Box;
import io.snes.kernel.Elementary;
import io.snes.kernel.Kernel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Maps <em>samples</em>, which the distribution describes, to the user's <em>points</em>: it folds
 * them into the bounds, takes the exponential on a log scale, and rounds integers. Methods that
 * take {@code from} and {@code width} work on one whole block of coordinates.
 */
public final class Space {
  private final @Nullable Folding folding;
  private final @Nullable Scales scales;

  private Space(@Nullable Box box, @Nullable Scales scales) {
    this.folding = box == null ? null : new Folding(box);
    this.scales = scales;
  }

  /** Returns a space for one search. */
  public static Space of(Domain domain) {
    return new Space(boxOf(domain), domain.isPlain() ? null : Scales.of(domain));
  }

  /** Returns the bounds of the samples. Integers have none: a fold would distort their cells. */
  private static @Nullable Box boxOf(Domain domain) {
    double[] lower = domain.lower();
    double[] upper = domain.upper();
    if (lower == null || upper == null || domain.integers().size() == domain.dimension()) {
      return null;
    }
    if (!domain.isPlain()) {
      lower = lower.clone();
      upper = upper.clone();
    }
    double[] margin = new double[lower.length];
    for (int i = 0; i < margin.length; i++) {
      if (domain.integers().contains(i)) {
        lower[i] = Double.NEGATIVE_INFINITY;
        upper[i] = Double.POSITIVE_INFINITY;
      } else if (domain.logs().contains(i)) {
        lower[i] = StrictMath.log(Math.max(0, lower[i]));
        upper[i] = StrictMath.log(upper[i]);
      }
      margin[i] = Box.margin(lower[i], upper[i], domain.sigma(i));
    }
    return new Box(lower, upper, margin);
  }

  /** Returns the memory that a domain's space needs. */
  public static long bytes(Domain domain) {
    long folding = domain.lower() == null ? 0 : (long) Folding.BYTES * domain.dimension();
    // With integers or log scales, the box has bounds of its own beside the domain's.
    return domain.isPlain() ? folding : 2 * folding + Scales.bytes(domain);
  }

  /** Says whether every sample is its own point. */
  public boolean isIdentity() {
    return folding == null && scales == null;
  }

  /** Says whether a coordinate is neither an integer nor on a log scale. */
  public boolean isPlain(int i) {
    return scales == null || !(scales.isInteger(i) || scales.isLog(i));
  }

  public boolean isLog(int i) {
    return scales != null && scales.isLog(i);
  }

  /** Says whether any coordinate is a whole number. */
  public boolean hasIntegers() {
    return scales != null && scales.hasIntegers();
  }

  /** Returns the sample that gives this coordinate of a point, to within rounding. */
  public double toSample(int i, double x) {
    double y = scales == null ? x : scales.toSample(i, x);
    return folding == null ? y : folding.box().unfold(i, y);
  }

  public double toPoint(int i, double y) {
    double folded = folding == null ? y : folding.box().fold(i, y);
    return scales == null ? folded : scales.toPoint(i, folded);
  }

  /** Maps a block of a sample in place. It must lie within the last {@link #noteReach}. */
  public void toPoint(Kernel kernel, int from, int width, double[] z, int zAt) {
    if (folding != null) {
      folding.fold(kernel, from, width, z, zAt);
    }
    if (scales != null) {
      scales.toPoint(kernel, from, z, zAt);
    }
  }

  /** Returns the step in samples that leads to the next whole number; zero for any other. */
  public double leastStep(int i, double y) {
    return scales != null && scales.isInteger(i) ? scales.cells().step(i, y) : 0;
  }

  /** Returns the part of sigma that can still shrink: zero for a whole number that has settled. */
  public double looseSigma(int i, double mean, double sigma) {
    return scales != null && scales.isInteger(i) && scales.cells().isSettled(i, mean, sigma)
        ? 0
        : sigma;
  }

  /** Returns what the integers ask of the mean and sigma; null if there are none. */
  public @Nullable Cells cells() {
    return scales != null && scales.hasIntegers() ? scales.cells() : null;
  }

  /** Returns the box that samples are folded into; null if there is none. */
  public @Nullable Box sampleBounds() {
    return folding == null ? null : folding.box();
  }

  /** Notes which bounds a block's samples can reach. It must follow every change to the block. */
  public void noteReach(int from, int width, double[] mean, double[] sigma) {
    if (folding != null) {
      folding.noteReach(from, width, mean, sigma);
    }
  }

  /** Mends a block of a candidate that rounding to floats may have taken out of the bounds. */
  public void keepInside(int from, int width, float[] floats) {
    if (scales != null) {
      scales.keepInside(from, width, floats);
    } else if (folding != null) {
      folding.keepInside(from, width, floats);
    }
  }

  /** Rounds a coordinate of a point to a finite float within its bounds. */
  public float toFloat(int i, double x) {
    float rounded = Elementary.toFiniteFloat(x);
    if (scales != null) {
      return scales.keepInside(i, rounded);
    }
    return folding == null ? rounded : folding.box().keepInside(i, rounded);
  }

  /** Writes what another JVM needs to map samples. */
  public void write(Output out) throws IOException {
    out.flag(folding != null);
    if (folding != null) {
      out.reals(folding.box().lower);
      out.reals(folding.box().upper);
      out.reals(folding.box().margin);
    }
    out.flag(scales != null);
    if (scales != null) {
      scales.write(out);
    }
  }

  public static Space read(Input in, int d) throws IOException {
    return new Space(
        in.flag("bounded")
            ? new Box(in.reals("lower", d), in.reals("upper", d), in.reals("margin", d))
            : null,
        in.flag("scaled") ? Scales.read(in, d) : null);
  }
}
