package io.snes.ranking;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Ranks under constraints: by tier, and within a tier by merit.
 *
 * <p>Most candidates are in one tier, where the {@link Lagrangian} gives the merit. That may put an
 * infeasible candidate first, which lets the search approach a limit from both sides. The result of
 * a search is chosen by {@link Evaluation#compare} instead, which never does.
 */
public final class ConstrainedRanker implements Ranker {
  /** Every later release must keep this section, since the result depends on it. */
  private static final Section SCALES = new Section("scales", 1);

  private static final Section LAGRANGIAN = new Section("ranker", 2);

  // The tiers, best first.

  /** Feasible, with a cost too far below 0 to be measured. The merit is the cost. */
  private static final int UNBEATABLE = 0;

  /** The merit is the cost plus the Lagrangian's penalty. */
  private static final int USUAL = 1;

  /** An outlier, or not measured. The merit is the place in the order of results. */
  private static final int SET_ASIDE = 2;

  private final int dimension;
  private final ConstraintScales scales;
  private final OutlierFilter outliers = new OutlierFilter();
  private Lagrangian lagrangian;

  // By candidate. A penalty is NaN if the candidate is too far outside to be given one.
  private int[] tiers = {};
  private double[] penalties = {};
  private double[] merits = {};

  /** The candidates of the usual tier, side by side. */
  private Evaluation[] usual = {};

  /** Starts with nothing learned, for a search of this many coordinates. */
  public ConstrainedRanker(int dimension) {
    this(dimension, new ConstraintScales());
  }

  private ConstrainedRanker(int dimension, ConstraintScales scales) {
    this.scales = scales;
    this.dimension = dimension;
    this.lagrangian = new Lagrangian(dimension);
  }

  @Override
  public Spread rank(Generation generation, Ranking ranking) {
    Evaluation[] candidates = generation.evaluations();
    makeRoom(candidates.length);
    scales.learn(candidates);

    setUnmeasuredAside(candidates);
    setOutliersAside(candidates);
    judgeUsual(candidates, generation);
    judgeSetAside(candidates);

    Spread spread = Spread.of(generation.costs(), ranking);
    ranking.rank(tiers, merits);
    return spread;
  }

  private void makeRoom(int size) {
    if (tiers.length != size) {
      tiers = new int[size];
      penalties = new double[size];
      merits = new double[size];
      usual = new Evaluation[size];
    }
  }

  /** Gives every candidate its first tier, penalty and merit. */
  private void setUnmeasuredAside(Evaluation[] candidates) {
    for (int k = 0; k < candidates.length; k++) {
      Evaluation candidate = candidates[k];
      if (candidate.isMeasured()) {
        tiers[k] = USUAL;
        penalties[k] = 0;
      } else {
        tiers[k] = candidate.isFeasible() && candidate.cost() < 0 ? UNBEATABLE : SET_ASIDE;
        penalties[k] = Double.NaN;
      }
      merits[k] = candidate.cost();
    }
  }

  private void setOutliersAside(Evaluation[] candidates) {
    int n = gatherUsual(candidates);
    if (n < 2) {
      return;
    }
    double highest = outliers.highestUsualCost(usual, n);
    for (int k = 0; k < candidates.length; k++) {
      if (candidates[k].cost() > highest) {
        tiers[k] = SET_ASIDE;
      }
    }
    for (int j = 0; j < usual[0].count(); j++) {
      double largest = outliers.largestUsualViolation(usual, n, j);
      for (int k = 0; largest < Double.POSITIVE_INFINITY && k < candidates.length; k++) {
        if (candidates[k].isMeasured() && candidates[k].violation(j) > largest) {
          tiers[k] = SET_ASIDE;
          penalties[k] = Double.NaN;
        }
      }
    }
  }

  /** Copies the candidates of the usual tier side by side, and returns their number. */
  private int gatherUsual(Evaluation[] candidates) {
    int n = 0;
    for (int k = 0; k < candidates.length; k++) {
      if (tiers[k] == USUAL) {
        usual[n++] = candidates[k];
      }
    }
    return n;
  }

  private void judgeUsual(Evaluation[] candidates, Generation generation) {
    int n = gatherUsual(candidates);
    if (n < 2) {
      return;
    }
    double[] ofUsual = lagrangian.penalties(usual, n, generation);
    int at = 0;
    for (int k = 0; k < candidates.length; k++) {
      if (tiers[k] == USUAL) {
        penalties[k] = ofUsual[at++];
        // Measured from one of the costs, a small penalty is not rounded away on a large cost.
        merits[k] = (candidates[k].cost() - usual[0].cost()) + penalties[k];
      }
    }
  }

  private void judgeSetAside(Evaluation[] candidates) {
    List<Integer> aside = new ArrayList<>();
    for (int k = 0; k < candidates.length; k++) {
      if (tiers[k] == SET_ASIDE) {
        aside.add(k);
      }
    }
    Comparator<Integer> order =
        (a, b) -> Evaluation.compare(candidates[a], candidates[b], scales.values());
    aside.sort(order);
    int place = 0;
    for (int at = 0; at < aside.size(); at++) {
      if (at > 0 && order.compare(aside.get(at - 1), aside.get(at)) < 0) {
        place++;
      }
      merits[aside.get(at)] = place;
    }
  }

  @Override
  public double[] merits(Generation generation) {
    double[] costs = generation.costs();
    double[] penalised = new double[costs.length];
    Arrays.setAll(penalised, k -> costs[k] + penalties[k]);
    return penalised;
  }

  @Override
  public boolean isConstrained() {
    return true;
  }

  @Override
  public double[] scales() {
    return scales.values();
  }

  @Override
  public void restart() {
    lagrangian = new Lagrangian(dimension);
  }

  @Override
  public void write(SectionWriter sections) throws IOException {
    sections.write(SCALES, scales::write);
    sections.write(LAGRANGIAN, lagrangian::write);
  }

  /** Reads what {@link #write} wrote, for a search of this many coordinates. */
  public static ConstrainedRanker read(Sections sections, int dimension) throws IOException {
    ConstrainedRanker ranker =
        new ConstrainedRanker(dimension, sections.read(SCALES, ConstraintScales::read));
    sections.fillIfKnown(LAGRANGIAN, ranker.lagrangian::read);
    return ranker;
  }
}
