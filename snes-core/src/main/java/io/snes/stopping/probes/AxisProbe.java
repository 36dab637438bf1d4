package io.snes.stopping.probes;

import io.snes.stopping.Lengths;
import io.snes.stopping.probes.ProbeResult.Plain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a way down along each axis, by steps of growing length to both sides. If there are
 * fewer groups than coordinates, those of a group move together.
 */
final class AxisProbe implements Probe {
  /** Each step is this many times the one before. */
  private static final double STRIDE = 8;

  /**
   * Where nothing changes, steps go on up to this many initial sigmas, or this ratio on a log
   * scale.
   */
  private static final double REACH = 0x1p30;

  /**
   * A gain within this many shortest steps does not count as a way down. No search ends exactly on
   * its optimum, so there is always a little to gain so near.
   */
  private static final double NEARBY = 4;

  private final Lengths lengths;
  private final Anchor anchor;
  private final Axis[] axes;
  private final List<Steps.Step> round = new ArrayList<>();

  /** The search along one group. Lengths are multiples of the shortest step. */
  private final class Axis {
    private final double reach;
    private double length = 1;
    private double gain;
    private double distance;
    private int lossesInARow;
    private boolean forthRose;
    private boolean backRose;
    private boolean done;

    Axis(double reach) {
      this.reach = reach;
    }

    void observe(double forth, double back) {
      double lower = Math.min(rise(forth), rise(back));
      boolean better = -lower > Math.max(anchor.margin(), gain);
      if (better) {
        gain = -lower;
        distance = length;
      }
      lossesInARow = lower > anchor.margin() ? lossesInARow + 1 : 0;
      forthRose |= anchor.beats(forth);
      backRose |= anchor.beats(back);
      length *= STRIDE;
      done = (gain > 0 ? !better : lossesInARow == 2) || !(length <= reach);
    }

    private double rise(double cost) {
      return Double.isNaN(cost) ? Double.POSITIVE_INFINITY : cost - anchor.cost();
    }
  }

  AxisProbe(Lengths lengths, Anchor anchor, int groups) {
    this.lengths = lengths;
    this.anchor = anchor;
    this.axes = new Axis[groups];
    Arrays.setAll(axes, group -> new Axis(reachOf(group, groups)));
  }

  /** Returns the longest step that all coordinates of a group allow. */
  private double reachOf(int group, int groups) {
    double least = Double.MAX_VALUE / STRIDE;
    for (int i = group; i < lengths.dimension(); i += groups) {
      double reach =
          lengths.isLogScale(i)
              ? StrictMath.log(REACH)
              : Math.max(REACH * lengths.initialSigma(i), STRIDE * lengths.extent(i));
      least = Math.min(least, reach / shortest(i));
    }
    return least;
  }

  private double shortest(int i) {
    return lengths.shortestStep(i, anchor.point());
  }

  @Override
  public Steps steps() {
    round.clear();
    for (int group = 0; group < axes.length; group++) {
      if (!axes[group].done) {
        round.add(new Steps.Step(group, axes[group].length));
        round.add(new Steps.Step(group, -axes[group].length));
      }
    }
    return new Steps(anchor.point(), i -> Steps.sign(i) * shortest(i), axes.length, round);
  }

  @Override
  public @Nullable ProbeResult observe(double[] costs) {
    for (int k = 0; k < costs.length; k += 2) {
      axes[round.get(k).group()].observe(costs[k], costs[k + 1]);
    }
    if (!Arrays.stream(axes).allMatch(axis -> axis.done)) {
      return null;
    }
    boolean leadsDown =
        IntStream.range(0, lengths.dimension())
            .anyMatch(i -> axisOf(i).distance > (lengths.isInteger(i) ? 0 : NEARBY));
    return leadsDown ? new ProbeResult.WayDown(this::stepDown) : Plain.PASSED;
  }

  private Axis axisOf(int i) {
    return axes[i % axes.length];
  }

  private double stepDown(int i) {
    return axisOf(i).distance * shortest(i);
  }

  /** Says whether no step in a coordinate made things worse. */
  boolean isLevel(int i) {
    return !axisOf(i).forthRose && !axisOf(i).backRose;
  }

  /** Says whether costs rise to one side of a coordinate, and stay level to the other. */
  boolean isLevelToOneSide(int i) {
    return axisOf(i).forthRose != axisOf(i).backRose;
  }

  /**
   * Returns sigmas that suit the way down after a change of objective. They keep the proportions
   * that were learned, unless a coordinate needs far more.
   */
  double[] sigmaAfterChange() {
    double[] distances =
        Arrays.stream(axes)
            .mapToDouble(axis -> axis.distance)
            .filter(d -> d > 0)
            .sorted()
            .toArray();
    double typical = distances.length == 0 ? 0 : distances[distances.length / 2];
    double[] sigma = lengths.distribution().sigmas();
    for (int i = 0; i < sigma.length; i++) {
      double own = stepDown(i);
      double inProportion = Math.min(typical * shortest(i), Math.max(own, lengths.extent(i)));
      double widened = Math.max(sigma[i], inProportion);
      sigma[i] = own > STRIDE * widened ? own : widened;
    }
    return sigma;
  }
}
