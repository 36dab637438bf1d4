package io.snes.ranking;

import static io.snes.kernel.Elementary.clamp;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * What a search makes of constraints: merits that steer it, which may favour an infeasible
 * candidate, and the order of best points, which never does.
 *
 * <p>A constraint that an evaluation left out was not checked, so it counts as violated: an
 * evaluation that stated fewer than another is always the worse.
 */
public final class ConstrainedRanker {
  /** Larger values are taken as a user's way to say "infinite", and enter no statistics. */
  static final double HUGE = 1e100;

  /** Above the merit of every candidate that the Lagrangian judges. */
  private static final double LAST_PLACES = 1e290;

  /** Carries an outlier's distance from the bulk past every merit within it. */
  private static final double OUTLYING = 1e50;

  private final int dimension;
  private final Lagrangian lagrangian;
  private final OutlierFilter fences = new OutlierFilter();
  private Watchdog watchdog;

  /** By constraint: its range in the first generation where it varied, or 0 until then. */
  private double[] scales = {};

  private double[] merits = {};

  // The candidates that the Lagrangian can judge, side by side.
  private int[] judged = {};
  private double[] judgedValues = {};
  private Evaluation[] judgedRows = {};

  /** Starts with nothing learned, for a search of this many coordinates. */
  public ConstrainedRanker(int dimension) {
    this.dimension = dimension;
    this.lagrangian = new Lagrangian(dimension);
    this.watchdog = new Watchdog(dimension);
  }

  /** Forgets what steers the search. The order of best points stays. */
  public void restart() {
    lagrangian.restart();
    watchdog = new Watchdog(dimension);
  }

  /**
   * Learns from a generation, and returns the values to rank it by, least first. They cannot be
   * compared with another generation's, and the next call overwrites them.
   */
  public double[] merits(double[] costs, Evaluation[] rows) {
    int size = costs.length;
    if (merits.length != size) {
      merits = new double[size];
      judged = new int[size];
      judgedValues = new double[size];
      judgedRows = new Evaluation[size];
    }
    int count = 0;
    for (int k = 0; k < size; k++) {
      count = Math.max(count, rows[k].count());
    }
    learnScales(rows, size, count);
    int n = 0;
    for (int k = 0; k < size; k++) {
      if (rows[k].count() == count && Math.abs(costs[k]) < HUGE && rows[k].worst() < HUGE) {
        judged[n] = k;
        judgedValues[n] = costs[k];
        judgedRows[n++] = rows[k];
      }
    }
    if (n < size) {
      placeByOrder(costs, rows);
    }
    if (n > 1 && fences.surround(judgedValues, n)) {
      n = setOutliersAside(n);
    }
    if (n > 1) {
      if (watchdog.observe(judgedValues, judgedRows, n)) {
        lagrangian.restart();
        putFeasibleFirst(n);
      } else {
        lagrangian.penalise(judgedValues, judgedRows, n);
      }
      for (int at = 0; at < n; at++) {
        merits[judged[at]] = judgedValues[at];
      }
    }
    return merits;
  }

  /** Ranks far outliers first if they are feasible and low, else last. Returns the number left. */
  private int setOutliersAside(int n) {
    int left = 0;
    for (int at = 0; at < n; at++) {
      double excess = fences.excess(judgedValues[at]);
      if (excess == 0) {
        judged[left] = judged[at];
        judgedValues[left] = judgedValues[at];
        judgedRows[left++] = judgedRows[at];
      } else {
        merits[judged[at]] =
            judgedRows[at].isFeasible() ? OUTLYING * excess : infeasible(judgedRows[at]);
      }
    }
    return left;
  }

  /** Gives each infeasible candidate a merit above all costs, in the order of its violation. */
  private void putFeasibleFirst(int n) {
    for (int at = 0; at < n; at++) {
      if (!judgedRows[at].isFeasible()) {
        judgedValues[at] = infeasible(judgedRows[at]);
      }
    }
  }

  private double infeasible(Evaluation row) {
    return clamp(HUGE * HUGE * row.violation(scales), HUGE, LAST_PLACES / 2);
  }

  private void learnScales(Evaluation[] rows, int size, int count) {
    if (scales.length < count) {
      scales = Arrays.copyOf(scales, count);
    }
    for (int j = 0; j < count; j++) {
      if (scales[j] == 0) {
        scales[j] = range(rows, size, j);
      }
    }
  }

  private static double range(Evaluation[] rows, int size, int j) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < size; k++) {
      if (j < rows[k].count() && Math.abs(rows[k].excess(j)) < HUGE) {
        least = Math.min(least, rows[k].excess(j));
        greatest = Math.max(greatest, rows[k].excess(j));
      }
    }
    return Math.max(0, greatest - least);
  }

  /** Gives every candidate one of the last places, in the order of best points. */
  private void placeByOrder(double[] costs, Evaluation[] rows) {
    Comparator<Integer> order = (a, b) -> Evaluation.compare(rows[a], rows[b], scales);
    Integer[] sorted =
        IntStream.range(0, costs.length).boxed().sorted(order).toArray(Integer[]::new);
    int place = 1;
    for (int at = 0; at < sorted.length; at++) {
      int k = sorted[at];
      place += at > 0 && order.compare(sorted[at - 1], k) < 0 ? 1 : 0;
      boolean outstanding =
          costs[k] <= -HUGE && rows[k].isFeasible() && rows[k].count() == rows[sorted[0]].count();
      merits[k] = outstanding ? costs[k] : LAST_PLACES * place;
    }
  }

  /** Returns the unit of each constraint's violations, to be read only. */
  public double[] scales() {
    return scales;
  }

  /** Writes all that was learned. */
  public void write(Output out) throws IOException {
    out.reals(scales);
    lagrangian.write(out);
    watchdog.write(out);
  }

  /** Reads what {@link #write} wrote, for a search of this many coordinates. */
  public static ConstrainedRanker read(Input in, int dimension) throws IOException {
    ConstrainedRanker constraints = new ConstrainedRanker(dimension);
    constraints.scales = in.reals("the scales of the constraints");
    constraints.lagrangian.read(in);
    constraints.watchdog.read(in);
    return constraints;
  }
}
