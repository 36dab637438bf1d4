package io.snes.evaluation;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Generation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the objective has said of a population so far. It outlasts a failure and a save, so that no
 * finished call is made again. Threads may fill in different candidates at once.
 */
public final class Scores implements Generation {
  private final double[] fitness;
  private final double[] costs;
  private final boolean[] finished;

  /** By candidate: whether a call has begun since the calls were last counted. */
  private final boolean[] called;

  /** By candidate: what its first trial stated. It is made when a trial is first asked for. */
  private volatile Evaluation @Nullable [] evaluations;

  /** By candidate: whether it has had a trial since the population was last handed out. */
  private final boolean[] opened;

  /** What all trials stated, for the candidates that have had several. Guarded by this. */
  private final Map<Integer, List<Evaluation>> severalTrials = new TreeMap<>();

  private int constraints;
  private boolean seedRead;

  public Scores(int size) {
    fitness = new double[size];
    costs = new double[size];
    finished = new boolean[size];
    called = new boolean[size];
    opened = new boolean[size];
  }

  public int size() {
    return fitness.length;
  }

  // While the objective is being called.

  public void beginCall(int k) {
    called[k] = true;
  }

  public void finishCall(int k, double value) {
    fitness[k] = value;
    finished[k] = true;
  }

  /** Takes the values of a call for every candidate. */
  public void setAll(double[] values) {
    System.arraycopy(values, 0, fitness, 0, fitness.length);
    Arrays.fill(called, true);
    Arrays.fill(finished, true);
  }

  /** Takes the result of a call that was made, and counted, elsewhere. */
  public void setResult(int k, double value, Evaluation evaluation) {
    finishCall(k, value);
    if (evaluation.count() > 0) {
      evaluations()[k].set(evaluation);
    }
  }

  /** Takes the result of a population of one, which has been collected and counted. */
  void setResult(int k, Scores single) {
    setResult(k, single.fitness[0], single.evaluations()[0]);
  }

  /** Returns where the constraints of a candidate's only trial go. */
  public Evaluation openOnlyTrial(int k) {
    Evaluation evaluation = evaluations()[k];
    evaluation.clear();
    opened[k] = true;
    return evaluation;
  }

  /** Returns where the constraints of a new trial of a candidate go. */
  public synchronized Evaluation openTrial(int k) {
    if (!opened[k]) {
      severalTrials.remove(k);
      return openOnlyTrial(k);
    }
    Evaluation further = new Evaluation();
    severalTrials.computeIfAbsent(k, first -> new ArrayList<>(trialsOf(k))).add(further);
    return further;
  }

  private List<Evaluation> trialsOf(int k) {
    return severalTrials.getOrDefault(k, List.of(evaluations()[k]));
  }

  public void noteSeedRead() {
    if (!seedRead) { // Writing only once spares the other threads' caches.
      seedRead = true;
    }
  }

  // Once the calls have returned.

  /**
   * Works out each candidate's cost and evaluation; NaN for a call that has not finished.
   *
   * @param knownConstraints the most that any earlier call has stated
   * @return the number of calls begun since this method last ran
   */
  public int collect(boolean maximizing, int knownConstraints) {
    int calls = 0;
    // One loop finds the costs and counts the calls. At small d, starting a loop is not cheap.
    for (int k = 0; k < costs.length; k++) {
      // Adding zero makes -0.0 tie with 0.0.
      costs[k] = finished[k] ? (maximizing ? -fitness[k] : fitness[k]) + 0.0 : Double.NaN;
      calls += called[k] ? 1 : 0;
      called[k] = false;
    }
    constraints = knownConstraints;
    if (evaluations != null || knownConstraints > 0) {
      completeEvaluations();
    }
    return calls;
  }

  private void completeEvaluations() {
    Evaluation[] all = evaluations();
    if (!severalTrials.isEmpty()) {
      resolveRetries(all);
    }
    for (Evaluation evaluation : all) {
      constraints = Math.max(constraints, evaluation.count());
    }
    for (int k = 0; k < all.length; k++) {
      all[k].complete(costs[k], constraints);
    }
  }

  /**
   * Leaves one evaluation for each candidate. If any trial stated several constraints, then trials
   * are whole calls, and one that begins again is a retry. Otherwise each constraint may have had a
   * trial of its own, and only a candidate that stated more than most others was retried.
   */
  private void resolveRetries(Evaluation[] all) {
    List<Attempts> attempts =
        IntStream.range(0, size()).mapToObj(k -> new Attempts(trialsOf(k))).toList();
    boolean wholeCalls =
        IntStream.range(0, size()).anyMatch(k -> trialsOf(k).stream().anyMatch(t -> t.count() > 1));
    int[] counts =
        attempts.stream().mapToInt(Attempts::likelyCount).filter(n -> n > 0).sorted().toArray();
    int usual = Math.max(constraints, counts.length == 0 ? 0 : counts[(counts.length - 1) / 2]);
    for (int k : severalTrials.keySet()) {
      all[k].set(attempts.get(k).resolve(wholeCalls ? 0 : usual));
    }
    severalTrials.clear();
  }

