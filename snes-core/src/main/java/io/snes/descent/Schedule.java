package io.snes.descent;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import java.io.IOException;

/**
 * Says when sampling pauses for an {@link Attempt} at a descent, and how much evidence that needs.
 * Where descents do not help, they get only a small share of the evaluations. It counts from the
 * last restart, and does not know the budget, since a search can be resumed with a larger one.
 */
public final class Schedule {
  private static final Section SECTION = new Section("descents", 1);

  /**
   * Evaluations per variable before the first gradient, so that a tiny budget is not spent on one.
   */
  private static final int FIRST_WAIT = 2;

  // After a failed test, sampling gets a multiple of the test's evaluations, or a share of all its
  // own so far if that is more.
  private static final int WAIT_AFTER_TEST = 10;
  private static final double GROWTH = 0.3;

  /** After a descent, sampling gets this many times the descent's evaluations. */
  private static final int WAIT_AFTER_DESCENT = 4;

  /** A descent that begins at the optimum ends after about this many gradients. */
  private static final int GRADIENTS_TO_END = 8;

  /** How the last attempt ended. */
  enum Outcome {
    /** There has been none. */
    NONE,
    /** The test failed, or the first differences did, so there was no descent. */
    NOT_SMOOTH,
    /** The descent ended on a kink, or in what may be one of many optima. */
    UNCONFIRMED,
    /** The descent ended in a smooth bowl. */
    CONFIRMED
  }

  private long sampled;
  private long due;
  private double explored = Double.POSITIVE_INFINITY;
  private Outcome last = Outcome.NONE;

  /** Counts evaluations of ordinary samples. */
  public void countSamples(int evaluations) {
    sampled += evaluations;
  }

  /** Says whether to pause, in a search of d variables with populations of this size. */
  public boolean isDue(int d, int size) {
    return sampled > 0 && sampled >= due && sampled + size >= (long) FIRST_WAIT * d;
  }

  /**
   * Takes note that a descent or a restart has left a best point of this cost behind. A later
   * descent begins at the best point only if that has become better.
   */
  public void markExplored(double cost) {
    explored = cost;
  }

  public boolean isUnexplored(double cost) {
    return !(cost >= explored);
  }

  /** Returns what the next attempt's test must show. One lucky line does not undo a failure. */
  SmoothnessTest.Standard standard() {
    return switch (last) {
      case NONE, CONFIRMED -> SmoothnessTest.Standard.CONVEX_ONCE;
      case NOT_SMOOTH -> SmoothnessTest.Standard.CONVEX_TWICE;
      case UNCONFIRMED -> SmoothnessTest.Standard.NEARLY_QUADRATIC;
    };
  }

  /** Takes note of an attempt that is over. */
  void record(Outcome outcome, long evaluations, long evaluationsPerGradient) {
    long toEnd = GRADIENTS_TO_END * evaluationsPerGradient;
    long wait =
        switch (outcome) {
          case NONE, NOT_SMOOTH ->
              Math.max(WAIT_AFTER_TEST * evaluations, (long) (GROWTH * sampled));
          case UNCONFIRMED -> WAIT_AFTER_DESCENT * evaluations;
          case CONFIRMED -> WAIT_AFTER_DESCENT * Math.min(evaluations, toEnd);
        };
    due = sampled + wait;
    if (outcome != Outcome.NOT_SMOOTH || last == Outcome.NONE) {
      last = outcome;
    }
  }

  public void write(SectionWriter sections) throws IOException {
    sections.write(
        SECTION,
        out -> {
          out.integer(sampled);
          out.integer(due);
          out.real(explored);
          out.choice(last);
        });
  }

  public static Schedule read(Sections sections) throws IOException {
    Schedule schedule = new Schedule();
    sections.fillIfKnown(
        SECTION,
        in -> {
          schedule.sampled = in.count("samples");
          schedule.due = in.count("samples until a descent");
          schedule.explored = in.real();
          schedule.last = in.choice(Outcome.values(), "last outcome");
        });
    return schedule;
  }
}
