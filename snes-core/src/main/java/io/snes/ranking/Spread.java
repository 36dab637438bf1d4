package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * A generation's costs in brief. NaN counts as the highest.
 *
 * @param gap from the lowest cost to the next that differs; infinite if none does
 */
public record Spread(double lowest, double median, double highest, double gap) {
  /** Stands for the generation before the first. */
  public static final Spread NONE = new Spread(Double.NaN, Double.NaN, Double.NaN, Double.NaN);

  /** Ranks the costs, and sums them up. */
  public static Spread of(double[] costs, Ranking ranking) {
    ranking.rank(costs);
    double lowest = ranking.bestCost();
    double next = ranking.nextCost();
    return new Spread(lowest, ranking.medianCost(), ranking.worstCost(), next - lowest);
  }

  public void write(Output out) throws IOException {
    out.reals(new double[] {lowest, median, highest, gap});
  }

  public static Spread read(Input in) throws IOException {
    double[] values = in.reals("last costs", 4);
    return new Spread(values[0], values[1], values[2], values[3]);
  }
}
