package io.snes.evaluation;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.ranking.Evaluation;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the objective has said of a population so far. It outlasts a failure and a save, so that no
 * finished call is made again. Threads may fill in different candidates at once.
 */
public final class Scores {
  private final double[] fitness;
  private final boolean[] finished;

  /** By candidate: whether a call has begun since the calls were last counted. */
  private final boolean[] called;

  /** Made when the first trial is asked for. */
  private volatile Evaluation @Nullable [] rows;

  /** By candidate: whether its row is from before the population was last handed out. */
  private final boolean[] stale;

  private boolean seedRead;

  public Scores(int size) {
    fitness = new double[size];
    finished = new boolean[size];
    called = new boolean[size];
    stale = new boolean[size];
  }

  public int size() {
    return fitness.length;
  }

  /** Makes every call unfinished. */
  public void clear() {
    Arrays.fill(finished, false);
  }

  /** Forgets what calls stated that did not finish. */
  public void dropUnfinished() {
    Evaluation[] all = rows;
    for (int k = 0; all != null && k < all.length; k++) {
      if (!finished[k]) {
        all[k].clear();
      }
      stale[k] = true;
    }
  }

  public void beginCall(int k) {
    called[k] = true;
  }

  public void finishCall(int k, double value) {
    fitness[k] = value;
    finished[k] = true;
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

  /** Takes the values of a call for every candidate. */
  public void setAll(double[] values) {
    System.arraycopy(values, 0, fitness, 0, fitness.length);
    Arrays.fill(called, true);
    Arrays.fill(finished, true);
  }

  /** Returns NaN for a candidate whose call has not finished. */
  public double fitness(int k) {
    return finished[k] ? fitness[k] : Double.NaN;
  }

  /**
   * Writes each candidate's cost, and returns the number of calls begun since this method last ran.
   * One loop does both, since at small d its start takes as long as its body.
   */
  public int collect(double[] costs, DoubleUnaryOperator toCost) {
    int calls = 0;
    for (int k = 0; k < costs.length; k++) {
      costs[k] = toCost.applyAsDouble(fitness(k));
      calls += called[k] ? 1 : 0;
      called[k] = false;
    }
    return calls;
  }

  /**
   * Returns where a candidate's constraints go. A candidate that is evaluated again starts afresh.
   */
  public Evaluation open(int k) {
    Evaluation row = rows()[k];
    if (stale[k]) {
      stale[k] = false;
      row.clear();
    }
    return row;
  }

  /** Returns what each candidate stated. */
  public Evaluation[] rows() {
    Evaluation[] all = rows;
    return all != null ? all : makeRows();
  }

  private synchronized Evaluation[] makeRows() {
    Evaluation[] all = rows;
    if (all == null) {
      all = new Evaluation[size()];
      Arrays.setAll(all, k -> new Evaluation());
      rows = all;
    }
    return all;
  }

  public boolean statesConstraints() {
    Evaluation[] all = rows;
    for (int k = 0; all != null && k < all.length; k++) {
      if (!all[k].isEmpty()) {
        return true;
      }
    }
    return false;
  }

  public boolean isFeasible(int k) {
    Evaluation[] all = rows;
    return all == null || all[k].isMet();
  }

  /** Replaces the value of each candidate that broke a constraint by NaN, and returns the array. */
  public double[] maskInfeasible(double[] values) {
    for (int k = 0; rows != null && k < values.length; k++) {
      values[k] = isFeasible(k) ? values[k] : Double.NaN;
    }
    return values;
  }

  public void noteSeedRead() {
    if (!seedRead) { // Writing only once spares the other threads' caches.
      seedRead = true;
    }
  }

  /** Says whether the objective has asked for a trial's seed, and so is likely to be random. */
  public boolean wasSeedRead() {
    return seedRead;
  }

  public void write(Output out) throws IOException {
    boolean constrained = statesConstraints();
    out.integer(size());
    for (int k = 0; k < size(); k++) {
      out.flag(finished[k]);
      out.real(fitness[k]);
      out.reals(constrained ? rows()[k].toArray() : null);
    }
  }

  public static Scores read(Input in) throws IOException {
    Scores scores = new Scores(in.length("scores"));
    for (int k = 0; k < scores.size(); k++) {
      scores.finished[k] = in.flag("finished");
      scores.fitness[k] = in.real();
      double[] stated = in.reals("constraints");
      if (stated.length > 0) {
        scores.rows()[k].set(stated);
      }
    }
    Arrays.fill(scores.stale, true);
    return scores;
  }
}
