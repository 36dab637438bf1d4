package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.Arrays;

/**
 * Chooses how far apart the points of finite differences lie: as close as the precision of the
 * objective allows. It learns that precision from the differences themselves, so the steps are the
 * same whether the search or the objective does any rounding.
 */
final class Spacing {
  /** The first spacing, and the widest, in sigmas. */
  private static final double WIDEST = 0.1;

  // Later spacings make the curvature raise the cost by a share of each axis's part of the last
  // gain, and by at least a multiple of the costs' errors.
  private static final double RISE_PER_GAIN = 1e-9;
  private static final double RISE_PER_ERROR = 1e3;

  /** Each poor step in a row multiplies that rise by this, in case the spacing was to blame. */
  private static final double RISE_PER_POOR_STEP = 1e3;

  /** Second differences that scatter by this many rises show errors, and no change of curvature. */
  private static final double MAX_SCATTER = 10;

  /** Above this relative error in the costs, a wider spacing is no cure. */
  private static final double MAX_NOISE = 1e-5;

  private final Distribution distribution;
  private final Axes axes;

  /** The unit to which the costs are rounded. */
  private double rounding;

  /** The relative size of errors that are no rounding, such as those of an iterative solver. */
  private double noise;

  /** Whether the objective has turned out to round its points to floats. */
  private boolean floats;

  Spacing(Distribution distribution, Axes axes) {
    this.distribution = distribution;
    this.axes = axes;
  }

  /** Returns the spacing along each axis at a point of about this cost. */
  double[] at(double[] base, double cost, Gains gains, Model model) {
    double rootOfRise = Math.sqrt(rise(cost, gains));
    double[] spacings = new double[base.length];
    Arrays.setAll(spacings, i -> along(i, base[i], rootOfRise, model.inverseCurvature(i)));
    return spacings;
  }

  private double along(int i, double x, double rootOfRise, double inverseCurvature) {
    double h = WIDEST * distribution.sigma(i);
    if (inverseCurvature > 0) {
      h = Math.min(h, rootOfRise * Math.sqrt(inverseCurvature));
    }
    // A spacing is either two floats wide, or so much less than one that rounding plainly shows.
    double twoFloats = 2 * axes.resolution(i, x, true);
    h = floats || h > twoFloats / 16 ? Math.max(h, twoFloats) : h;
    return Math.max(h, 16 * axes.resolution(i, x, false));
  }

  /** Returns how much the curvature along an axis is to add to the cost of its probe. */
  private double rise(double cost, Gains gains) {
    double perAxis = gains.lastGain() / axes.dimension();
    return Math.max(RISE_PER_GAIN * perAxis, RISE_PER_ERROR * error(cost))
        * StrictMath.pow(RISE_PER_POOR_STEP, gains.poorSteps());
  }

  /** Returns how far off a cost of this size may be. */
  double error(double cost) {
    return Math.max(rounding, noise * Math.abs(cost));
  }

  /** Returns the least change of a coordinate that the objective sees. */
  double resolution(int i, double x) {
    return axes.resolution(i, x, floats);
  }

  /** Learns from differences, and says whether they were too narrow and must be measured again. */
  boolean learnFrom(Differences measured, double cost, Gains gains) {
    if (!floats && measured.showsFloats(cost)) {
      floats = true;
      return true;
    }
    if (gains.lastGain() > 0 && noise < MAX_NOISE) {
      double scatter = measured.scatter(cost);
      if (scatter > MAX_SCATTER * rise(cost, gains)) {
        noise = Math.min(MAX_NOISE, scatter / Math.abs(cost));
        return true;
      }
    }
    rounding = measured.rounding();
    return false;
  }

  void write(Output out) throws IOException {
    out.real(rounding);
    out.real(noise);
    out.flag(floats);
  }

  void read(Input in) throws IOException {
    rounding = in.real();
    noise = in.real();
    floats = in.flag("floats");
  }
}
