package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.DescentProbes.OnLine;
import io.snes.space.Axes;
import java.io.IOException;
import java.util.Arrays;

/**
 * Looks for the lowest point along a direction, many lengths at a time. They are spaced evenly in
 * their logarithm around 1, and move on to shorter or longer ones if the best lies beyond them.
 */
final class LineSearch {
  /** The ratio of the longest length of one round to the shortest, if there are enough of them. */
  private static final double SPAN = 300;

  /** The greatest ratio of neighbouring lengths. */
  private static final double MAX_RATIO = 2.5;

  /** It gives up below this length, and goes no further once it is beyond the inverse. */
  private static final double SHORTEST = 1e-4;

  private final double[] origin;
  private final double[] direction;

  /** The middle one of the next lengths. */
  private double middle = 1;

  /** Zero until a point beats the cost that was given. */
  private double bestLength;

  private double bestCost;
  private boolean finished;

  LineSearch(double[] origin, double[] direction, double costToBeat) {
    this.origin = origin;
    this.direction = direction;
    this.bestCost = costToBeat;
  }

  /** Returns the next points. The first of all is the whole step. */
  OnLine ask(int count) {
    double[] lengths = new double[count];
    double ratio = ratio(count);
    Arrays.setAll(lengths, k -> middle * StrictMath.pow(ratio, k % 2 == 0 ? k / 2 : -(k + 1) / 2));
    return new OnLine(origin, direction, lengths);
  }

  private static double ratio(int count) {
    return Math.min(MAX_RATIO, StrictMath.pow(SPAN, 1.0 / count));
  }

  /** Takes the costs of the points that were asked for. */
  void tell(double[] costs) {
    int count = costs.length;
    double[] lengths = ask(count).lengths();
    double longest = Arrays.stream(lengths).max().orElseThrow();
    for (int k = 0; k < count; k++) {
      if (costs[k] < bestCost && Double.isFinite(costs[k])) {
        bestCost = costs[k];
        bestLength = lengths[k];
      }
    }
    double span = StrictMath.pow(ratio(count), count);
    if (bestLength == 0) {
      middle /= span;
      finished = middle < SHORTEST;
    } else if (bestLength == longest && middle >= 1) {
      middle *= span;
      finished = middle > 1 / SHORTEST;
    } else {
      finished = true;
    }
  }

  boolean isFinished() {
    return finished;
  }

  boolean hasGained() {
    return bestLength > 0;
  }

  double bestLength() {
    return bestLength;
  }

  double bestCost() {
    return bestCost;
  }

  double[] pointAt(double length, Axes axes) {
    double[] point = new double[origin.length];
    Arrays.setAll(point, i -> axes.move(i, origin[i], length * direction[i]));
    return point;
  }

  void write(Output out) throws IOException {
    out.reals(origin);
    out.reals(direction);
    out.real(bestCost);
    out.real(bestLength);
    out.real(middle);
  }

  static LineSearch read(Input in, int d) throws IOException {
    LineSearch line =
        new LineSearch(in.finiteReals("origin", d), in.finiteReals("direction", d), in.real());
    line.bestLength = in.real();
    line.middle = in.real();
    return line;
  }
}
