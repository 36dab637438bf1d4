package io.snes.distribution.correlated.lowrank;

import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.algebra.Triangular;
import io.snes.distribution.Parallel;
import io.snes.distribution.Rows;
import io.snes.kernel.Algebra;
import io.snes.kernel.Elementary;
import java.util.Arrays;

/**
 * Applies what a {@link LowRankRule} has gathered: it replaces the directions by the most telling
 * in the span of themselves, their pulls and the path, and changes each coordinate's scale.
 */
final class DirectionUpdate {
  /** A row is left out if less than this share of its square is new. Floats resolve no less. */
  static final double INDEPENDENT = 1e-5;

  private final LowRankState state;
  private final Directions directions;
  private final Algebra algebra;

  DirectionUpdate(LowRankState state, Algebra algebra) {
    this.state = state;
    this.directions = state.directions;
    this.algebra = algebra;
  }

  /** Takes the rates for all generations together, and the size of the job for the threads. */
  void apply(Subspace.Rates rates, Parallel threads, long samples) {
    int blocks = directions.blocks();
    double[][][] shares = new double[blocks][][];
    threads.forEach(blocks, samples, block -> shares[block] = gram(span(block)));
    Subspace subspace = new Subspace(algebra, Rows.sum(shares), directions);
    Subspace.Axes axes = subspace.update(rates, state.shapePath.variance());
    threads.forEach(blocks, samples, block -> shares[block] = gram(turn(block, axes)));

    double[][] root = Rows.sum(shares);
    Triangular.factor(algebra, root, root.length, root.length, 1e-9);
    directions.use(atUnitLength(axes.variances(), root));
    float[][] orthonormalising = invertTransposed(root);
    threads.forEach(blocks, samples, block -> finish(block, orthonormalising));
    state.clearGathered();
  }

  /** Returns a block of the rows that the new directions are made of. */
  private float[][] span(int block) {
    int count = directions.count();
    float[][] span = Arrays.copyOf(directions.rows[block], 2 * count + 1);
    System.arraycopy(state.pulls[block], 0, span, count, count);
    span[2 * count] = directions.blockOf(state.shapePath.values(), block);
    return span;
  }

  /** Returns the products of rows with each other. Only the upper triangle is sure to be there. */
  private double[][] gram(float[][] rows) {
    double[][] gram = Algebra.matrix(rows.length, rows.length);
    for (int first = 0; first < rows.length; first += 2) {
      int end = Math.min(first + 2, rows.length);
      double[][] columns = new double[end - first][end];
      algebra.projectEach(rows, end, Arrays.copyOfRange(rows, first, end), rows[0].length, columns);
      for (int j = first; j < end; j++) {
        for (int i = 0; i <= j; i++) {
          gram[i][j] = columns[j - first][i];
        }
      }
    }
    return gram;
  }

  /** Replaces a block of the directions by combinations of some rows, and returns the new rows. */
  private float[][] replace(int block, float[][] rows, int count, float[][] weights) {
    float[][] combined = new float[weights.length][directions.length(block)];
    algebra.combineEach(rows, count, weights, directions.length(block), combined);
    System.arraycopy(combined, 0, directions.rows[block], 0, combined.length);
    return combined;
  }

  /**
   * Changes a block's directions and scales, and turns the first against the second. A valley then
   * keeps its course and a wall its normal, so the scales can be learned at their full rate.
   */
  private float[][] turn(int block, Subspace.Axes axes) {
    float[][] span = span(block);
    float[][] rows = replace(block, span, span.length, axes.recipes());
    double[] variances = axes.variances();
    // A direction that lies along a coordinate would undo any change of its scale.
    float[] taken = new float[directions.length(block)];
    for (int j = 0; j < rows.length; j++) {
      float strength = (float) (1 - Math.min(variances[j], 1 / variances[j]));
      FloatRows.addSquares(strength, rows[j], taken, taken.length);
    }
    float[] growth = new float[taken.length];
    float[] shrinkage = new float[taken.length];
    for (int i = 0; i < directions.width(block); i++) {
      double change = state.scaleChanges[block * BLOCK + i] * (1 - taken[i]) * (1 - taken[i]);
      growth[i] = (float) Elementary.exp(clamp(change, -1, 1));
      shrinkage[i] = 1 / growth[i];
      state.moments.sigma()[block * BLOCK + i] *= growth[i];
    }
    for (int j = 0; j < rows.length; j++) {
      FloatRows.multiply(rows[j], variances[j] > 1 ? shrinkage : growth);
    }
    return rows;
  }

  /** Moves the length that each turned direction has, beside those before it, into its variance. */
  private static double[] atUnitLength(double[] variances, double[][] root) {
    double[] moved = new double[variances.length];
    for (int j = 0; j < moved.length; j++) {
      double square = root[j][j] * root[j][j];
      double old = variances[j];
      moved[j] = old > 1 ? 1 + (old - 1) * square : 1 / (1 + (1 / old - 1) * square);
    }
    return moved;
  }

  private float[][] invertTransposed(double[][] root) {
    double[][] inverse = Algebra.matrix(root.length, root.length);
    for (int j = 0; j < root.length; j++) {
      inverse[j][j] = 1;
    }
    Triangular.solveTransposed(algebra, root, root.length, inverse);
    return Arrays.stream(inverse).map(FloatRows::narrow).toArray(float[][]::new);
  }

  private void finish(int block, float[][] orthonormalising) {
    replace(block, directions.rows[block], directions.count(), orthonormalising);
    double[] factors = directions.rescale(block);
    for (int i = 0; i < factors.length; i++) {
      state.moments.sigma()[block * BLOCK + i] *= factors[i];
    }
  }
}
