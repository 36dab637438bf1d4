package io.snes.stopping;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Mode;
import io.snes.ranking.Evaluation;
import io.snes.stopping.Verdict.GoOn;
import io.snes.stopping.criteria.GenerationCosts;
import io.snes.stopping.criteria.Snapshot;
import io.snes.stopping.probes.Anchor;
import io.snes.stopping.probes.Neighbour;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Tries an integer's neighbours, and a choice's other options, with the other variables settled
 * anew. One more pump may only pay once the pipes have been resized for it, and no single step
 * shows that. Each neighbour gets a short search, in which all integers and choices are held.
 */
public final class NeighbourSearch {
  /** A neighbour's search begins with this share of each variable's extent. */
  private static final double WIDTH = 0.1;

  /** It has lost once its costs differ by less than this share of their distance from the best. */
  private static final double SPREAD_TO_DISTANCE = 0.01;

  /** That must hold for this many generations in a row. */
  private static final int GENERATIONS_TO_LOSE = 5;

  private final ReturnTest afterwards;
  private final Deque<Neighbour> untried;
  private long losingGenerations;

  NeighbourSearch(List<Neighbour> neighbours, ReturnTest afterwards) {
    this.untried = new ArrayDeque<>(neighbours);
    this.afterwards = afterwards;
  }

  /** Returns the test that follows if no neighbour is better. */
  public ReturnTest afterwards() {
    return afterwards;
  }

  boolean hasNext() {
    return !untried.isEmpty();
  }

  /** Returns where the next neighbour's search begins. */
  GoOn next(Lengths lengths, Mode mode) {
    losingGenerations = 0;
    double[] point = untried.remove().of(afterwards.anchor().point());
    return new GoOn(point, lengths.each(i -> WIDTH * lengths.extent(i)), mode, true);
  }

  /** Says whether a cost is clearly better than the anchor's. */
  boolean isWonBy(double cost) {
    Anchor anchor = afterwards.anchor();
    return anchor.isBeatenBy(cost) && !Evaluation.isSameValue(cost, anchor.cost());
  }

  /** Takes note of a generation, and says whether this neighbour has lost. */
  boolean isLostAfter(GenerationCosts generation, Snapshot now) {
    losingGenerations = generation.isAboveBest(SPREAD_TO_DISTANCE) ? losingGenerations + 1 : 0;
    return losingGenerations >= GENERATIONS_TO_LOSE || now.isEndOfWindow(generation);
  }

  public void write(Output out) throws IOException {
    out.integer(untried.size());
    for (Neighbour neighbour : untried) {
      out.integer(neighbour.coordinate());
      out.integer(neighbour.step());
    }
    afterwards.write(out);
    out.integer(losingGenerations);
  }

  public static NeighbourSearch read(Input in, Lengths lengths) throws IOException {
    List<Neighbour> untried = new ArrayList<>();
    for (int left = in.length("neighbours"); left > 0; left--) {
      untried.add(
          new Neighbour((int) in.upTo(lengths.dimension() - 1L, "integer"), (int) in.integer()));
    }
    NeighbourSearch search = new NeighbourSearch(untried, ReturnTest.read(in, lengths));
    search.losingGenerations = in.count("losing generations");
    return search;
  }
}
