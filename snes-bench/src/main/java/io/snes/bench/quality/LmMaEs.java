package io.snes.bench.quality;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealVector;

/**
 * The limited-memory matrix adaptation evolution strategy, with the constants of Loshchilov,
 * Glasmachers and Beyer (IEEE Trans. Evol. Comput. 23, 2019). They need d to be above twice the
 * population.
 */
final class LmMaEs {
  private final int d;
  private final int population;
  private final double[] weights;
  private final double selectionMass;
  private final Random random;

  private final RealVector mean;
  private double sigma;
  private final RealVector sigmaPath;

  /** Each fades four times as slowly as the one before it. */
  private final RealVector[] paths;

  private LmMaEs(double[] start, double sigma, long seed) {
    this.d = start.length;
    this.population = 4 + (int) (3 * StrictMath.log(d));
    int parents = population / 2;
    RealVector logs = new ArrayRealVector(parents);
    for (int rank = 0; rank < parents; rank++) {
      logs.setEntry(rank, StrictMath.log((parents + 0.5) / (rank + 1)));
    }
    RealVector shares = logs.mapDivide(logs.getL1Norm());
    this.weights = shares.toArray();
    this.selectionMass = 1 / shares.dotProduct(shares);
    this.random = new Random(~seed); // A problem draws its optimum from the seed itself.
    this.mean = new ArrayRealVector(start);
    this.sigma = sigma;
    this.sigmaPath = new ArrayRealVector(d);
    this.paths = new RealVector[population];
    Arrays.setAll(paths, j -> new ArrayRealVector(d));
  }

  static Outcome minimise(Tally tally, double[] start, double sigma, long seed) {
    LmMaEs strategy = new LmMaEs(start, sigma, seed);
    for (int generation = 0; !tally.isOver(); generation++) {
      strategy.step(tally, Math.min(generation, strategy.paths.length));
    }
    return tally.outcome();
  }

  private void step(Tally tally, int pathsInUse) {
    RealVector[] normals = new RealVector[population];
    RealVector[] steps = new RealVector[population];
    double[] values = new double[population];
    for (int k = 0; k < population; k++) {
      double[] drawn = new double[d];
      Arrays.setAll(drawn, i -> random.nextGaussian());
      normals[k] = new ArrayRealVector(drawn, false);
      steps[k] = stretch(normals[k], pathsInUse);
      values[k] = tally.evaluate(mean.combine(1, sigma, steps[k]).toArray());
    }
    Integer[] ranked = IntStream.range(0, population).boxed().toArray(Integer[]::new);
    Arrays.sort(ranked, Comparator.comparingDouble(k -> values[k]));
    RealVector selected = new ArrayRealVector(d);
    for (int rank = 0; rank < weights.length; rank++) {
      mean.combineToSelf(1, sigma * weights[rank], steps[ranked[rank]]);
      selected.combineToSelf(1, weights[rank], normals[ranked[rank]]);
    }
    for (int j = 0; j < paths.length; j++) {
      fade(paths[j], population / (StrictMath.pow(4, j) * d), selected);
    }
    double rate = 2.0 * population / d;
    fade(sigmaPath, rate, selected);
    sigma *= StrictMath.exp(rate / 2 * (sigmaPath.dotProduct(sigmaPath) / d - 1));
  }

  private RealVector stretch(RealVector normal, int pathsInUse) {
    RealVector step = normal.copy();
    double rate = 1.0 / d;
    for (int j = 0; j < pathsInUse; j++, rate /= 1.5) {
      step.combineToSelf(1 - rate, rate * paths[j].dotProduct(step), paths[j]);
    }
    return step;
  }

  private void fade(RealVector path, double rate, RealVector selected) {
    path.combineToSelf(1 - rate, Math.sqrt(selectionMass * rate * (2 - rate)), selected);
  }
}