  /** Returns the costs that were collected, to be read only. */
  @Override
  public double[] costs() {
    return costs;
  }

  /** Returns the costs as a new array, with infinity for each number that broke a constraint. */
  public double[] feasibleCosts() {
    double[] masked = new double[size()];
    Arrays.setAll(
        masked, k -> isFeasible(k) || Double.isNaN(costs[k]) ? costs[k] : Double.POSITIVE_INFINITY);
    return masked;
  }

  /** Returns each candidate's evaluation. */
  @Override
  public Evaluation[] evaluations() {
    Evaluation[] all = evaluations;
    return all != null ? all : makeEvaluations();
  }

  private synchronized Evaluation[] makeEvaluations() {
    Evaluation[] all = evaluations;
    if (all == null) {
      all = new Evaluation[size()];
      for (int k = 0; k < all.length; k++) {
        all[k] = new Evaluation();
        all[k].complete(costs[k], 0);
      }
      evaluations = all;
    }
    return all;
  }

  /** Returns the most constraints that a call of this or an earlier population has stated. */
  public int constraints() {
    return constraints;
  }

  public boolean isFeasible(int k) {
    Evaluation[] all = evaluations;
    return all == null || all[k].isFeasible();
  }

  public boolean isFinished(int k) {
    return finished[k];
  }

  public int countFinished() {
    int count = 0;
    for (boolean one : finished) {
      count += one ? 1 : 0;
    }
    return count;
  }

  /** Says whether the objective has asked for a trial's seed, and so is likely to be random. */
  public boolean wasSeedRead() {
    return seedRead;
  }

  /** Makes every call unfinished. */
  public void clear() {
    Arrays.fill(finished, false);
  }

  /** Forgets what calls stated that did not finish. Each candidate's next trial starts afresh. */
  public void dropUnfinished() {
    Evaluation[] all = evaluations;
    for (int k = 0; all != null && k < all.length; k++) {
      if (!finished[k]) {
        all[k].clear();
      }
      opened[k] = false;
    }
    if (!severalTrials.isEmpty()) {
      severalTrials.keySet().removeIf(k -> !finished[k]);
    }
  }

  // For a checkpoint, or another JVM.

  /** Writes what all trials of a candidate have stated. */
  public synchronized void writeTrials(int k, Output out) throws IOException {
    out.integer(trialsOf(k).size());
    for (Evaluation trial : trialsOf(k)) {
      out.real(trial.firstLimit());
      trial.writeConstraints(out);
    }
  }

  public static List<Evaluation> readTrials(Input in) throws IOException {
    List<Evaluation> trials = new ArrayList<>();
    for (long left = Checks.atLeast(1, "trials", in.length("trials")); left > 0; left--) {
      double firstLimit = in.real();
      Evaluation trial = Evaluation.readConstraints(in);
      trial.setFirstLimit(firstLimit);
      trials.add(trial);
    }
    return trials;
  }

  /** Replaces what all trials of a candidate have stated. One of them stays open for more. */
  public synchronized void setTrials(int k, Evaluation open, List<Evaluation> trials) {
    List<Evaluation> kept = new ArrayList<>(trials);
    open.set(kept.set(kept.size() - 1, open));
    evaluations()[k] = kept.get(0);
    severalTrials.remove(k);
    if (kept.size() > 1) {
      severalTrials.put(k, kept);
    }
  }

  public synchronized void write(Output out) throws IOException {
    Evaluation[] all = evaluations;
    Evaluation nothing = new Evaluation();
    out.integer(size());
    for (int k = 0; k < size(); k++) {
      out.flag(finished[k]);
      out.real(fitness[k]);
      (all == null ? nothing : all[k]).writeConstraints(out);
    }
    out.integer(severalTrials.size());
    for (int k : severalTrials.keySet()) {
      out.integer(k);
      writeTrials(k, out);
    }
  }

  public static Scores read(Input in) throws IOException {
    Scores scores = new Scores(in.length("scores"));
    for (int k = 0; k < scores.size(); k++) {
      scores.finished[k] = in.flag("finished");
      scores.fitness[k] = in.real();
      Evaluation stated = Evaluation.readConstraints(in);
      if (stated.count() > 0) {
        scores.evaluations()[k].set(stated);
      }
    }
    for (int left = in.length("candidates with several trials"); left > 0; left--) {
      scores.setTrials(
          (int) in.upTo(scores.size() - 1, "candidate"), new Evaluation(), readTrials(in));
    }
    return scores;
  }
}
