package io.snes.stopping.probes;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * The point that a check is about.
 *
 * @param margin the least change of its cost that counts
 */
@SuppressWarnings("ArrayRecordComponent") // Anchors are never compared.
public record Anchor(double[] point, double cost, double margin) {
  public boolean isBeatenBy(double other) {
    return other < cost - margin;
  }

  /** Says whether the anchor is better than a cost. It beats NaN. */
  public boolean beats(double other) {
    return !(other <= cost + margin);
  }

  public void write(Output out) throws IOException {
    out.reals(point);
    out.real(cost);
    out.real(margin);
  }

  public static Anchor read(Input in, int d) throws IOException {
    return new Anchor(in.finiteReals("anchor", d), in.real(), in.real());
  }
}
