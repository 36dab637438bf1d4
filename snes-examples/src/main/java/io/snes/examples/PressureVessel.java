package io.snes.examples;

import io.snes.Objective;
import io.snes.Snes;
import io.snes.Trial;

/**
 * Designs the cheapest tank, a cylinder with hemispherical heads, that holds 750 cubic feet under
 * pressure. Its plate comes only in sixteenths of an inch.
 *
 * <pre>{@code
 * PressureVessel tank = new PressureVessel();
 * Result result = tank.search().build().run(tank);
 * }</pre>
 *
 * <p>A point holds the thickness of the shell and of the heads, in sixteenths, and then the radius
 * and the length of the cylinder, in inches.
 */
public final class PressureVessel implements Objective.WithTrial {
  /** The cost at which the search stops: 0.01% above the least, 6059.714. */
  public static final double TARGET = 6059.714 * 1.0001;

  private static final double CUBIC_INCHES = 750 * 12 * 12 * 12;

  /** Returns a search from the middle of the ranges, with a quarter of each as sigma. */
  public Snes.Builder search() {
    return Snes.minimizing(new double[] {50, 50, 105, 105})
        .sigma(new double[] {24.5, 24.5, 47.5, 47.5})
        .bounds(new double[] {1, 1, 10, 10}, new double[] {99, 99, 200, 200})
        .integers(0, 1)
        .correlated()
        .restarts(50)
        .maxEvaluations(50_000)
        .target(TARGET);
  }

  /** Returns the cost of material, forming and welding. Each constraint keeps its own units. */
  @Override
  public double evaluate(double[] x, Trial trial) {
    double shell = x[0] / 16;
    double heads = x[1] / 16;
    double radius = x[2];
    double length = x[3];
    trial.requireAtLeast(shell, 0.0193 * radius);
    trial.requireAtLeast(heads, 0.00954 * radius);
    trial.requireAtLeast(Math.PI * radius * radius * (length + 4 * radius / 3), CUBIC_INCHES);
    return 0.6224 * shell * radius * length
        + 1.7781 * heads * radius * radius
        + 3.1661 * shell * shell * length
        + 19.84 * shell * shell * radius;
  }
}
