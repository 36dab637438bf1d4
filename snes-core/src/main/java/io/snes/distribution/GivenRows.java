package io.snes.distribution;

import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A population of single draws, from any generation. A rule learns from the normals that each was
 * drawn with, as if it had come from the present distribution.
 *
 * <p>Measuring a late point anew from the present mean would seem more exact. But old points rank
 * badly, so they would push the mean on past the optimum: on the sphere, with 32 calls at once,
 * that takes five times as many evaluations.
 */
public final class GivenRows {
  private final List<Row> rows;
  private final SingleDraws draws;
  private final UnaryOperator<double[]> toSample;

  GivenRows(List<Row> rows, SingleDraws draws, UnaryOperator<double[]> toSample) {
    this.rows = rows;
    this.draws = draws;
    this.toSample = toSample;
  }

  public List<Row> rows() {
    return rows;
  }

  public Kernel kernel() {
    return draws.kernel();
  }

  /**
   * Writes a block of row k's normals, rounded up to whole groups, to the start of an array. They
   * are zero for a row that was not drawn.
   */
  public void normals(int k, int from, int width, float[] into) {
    if (rows.get(k).isDrawn()) {
      draws.normals(rows.get(k).number(), from, width, into);
    } else {
      Arrays.fill(into, 0, NormalStream.wholeGroups(width), 0);
    }
  }

  /** Returns a sample that gives row k's point, for a model of the objective. */
  public double[] sample(int k) {
    return toSample.apply(rows.get(k).point());
  }
}
