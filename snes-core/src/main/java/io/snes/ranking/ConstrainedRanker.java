package io.snes.ranking;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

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

  private static final Section HEURISTICS = new Section("ranker", 1);

  // The tiers, best first.

  /** Feasible, with a cost far below the others'. The merit is the cost. */
  private static final int FAR_BETTER = 0;

  private static final int USUAL = 1;

  /** Feasible, with a cost far above the others'. The merit is the cost. */
  private static final int FAR_WORSE = 2;

  /** Infeasible, and not ranked by the Lagrangian. The merit is the sum of the violations. */
  private static final int INFEASIBLE = 3;

  /** With a NaN, an infinity or a constraint left out. These are in the order of results. */
  private static final int UNMEASURED = 4;

  private final int dimension;
  private final ConstraintScales scales;
  private final OutlierFilter outliers = new OutlierFilter();
  private Lagrangian lagrangian;
  private Watchdog watchdog;

  // By candidate.
  private int[] tiers = {};
  private double[] penalties = {};
  private double[] merits = {};

  // The candidates of the usual tier, side by side.
  private double[] usualCosts = {};
  private Evaluation[] usual = {};

  /** Starts with nothing learned, for a search of this many coordinates. */
  public ConstrainedRanker(int dimension) {
    this(dimension, new ConstraintScales());
  }

  private ConstrainedRanker(int dimension, ConstraintScales scales) {
    this.scales = scales;
    this.dimension = dimension;
    this.lagrangian = new Lagrangian(dimension);
    this.watchdog = new Watchdog(dimension);
  }

  @Override
  public Spread rank(Generation generation, Ranking ranking) {
    Evaluation[] candidates = generation.evaluations();
    makeRoom(candidates.length);
    scales.learn(candidates);

    setUnmeasuredAside(candidates);
    int n = gatherUsual(candidates);
    if (n > 1 && outliers.surround(usualCosts, n)) {
      setOutliersAside(candidates);
      n = gatherUsual(candidates);
    }
    if (n > 1) {
      if (!generation.isNoisy() && watchdog.observe(usualCosts, usual, n)) {
        lagrangian.restart();
        setInfeasibleAside(candidates);
      } else {
        addPenalties(lagrangian.penalties(usual, n, generation));
      }
    }

    Spread spread = Spread.of(generation.costs(), ranking);
    ranking.rank(tiers, merits);
    return spread;
  }

  private void makeRoom(int size) {
    if (merits.length != size) {
      tiers = new int[size];
      penalties = new double[size];
      merits = new double[size];
      usualCosts = new double[size];
      usual = new Evaluation[size];
    }
  }

  /** Gives every candidate its first tier and merit. */
  private void setUnmeasuredAside(Evaluation[] candidates) {
    boolean anyUnmeasured = false;
    for (int k = 0; k < candidates.length; k++) {
      Evaluation candidate = candidates[k];
      double cost = candidate.cost();
      penalties[k] = 0;
      merits[k] = cost;
      if (candidate.isMeasured()) {
        tiers[k] = USUAL;
      } else if (candidate.isFeasible() && cost < 0) {
        tiers[k] = FAR_BETTER;
      } else {
        tiers[k] = UNMEASURED;
        anyUnmeasured = true;
      }
    }
    if (anyUnmeasured) {
      orderUnmeasured(candidates);
    }
  }

  /** Gives each unmeasured candidate its place in the order of results as its merit. */
  private void orderUnmeasured(Evaluation[] candidates) {
    Comparator<Integer> order =
        (a, b) -> Evaluation.compare(candidates[a], candidates[b], scales.values());
    List<Integer> sorted =
        IntStream.range(0, tiers.length)
            .filter(k -> tiers[k] == UNMEASURED)
            .boxed()
            .sorted(order)
            .toList();
    int place = 0;
    for (int at = 0; at < sorted.size(); at++) {
      if (at > 0 && order.compare(sorted.get(at - 1), sorted.get(at)) < 0) {
        place++;
      }
      merits[sorted.get(at)] = place;
    }
  }

  /** Copies the candidates of the usual tier side by side, and returns their number. */
  private int gatherUsual(Evaluation[] candidates) {
    int n = 0;
    for (int k = 0; k < candidates.length; k++) {
      if (tiers[k] == USUAL) {
        usualCosts[n] = candidates[k].cost();
        usual[n++] = candidates[k];
      }
    }
    return n;
  }

  /** Measures costs from one of them, so that a small penalty is not lost on a large cost. */
  private void addPenalties(double[] ofUsual) {
    int at = 0;
    for (int k = 0; k < tiers.length; k++) {
      if (tiers[k] == USUAL) {
        penalties[k] = ofUsual[at];
        merits[k] = (usualCosts[at++] - usualCosts[0]) + penalties[k];
      }
    }
  }

  private void setOutliersAside(Evaluation[] candidates) {
    for (int k = 0; k < candidates.length; k++) {
      double excess = tiers[k] == USUAL ? outliers.excess(candidates[k].cost()) : 0;
      if (excess != 0 && candidates[k].isFeasible()) {
        tiers[k] = excess < 0 ? FAR_BETTER : FAR_WORSE;
      } else if (excess != 0) {
        rankByViolation(k, candidates[k]);
      }
    }
  }

  private void setInfeasibleAside(Evaluation[] candidates) {
    for (int k = 0; k < candidates.length; k++) {
      if (tiers[k] == USUAL && !candidates[k].isFeasible()) {
        rankByViolation(k, candidates[k]);
      }
    }
  }

  private void rankByViolation(int k, Evaluation candidate) {
    tiers[k] = INFEASIBLE;
    merits[k] = candidate.violation(scales.values());
  }

  @Override
  public double[] merits(Generation generation) {
    double[] costs = generation.costs();
    double[] penalised = new double[costs.length];
    Arrays.setAll(penalised, k -> tiers[k] == UNMEASURED ? Double.NaN : costs[k] + penalties[k]);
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
    watchdog = new Watchdog(dimension);
  }

  @Override
  public void write(SectionWriter sections) throws IOException {
    sections.write(SCALES, scales::write);
    sections.write(HEURISTICS, this::writeHeuristics);
  }

  /** Reads what {@link #write} wrote, for a search of this many coordinates. */
  public static ConstrainedRanker read(Sections sections, int dimension) throws IOException {
    ConstrainedRanker ranker =
        new ConstrainedRanker(dimension, sections.read(SCALES, ConstraintScales::read));
    sections.fillIfKnown(HEURISTICS, ranker::readHeuristics);
    return ranker;
  }

  private void writeHeuristics(Output out) throws IOException {
    lagrangian.write(out);
    watchdog.write(out);
  }

  private void readHeuristics(Input in) throws IOException {
    lagrangian.read(in);
    watchdog.read(in);
  }
}
