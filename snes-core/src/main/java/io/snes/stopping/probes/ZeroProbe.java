package io.snes.stopping.probes;

import io.snes.stopping.Lengths;
import io.snes.stopping.probes.ProbeResult.Plain;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether coordinates that are heading for zero belong at exactly zero. Doubles are so dense
 * there that following them would take twenty times the search. But the optimum may as well be at
 * 1e-30, so ever shorter steps are tried from zero, down to where they change nothing.
 */
final class ZeroProbe implements Probe {
  /** If the optimum is between two steps, the shorter still gains far more than rounding. */
  private static final double STRIDE = 1e-10;

  private final Lengths lengths;
  private final int pairs;
  private final double[] zeroed;
  private Anchor anchor;

  /** The length of the next step, in sigmas; 1 until zero itself has been tried. */
  private double length = 1;

  ZeroProbe(Lengths lengths, Anchor anchor, int size) {
    this.lengths = lengths;
    this.anchor = anchor;
    this.pairs = size / 2;
    this.zeroed = anchor.point().clone();
    lengths.where(lengths::isNearZero).forEach(i -> zeroed[i] = 0);
  }

  @Override
  public Steps steps() {
    double[] both = new double[2 * pairs];
    for (int k = length == 1 ? 2 : 0; k < both.length; k++) {
      both[k] = length * StrictMath.pow(STRIDE, k >> 1) * (k % 2 == 0 ? 1 : -1);
    }
    return Steps.along(
        zeroed,
        i -> lengths.isNearZero(i) ? Steps.sign(i) * lengths.distribution().sigma(i) : 0,
        both);
  }

  @Override
  public @Nullable ProbeResult observe(double[] costs) {
    for (int k = 0; k < costs.length; k += 2, length *= STRIDE) {
      if (length == 1) {
        if (anchor.beats(costs[k])) {
          return Plain.NOT_ZERO;
        }
        double share = costs[k] == 0 ? 0 : Math.min(1, Math.abs(costs[k] / anchor.cost()));
        anchor = new Anchor(zeroed, costs[k], share * anchor.margin());
      } else if (anchor.isBeatenBy(costs[k]) || anchor.isBeatenBy(costs[k + 1])) {
        return Plain.NOT_ZERO;
      } else if (length == 0 || (costs[k] == anchor.cost() && costs[k + 1] == anchor.cost())) {
        return Plain.PASSED;
      }
    }
    return null;
  }

  /** Returns the anchor with its zeros, once this probe is passed. */
  Anchor anchor() {
    return anchor;
  }
}
