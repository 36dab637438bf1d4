package io.snes.examples;

import io.snes.Objective;
import io.snes.Snes;
import java.util.Map;

/**
 * The shape of a cluster of atoms with the lowest Lennard-Jones energy. Local minima abound, so the
 * search restarts.
 *
 * <pre>{@code
 * LennardJones cluster = new LennardJones(13);
 * Result result = cluster.search().build().run(cluster);
 * }</pre>
 */
public final class LennardJones implements Objective {
  private static final Map<Integer, Double> BEST_KNOWN =
      Map.of(7, -16.505384, 13, -44.326801, 19, -72.659782);

  private final int atoms;

  /** Sets the task for this many atoms. A point is x, y and z of one atom after another. */
  public LennardJones(int atoms) {
    this.atoms = atoms;
  }

  /** Returns the number of coordinates. */
  public int dimension() {
    return Math.multiplyExact(3, atoms);
  }

  /** Returns the best known energy, allowing for its rounding; minus infinity if none is listed. */
  public double target() {
    return BEST_KNOWN.getOrDefault(atoms, Double.NEGATIVE_INFINITY) + 1e-6;
  }

  /** Returns a search that starts with all atoms at the origin, from where they push apart. */
  public Snes.Builder search() {
    return Snes.minimizing(new double[dimension()])
        .sigma(0.03)
        .populationSize(20)
        // Shrinking sigma slowly anneals the cluster; the default rate freezes it too soon.
        .sigmaLearningRate(0.01)
        .target(target())
        // A local minimum need not be polished to the last digit before the next restart.
        .fitnessTolerance(1e-8)
        .restarts(9)
        .maxEvaluations(5_000_000);
  }

  @Override
  public double evaluate(double[] x) {
    double energy = 0;
    for (int a = 0; a < x.length; a += 3) {
      for (int b = 0; b < a; b += 3) {
        double dx = x[a] - x[b];
        double dy = x[a + 1] - x[b + 1];
        double dz = x[a + 2] - x[b + 2];
        double squared = dx * dx + dy * dy + dz * dz;
        double inverseSixth = 1 / (squared * squared * squared);
        energy += 4 * inverseSixth * (inverseSixth - 1);
      }
    }
    return energy;
  }
}
