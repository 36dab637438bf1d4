package io.snes.evaluation;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.kernel.Kernels;
import io.snes.kernel.NormalStream;
import io.snes.ranking.Best;
import io.snes.space.FixedVariables;
import java.io.IOException;

/**
 * A population that has been handed out: its points as the user sees them, fixed variables
 * included, and the place for their scores. Any number of threads may read it until it expires.
 */
public final class Batch {
  /** Sets the seeds of trials apart from the search's own stream. */
  private static final long SALT = 0x747269616c5f5f5fL;

  private final Candidates candidates;
  private final FixedVariables fixed;
  private final Scores scores;
  private final long seed;
  private final TrialId first;
  private volatile boolean expired;

  // Readers only ever set these, and have finished when they are looked at.
  private boolean readAsDoubles;
  private boolean readAsFloats;

  /** Takes the seed of the search, and the trial of the first candidate. */
  public Batch(
      Candidates candidates, FixedVariables fixed, Scores scores, long seed, TrialId first) {
    this.candidates = candidates;
    this.fixed = fixed;
    this.scores = scores;
    this.seed = seed;
    this.first = first;
  }

  public int size() {
    return candidates.size();
  }

  public int dimension() {
    return candidates.dimension() + fixed.count();
  }

  public Scores scores() {
    return scores;
  }

  public TrialId trial(int k) {
    return first.plus(k);
  }

  /** Returns the seed of candidate k's trial, and takes note that the objective may be random. */
  public long seed(int k) {
    scores.noteSeedRead();
    return NormalStream.splitMix(NormalStream.splitMix(seed ^ SALT, 0), trial(k).generation());
  }

  public void copyTo(int k, double[] into) {
    candidates.copyTo(k, into);
    fixed.insertInto(into);
    if (!readAsDoubles) { // Writing only once spares the other threads' caches.
      readAsDoubles = true;
    }
  }

  public void copyTo(int k, float[] into) {
    candidates.copyTo(k, into);
    fixed.insertInto(into);
    if (!readAsFloats) {
      readAsFloats = true;
    }
  }

  int bunchSize() {
    return candidates.bunchSize();
  }

  void copyBunchTo(int from, double[][] into) {
    candidates.copyBunchTo(from, into);
    for (int j = 0; fixed.count() > 0 && j < into.length; j++) {
      fixed.insertInto(into[j]);
    }
    readAsDoubles = true;
  }

  void copyBunchTo(int from, float[][] into) {
    candidates.copyBunchTo(from, into);
    for (int j = 0; fixed.count() > 0 && j < into.length; j++) {
      fixed.insertInto(into[j]);
    }
    readAsFloats = true;
  }

  /** Writes so many candidates into the rows of a row-major matrix. */
  public void copyRangeTo(int from, int count, double[] matrix, Parallel threads) {
    candidates.copyRangeTo(from, count, matrix, threads);
    fixed.insertIntoRows(matrix, count);
    readAsDoubles = true;
  }

  public Reading reading() {
    return new Reading(scores.wasSeedRead(), readAsDoubles, readAsFloats);
  }

  /** Takes note of what the objective has read of these points elsewhere, or before a save. */
  public void addReading(Reading reading) {
    if (reading.seed()) {
      scores.noteSeedRead();
    }
    readAsDoubles |= reading.doubles();
    readAsFloats |= reading.floats();
  }

  /** Says whether the objective has read the points as floats alone. */
  public boolean wasReadAsFloats() {
    return readAsFloats && !readAsDoubles;
  }

  /**
   * Puts the best of the collected points in place of a worse one, and returns its index or else
   * -1.
   *
   * @param scales the unit of each constraint's violations
   */
  public int offerTo(Best best, double[] scales) {
    boolean plain = scores.constraints() == 0;
    int k = plain ? best.findBetter(scores.costs()) : best.findBetter(scores.evaluations(), scales);
    if (k >= 0) {
      copyEvaluatedTo(
          k, plain ? best.replace(scores.costs()[k]) : best.replace(scores.evaluations()[k]));
    }
    return k;
  }

  /** Writes the free variables of candidate k, as the objective saw them. */
  public void copyEvaluatedTo(int k, double[] into) {
    if (wasReadAsFloats()) {
      candidates.copyRoundedTo(k, into);
    } else {
      candidates.copyTo(k, into);
    }
  }

  /** Writes the free variables of candidate k, without taking note of how they were read. */
  public void copyExactTo(int k, double[] into) {
    candidates.copyTo(k, into);
  }

  /** Takes the result of candidate k from a population of that candidate alone. */
  public void takeResult(int k, Batch single) {
    scores.setResult(k, single.scores);
    addReading(single.reading());
  }

  public boolean isExpired() {
    return expired;
  }

  public void expire() {
    expired = true;
  }

  public void checkCurrent() {
    if (expired) {
      throw new IllegalStateException(
          "this population or trial was already told; ask for the next one");
    }
  }

  /** Writes what another JVM needs to form the candidates. */
  public void write(Output out) throws IOException {
    candidates.write(out);
    fixed.write(out);
    out.integer(seed);
    first.write(out);
  }

  public static Batch read(Input in, Kernels kernels) throws IOException {
    Candidates candidates = Candidates.read(in, kernels);
    FixedVariables fixed = FixedVariables.read(in, candidates.dimension());
    return new Batch(
        candidates, fixed, new Scores(candidates.size()), in.integer(), TrialId.read(in));
  }
}
