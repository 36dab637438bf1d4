package io.snes.bench.problems;

import java.util.Arrays;
import java.util.Random;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealVector;

/** Spheres with a few random directions of another curvature, searched from x = 1. */
public final class Creases {
  private Creases() {}

  /** Returns a sphere with directions of a millionth of its curvature. */
  public static Problem valleys(int d, int count, long seed) {
    return creased(d, count, 1e-6, seed);
  }

  /** Returns a sphere with directions of a million times its curvature. */
  public static Problem walls(int d, int count, long seed) {
    return creased(d, count, 1e6, seed);
  }

  private static Problem creased(int d, int count, double curvature, long seed) {
    Random random = new Random(seed);
    RealVector[] directions = new RealVector[count];
    for (int j = 0; j < count; j++) {
      double[] gaussian = new double[d];
      Arrays.setAll(gaussian, i -> random.nextGaussian());
      RealVector direction = new ArrayRealVector(gaussian);
      for (int earlier = 0; earlier < j; earlier++) {
        direction = direction.subtract(direction.projection(directions[earlier]));
      }
      directions[j] = direction.unitVector();
    }
    return Problem.from(
        1,
        d,
        x -> {
          RealVector point = new ArrayRealVector(x, false);
          double sum = Functions.sphere(x);
          for (RealVector direction : directions) {
            double along = direction.dotProduct(point);
            sum += (curvature - 1) * along * along;
          }
          return sum;
        });
  }
}
