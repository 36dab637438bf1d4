package io.snes.distribution.correlated.lowrank;

import static io.snes.distribution.correlated.lowrank.LowRankSample.TILE;

import io.snes.algebra.Triangular;

/** The weights of each candidate's normals in the sums of a {@link LowRankRule}, as floats. */
final class Weights {
  /** A smaller weight counts for nothing beside the others, and makes slow subnormal floats. */
  private static final double NEGLIGIBLE = 1e-20;

  /** The largest magnitude of a utility. Dividing by it keeps any user's within floats. */
  final double unit;

  /** By candidate: its utility, in that unit. */
  final float[] inStep;

  /** The sum of {@link #inStep}. */
  final double total;

  /** By tile, by sum and by candidate in the tile. The sums are each pull, and then the step. */
  final float[][][] byTile;

  /** What must be added of each direction to make the white step a correlated one. */
  final float[][] stepAdditions;

  /** Takes each candidate's utility, and the projections of its normals on the directions. */
  Weights(double[] utilities, double[][] projections, Directions directions) {
    int size = utilities.length;
    int count = directions.count();
    double largest = Double.MIN_NORMAL;
    for (double utility : utilities) {
      largest = Math.max(largest, Math.abs(utility));
    }
    unit = largest;
    inStep = new float[size];
    double sum = 0;
    for (int k = 0; k < size; k++) {
      double weight = utilities[k] / unit;
      inStep[k] = Math.abs(weight) < NEGLIGIBLE ? 0 : (float) weight;
      sum += inStep[k];
    }
    total = sum;

    double[] centred = centre(inStep, total / size);
    double[] stepProjections = new double[count];
    byTile = new float[(size - 1) / TILE + 1][count + 1][TILE];
    for (int k = 0; k < size; k++) {
      float[][] tile = byTile[k / TILE];
      tile[count][k % TILE] = inStep[k];
      for (int j = 0; j < count; j++) {
        tile[j][k % TILE] = (float) (centred[k] * projections[k][j]);
        stepProjections[j] += inStep[k] * projections[k][j];
      }
    }
    stepAdditions = directions.additions(stepProjections);
  }

  /** Returns weights whose positive ones sum to 1, and whose negative ones sum to -1. */
  private static double[] centre(float[] weights, double mean) {
    double[] centred = new double[weights.length];
    double positive = Double.MIN_NORMAL;
    for (int k = 0; k < centred.length; k++) {
      centred[k] = weights[k] - mean;
      positive += Math.abs(centred[k]) / 2;
    }
    Triangular.scale(centred, 0, centred.length, 1 / positive);
    return centred;
  }
}
