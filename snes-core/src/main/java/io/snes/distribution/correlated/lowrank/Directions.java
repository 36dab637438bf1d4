package io.snes.distribution.correlated.lowrank;

import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Rows;
import io.snes.kernel.Algebra;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * A covariance that is the identity but along a few orthonormal directions V, scaled to unit
 * variance in each coordinate. White noise z becomes the step {@code unit * (z + V a)}, where a is
 * {@code (sqrt(variance) - 1) V'z}. It is stored block by block.
 */
final class Directions {
  /** Steps are floats, which would blur any direction that is thinner or wider. */
  static final double MAX_VARIANCE = 1e12;

  /** A direction with less than this log variance, up or down, saves few evaluations. */
  private static final double WEAK = 2.5;

  final int dimension;

  /** By block and direction. */
  final float[][][] rows;

  /** Along each direction. */
  final double[] variances;

  /** By block: the factors that bring each coordinate's variance back to 1. */
  private final float[][] units;

  /** How many directions are in use. */
  private int count;

  Directions(int dimension, int capacity) {
    this.dimension = dimension;
    this.rows = new float[NormalStream.blocks(dimension)][][];
    this.variances = new double[capacity];
    this.units = new float[rows.length][];
    for (int block = 0; block < rows.length; block++) {
      rows[block] = new float[capacity][length(block)];
      units[block] = new float[length(block)];
      Arrays.fill(units[block], 1);
    }
  }

  int count() {
    return count;
  }

  /** Takes the variances of new directions, whose rows are written apart. */
  void use(double[] newVariances) {
    count = newVariances.length;
    System.arraycopy(newVariances, 0, variances, 0, count);
  }

  /** Returns the variance along the narrowest direction, or 1 if none is narrow. */
  double leastVariance() {
    return Arrays.stream(variances, 0, count).reduce(1, Math::min);
  }

  boolean areAllWeak() {
    return Arrays.stream(variances, 0, count).allMatch(v -> Math.abs(StrictMath.log(v)) < WEAK);
  }

  int blocks() {
    return rows.length;
  }

  int width(int block) {
    return Math.min(BLOCK, dimension - block * BLOCK);
  }

  /** Returns the padded width. */
  int length(int block) {
    return NormalStream.wholeGroups(width(block));
  }

  /** Returns what {@link #shape} must add of each direction, given rows' projections on them. */
  float[][] additions(double[]... projections) {
    float[][] additions = new float[projections.length][count];
    for (int j = 0; j < count; j++) {
      double stretch = Math.sqrt(variances[j]) - 1;
      for (int k = 0; k < projections.length; k++) {
        additions[k][j] = (float) (projections[k][j] * stretch);
      }
    }
    return additions;
  }

  /** Turns a block of white rows into correlated steps of at most this size, in place. */
  void shape(Algebra algebra, int block, float[][] additions, float[][] steps, float limit) {
    algebra.combineEach(rows[block], count, additions, length(block), steps);
    for (int k = 0; k < additions.length; k++) {
      scale(steps[k], units[block], limit);
    }
  }

  /** Turns a whole padded row of white noise into a correlated step, in place. */
  void shape(Algebra algebra, double[] row) {
    float[][][] steps = new float[blocks()][1][];
    double[][][] shares = new double[blocks()][1][count];
    for (int block = 0; block < blocks(); block++) {
      steps[block][0] = blockOf(row, block);
      algebra.projectEach(rows[block], count, steps[block], length(block), shares[block]);
    }
    float[][] additions = additions(Rows.sum(shares));
    for (int block = 0; block < blocks(); block++) {
      shape(algebra, block, additions, steps[block], Float.MAX_VALUE);
      algebra.widen(steps[block][0], padded(width(block)), row, block * BLOCK);
    }
  }

  /** Returns a block of a whole row, as padded floats. */
  float[] blockOf(double[] row, int block) {
    return FloatRows.narrow(Arrays.copyOfRange(row, block * BLOCK, block * BLOCK + length(block)));
  }

  private static void scale(float[] step, float[] unit, float limit) {
    for (int i = 0; i < unit.length; i++) {
      step[i] = Math.max(-limit, Math.min(limit, step[i] * unit[i]));
    }
  }

  /**
   * Renews a block's units after the directions changed, and returns the factor that each sigma
   * must take over.
   */
  double[] rescale(int block) {
    float[] unit = units[block];
    float[] excess = new float[unit.length];
    for (int j = 0; j < count; j++) {
      FloatRows.addSquares((float) (variances[j] - 1), rows[block][j], excess, unit.length);
    }
    double[] factors = new double[width(block)];
    for (int i = 0; i < factors.length; i++) {
      double before = unit[i];
      // The floor is what the floats of a direction along a coordinate can resolve.
      unit[i] = (float) (1 / Math.sqrt(Math.max(1.0 + excess[i], 1e-6)));
      factors[i] = before / unit[i];
    }
    return factors;
  }

  void write(Output out) throws IOException {
    out.integer(count);
    out.reals(variances);
    for (int block = 0; block < blocks(); block++) {
      FloatRows.write(out, width(block), 1, units[block]);
    }
    for (int block = 0; block < blocks(); block++) {
      FloatRows.write(out, width(block), count, rows[block]);
    }
  }

  void read(Input in) throws IOException {
    count = (int) in.upTo(variances.length, "directions in use");
    Rows.read(in, "variances", variances);
    for (int block = 0; block < blocks(); block++) {
      FloatRows.read(in, "units", width(block), 1, units[block]);
    }
    for (int block = 0; block < blocks(); block++) {
      FloatRows.read(in, "direction", width(block), count, rows[block]);
    }
  }
}
