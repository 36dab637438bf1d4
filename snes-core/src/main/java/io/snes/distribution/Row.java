package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * A candidate that is kept on its own. Nobody writes to its array.
 *
 * @param point what the objective gets, less the fixed variables
 * @param number says which normals of the {@link SingleDraws} it was drawn from; negative for a
 *     point that was chosen, such as a model's proposal
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
public record Row(double[] point, long number) {
  /** Returns the row of a point that was chosen, and not drawn. */
  public static Row ofPoint(double[] point) {
    return new Row(point, -1);
  }

  public boolean isDrawn() {
    return number >= 0;
  }

  public void write(Output out) throws IOException {
    out.reals(point);
    out.integer(number);
  }

  public static Row read(Input in, int d) throws IOException {
    return new Row(in.finiteReals("point", d), in.integer());
  }
}
