package io.snes.stopping.probes;

import io.snes.ranking.Evaluation;
import io.snes.stopping.Lengths;
import io.snes.stopping.probes.ProbeResult.Plain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Looks back along the way that some variables have come, for a better place. A fit of a + b exp(-c
 * x) needs it once c is so large that the term vanishes, and a ratio of polynomials once all its
 * coefficients have grown together: further out, nothing changes any more.
 *
 * <p>If there is no better place, and costs level off only far from the start, the variables have
 * run off towards an optimum at infinity, as with 1 / (1 + |x|).
 */
final class LookBackProbe implements Probe {
  /** Each point is this many times as far from the start as the next. */
  private static final double STRIDE = 3;

  private final Lengths lengths;
  private final Anchor anchor;
  private final int[] variables;

  /** The points to try, as shares of the way from the start to the anchor. */
  private double[] shares = {};

  /** The variables are in ascending order, and move together. */
  LookBackProbe(Lengths lengths, Anchor anchor, int... variables) {
    this.lengths = lengths;
    this.anchor = anchor;
    this.variables = variables;
  }

  private double way(int i) {
    return lengths.way(i, anchor.point());
  }

  @Override
  public Steps steps() {
    double[] base = anchor.point().clone();
    double[] direction = new double[base.length];
    double sigmas = 0;
    for (int i : variables) {
      base[i] = lengths.start()[i];
      direction[i] = way(i);
      sigmas = Math.max(sigmas, Math.abs(way(i)) / lengths.initialSigma(i));
    }
    // First further out, then back to the start, and as far again on its other side.
    List<Double> list = new ArrayList<>(List.of(2.0, 0.0));
    for (double share = 1 / STRIDE; share * sigmas > 0.5 / STRIDE && share > 0; share /= STRIDE) {
      list.add(share);
      list.add(-share);
    }
    shares = list.stream().mapToDouble(share -> share).toArray();
    return Steps.along(base, i -> direction[i], shares);
  }

  @Override
  public ProbeResult observe(double[] costs) {
    int best = 0;
    double leastLevelShare = 1;
    for (int k = 0; k < costs.length; k++) {
      best = costs[k] < costs[best] || Double.isNaN(costs[best]) ? k : best;
      if (shares[k] >= 0 && isLevel(costs[k])) {
        leastLevelShare = Math.min(leastLevelShare, shares[k]);
      }
    }
    if (anchor.isBeatenBy(costs[best]) && !isLevel(costs[best])) {
      return new ProbeResult.WayDown(
          i -> Arrays.binarySearch(variables, i) >= 0 ? lengths.initialSigma(i) : 0);
    }
    double share = leastLevelShare;
    List<Integer> ranOff =
        Arrays.stream(variables)
            .filter(i -> lengths.isFar(i, share * way(i)))
            .filter(i -> !lengths.distribution().domain().isBounded(i, way(i)))
            .boxed()
            .toList();
    return isLevel(costs[0]) && !ranOff.isEmpty() ? new ProbeResult.RanOff(ranOff) : Plain.PASSED;
  }

  /** Allows for more rounding than the anchor's margin does, as a step changes every digit. */
  private boolean isLevel(double cost) {
    return Evaluation.isSameValue(cost, anchor.cost());
  }
}
