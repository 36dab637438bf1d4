package io.snes.ranking;

import io.snes.checkpoint.SectionWriter;

/** Ranks by cost alone. */
final class CostRanker implements Ranker {
  @Override
  public Spread rank(Generation generation, Ranking ranking) {
    return Spread.of(generation.costs(), ranking);
  }

  @Override
  public boolean isConstrained() {
    return false;
  }

  @Override
  public double[] scales() {
    return Evaluation.NO_SCALES;
  }

  @Override
  public void restart() {}

  @Override
  public void write(SectionWriter sections) {}
}
