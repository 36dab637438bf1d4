package io.snes.distribution.correlated;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Rows;
import io.snes.kernel.Algebra;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * A covariance that is the identity but along a few orthonormal directions, scaled to unit variance
 * in each coordinate. It is stored block by block.
 */
final class Directions {
  /** Steps are rounded to floats, which would blur any direction that is thinner or wider. */
  static final double MAX_VARIANCE = 1e14;

  final int dimension;

  /** By block and direction. */
  final double[][][] rows;

  /** Along each direction. */
  final double[] variances;

  /** By block: the factors that bring each coordinate's variance back to 1. */
  private final double[][] units;

  /** How many directions are in use. */
  private int count;

  Directions(int dimension, int capacity) {
    this.dimension = dimension;
    this.rows = new double[NormalStream.blocks(dimension)][][];
    this.variances = new double[capacity];
    this.units = new double[rows.length][];
    for (int block = 0; block < rows.length; block++) {
      rows[block] = Algebra.matrix(capacity, width(block));
      units[block] = new double[length(block)];
      Arrays.fill(units[block], 1);
    }
  }

  int count() {
    return count;
  }

  /** Sets how many of the rows are in use, once they are written. */
  void use(int directions) {
    count = directions;
  }

  /** Returns the variance along the narrowest direction, or 1 if none is narrow. */
  double leastVariance() {
    return Arrays.stream(variances, 0, count).reduce(1, Math::min);
  }

  int width(int block) {
    return Math.min(BLOCK, dimension - block * BLOCK);
  }

  /** Returns the padded width. */
  int length(int block) {
    return Algebra.padded(width(block));
  }

  /** Returns what {@link #shape} must add of each direction, given a row's projections on them. */
  double[] additions(double[] projections) {
    double[] additions = new double[count];
    Arrays.setAll(additions, j -> projections[j] * (Math.sqrt(variances[j]) - 1));
    return additions;
  }

  /**
   * Turns a block of each row of white noise into a correlated step, times its factor, in place.
   */
  void shape(Algebra algebra, int block, double[][] additions, double[] factors, double[][] steps) {
    double[] unit = units[block];
    algebra.combineEach(rows[block], 0, count, additions, unit.length, steps);
    for (int s = 0; s < additions.length; s++) {
      scale(steps[s], factors[s], unit);
    }
  }

  private static void scale(double[] step, double factor, double[] unit) {
    for (int i = 0; i < unit.length; i++) {
      step[i] *= factor * unit[i];
    }
  }

  /**
   * Renews a block's units after the directions changed, and returns the factor that each sigma
   * must take over.
   */
  double[] rescale(int block) {
    double[] unit = units[block];
    double[] variance = new double[unit.length];
    for (int j = 0; j < count; j++) {
      double[] row = rows[block][j];
      double excess = variances[j] - 1;
      for (int i = 0; i < unit.length; i++) {
        variance[i] += excess * row[i] * row[i];
      }
    }
    double[] factors = new double[width(block)];
    for (int i = 0; i < factors.length; i++) {
      double deviation = Math.sqrt(Math.max(1 + variance[i], 1 / MAX_VARIANCE));
      factors[i] = deviation * unit[i];
      unit[i] = 1 / deviation;
    }
    return factors;
  }

  void write(Output out) throws IOException {
    out.integer(count);
    out.reals(variances);
    Rows.write(out, units);
    for (double[][] block : rows) {
      Rows.write(out, Arrays.copyOf(block, count));
    }
  }

  void read(Input in) throws IOException {
    count = (int) in.upTo(variances.length, "directions in use");
    Rows.read(in, "variances", variances);
    Rows.read(in, "units", units);
    for (double[][] block : rows) {
      Rows.read(in, "direction", Arrays.copyOf(block, count));
    }
  }
}
