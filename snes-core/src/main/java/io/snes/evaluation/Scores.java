package io.snes.evaluation;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What the objective has said of a population so far. It outlasts a failure and a save, so that no
 * finished call is made again. Threads may fill in different candidates at once.
 */
public final class Scores {
  private final double[] fitness;
  private final boolean[] finished;

  /** By candidate: whether a call has begun since the calls were last counted. */
  private final boolean[] called;

  public Scores(int size) {
    fitness = new double[size];
    finished = new boolean[size];
    called = new boolean[size];
    clear();
  }

  public int size() {
    return fitness.length;
  }

  public void clear() {
    Arrays.fill(fitness, Double.NaN);
    Arrays.fill(finished, false);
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

  /** Takes the values of a call for every candidate. */
  public void setAll(double[] values) {
    System.arraycopy(values, 0, fitness, 0, fitness.length);
    Arrays.fill(called, true);
    Arrays.fill(finished, true);
  }

  /** Returns NaN for a candidate whose call has not finished. */
  public double fitness(int k) {
    return fitness[k];
  }

  /** Returns the number of calls begun since this method last ran. */
  public int countCalls() {
    int calls = 0;
    for (int k = 0; k < called.length; k++) {
      calls += called[k] ? 1 : 0;
      called[k] = false;
    }
    return calls;
  }

  /** Writes the finished calls. */
  public void write(Output out) throws IOException {
    int[] kept = IntStream.range(0, size()).filter(k -> finished[k]).toArray();
    out.integer(kept.length);
    for (int k : kept) {
      out.integer(k);
      out.real(fitness[k]);
    }
  }

  public void read(Input in) throws IOException {
    for (int left = in.length("finished calls"); left > 0; left--) {
      finishCall((int) in.upTo(size() - 1, "candidate"), in.real());
    }
  }
}
