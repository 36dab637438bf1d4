package io.snes.ranking;

import io.snes.checkpoint.SectionWriter;
import java.io.IOException;

/** Puts the candidates of a generation in the order that the distribution learns from. */
public sealed interface Ranker permits CostRanker, ConstrainedRanker {
  /** The ranker of a search whose objective has stated no constraint. It has no state. */
  static Ranker byCost() {
    return new CostRanker();
  }

  /**
   * Fills in the ranking, which has the generation's size, and returns a summary of the costs. A
   * ranker may learn from each generation, so it is to see each just once.
   */
  Spread rank(Generation generation, Ranking ranking);

  /**
   * Returns the merits of the generation that was ranked last, by candidate and in units of the
   * cost, to be read only. A merit is not finite if the candidate could not be measured.
   */
  default double[] merits(Generation generation) {
    return generation.costs();
  }

  /** Says whether this ranker takes constraints into account. */
  boolean isConstrained();

  /** Returns the unit of each constraint's violations, to be read only. */
  double[] scales();

  /** Forgets what was learned about the place where the search was. The scales stay. */
  void restart();

  void write(SectionWriter sections) throws IOException;
}
