package io.snes.stopping.criteria;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/** The costs have come to differ by less than the user cares about. */
final class BelowResolution implements Criterion {
  private static final int GENERATIONS = 10;

  private final Band band = new Band();

  /** Costs that never differed by more may only show that sigma has yet to grow. */
  private boolean differedByMore;

  @Override
  public void observe(GenerationCosts generation, Snapshot now) {
    double resolution = now.settings().fitnessResolution();
    differedByMore = resolution > 0 && (differedByMore || generation.spread() > resolution);
    if (differedByMore) {
      band.observe(generation.lowestThatCounts(), generation.highest(), 0, resolution);
    }
  }

  @Override
  public boolean isMet(Snapshot now) {
    return now.settings().fitnessResolution() > 0 && band.generations() >= GENERATIONS;
  }

  @Override
  public void write(Output out) throws IOException {
    band.write(out);
    out.flag(differedByMore);
  }

  @Override
  public void read(Input in) throws IOException {
    band.read(in);
    differedByMore = in.flag("differedByMore");
  }
}
