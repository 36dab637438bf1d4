package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.Arrays;

/**
 * The unit of each constraint's violations: its range in the first generation where it varied. With
 * these, violations in metres and in pascals can be added up. They decide which infeasible point is
 * the result, so a scale never changes once it is set.
 */
final class ConstraintScales {
  /** By constraint; 0 until it has varied. */
  private double[] scales = {};

  /** Sets the scale of each constraint that has none yet. */
  void learn(Evaluation[] candidates) {
    int count = 0;
    for (Evaluation candidate : candidates) {
      count = Math.max(count, candidate.count());
    }
    if (scales.length < count) {
      scales = Arrays.copyOf(scales, count);
    }
    for (int j = 0; j < count; j++) {
      if (scales[j] == 0) {
        scales[j] = range(candidates, j);
      }
    }
  }

  private static double range(Evaluation[] candidates, int j) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (Evaluation candidate : candidates) {
      if (j < candidate.count() && Lagrangian.canMeasure(candidate.excess(j))) {
        least = Math.min(least, candidate.excess(j));
        greatest = Math.max(greatest, candidate.excess(j));
      }
    }
    return Math.max(0, greatest - least);
  }

  /** Returns the scales, to be read only. */
  double[] values() {
    return scales;
  }

  void write(Output out) throws IOException {
    out.reals(scales);
  }

  static ConstraintScales read(Input in) throws IOException {
    ConstraintScales read = new ConstraintScales();
    read.scales = in.reals("the scales of the constraints");
    return read;
  }
}
