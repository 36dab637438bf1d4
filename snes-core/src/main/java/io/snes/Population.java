package io.snes;

import io.snes.checkpoint.Transport;
import io.snes.distribution.Candidates;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.input.Checks;
import io.snes.kernel.Kernels;

/**
 * The candidates of one generation. It is valid until its fitness is told, and until then any
 * number of threads may read it. A candidate is formed when it is asked for, so a population takes
 * no memory of its own.
 */
public final class Population {
  private final Candidates candidates;
  private final Scores scores;
  private final long seed;

  private final TrialId first;

  private volatile boolean expired;

  // Readers only ever set these, and have finished when they are looked at.
  private boolean readAsDoubles;
  private boolean readAsFloats;

  Population(Candidates candidates, Scores scores, long seed, TrialId first) {
    this.candidates = candidates;
    this.scores = scores;
    this.seed = seed;
    this.first = first;
  }

  /**
   * Reads a population that {@link #toBytes()} wrote, in this or another JVM with the same version
   * of this library. It forms the same candidates, on the {@link Backend#AUTO} kernel of this JVM,
   * and never expires.
   *
   * @throws IllegalArgumentException if the bytes are not such a population
   */
  public static Population fromBytes(byte[] bytes) {
    return Transport.fromBytes(
        bytes,
        "Population.toBytes",
        in -> {
          Candidates candidates = Candidates.read(in, Kernels.auto());
          return new Population(
              candidates, new Scores(candidates.size()), in.integer(), TrialId.read(in));
        });
  }

  /** Returns the number of candidates. */
  public int size() {
    checkCurrent();
    return candidates.size();
  }

  /** Returns the number of coordinates of each candidate. */
  public int dimension() {
    checkCurrent();
    return candidates.dimension();
  }

  /** Returns candidate k as a new array. */
  public double[] candidate(int k) {
    double[] candidate = new double[dimension()];
    copyTo(k, candidate);
    return candidate;
  }

  /** Writes candidate k into an array of length {@link #dimension()}. */
  public void copyTo(int k, double[] into) {
    checkRequest(k, into.length);
    candidates.copyTo(k, into);
    // Writing only once spares the other threads' caches.
    if (!readAsDoubles) {
      readAsDoubles = true;
    }
  }

  /**
   * Writes candidate k, rounded to floats that are within the bounds, into an array of length
   * {@link #dimension()}. If a generation is read in this way alone, its best point is recorded as
   * rounded.
   *
   * @throws IllegalArgumentException if no float lies within a coordinate's bounds
   */
  public void copyTo(int k, float[] into) {
    checkRequest(k, into.length);
    candidates.copyTo(k, into);
    if (!readAsFloats) {
      readAsFloats = true;
    }
  }

  /** Returns the trial of candidate k: its seed, and the place for its constraints. */
  public Trial trial(int k) {
    checkIndex(k);
    return new Trial(this, seed, first.plus(k), scores.open(k));
  }

  /**
   * Returns what another machine needs to form any candidate: 16 bytes per coordinate, or 40 with
   * bounds, whatever the size of the population. This is for transport; to keep a search, save it.
   */
  public byte[] toBytes() {
    checkCurrent();
    return Transport.toBytes(
        out -> {
          candidates.write(out);
          out.integer(seed);
          first.write(out);
        });
  }

  void copyBunchTo(int first, double[][] into) {
    candidates.copyBunchTo(first, into);
    readAsDoubles = true;
  }

  void copyBunchTo(int first, float[][] into) {
    candidates.copyBunchTo(first, into);
    readAsFloats = true;
  }

  Candidates candidates() {
    return candidates;
  }

  TrialId first() {
    return first;
  }

  Scores scores() {
    return scores;
  }

  /** Writes candidate k as the objective saw it. */
  void copyEvaluatedTo(int k, double[] into) {
    if (readAsFloats && !readAsDoubles) {
      candidates.copyRoundedTo(k, into);
    } else {
      candidates.copyTo(k, into);
    }
  }

  void expire() {
    expired = true;
  }

  private void checkIndex(int k) {
    if (k < 0 || k >= size()) {
      throw Checks.refusal("k", k, "from 0 to " + (size() - 1));
    }
  }

  private void checkRequest(int k, int length) {
    checkIndex(k);
    Checks.length("into", length, candidates.dimension());
  }

  void checkCurrent() {
    if (expired) {
      throw new IllegalStateException("this population was already told; ask for the next one");
    }
  }
}
