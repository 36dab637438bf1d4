package io.snes;

import io.snes.checkpoint.Transport;
import io.snes.evaluation.Batch;
import io.snes.input.Checks;
import io.snes.kernel.Kernels;

/**
 * The candidates of one generation. It is valid until its fitness is told, and until then any
 * number of threads may read it. A candidate is formed when it is asked for, so a population takes
 * no memory of its own.
 */
public final class Population {
  private final Batch batch;

  Population(Batch batch) {
    this.batch = batch;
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
        bytes, "Population.toBytes", in -> new Population(Batch.read(in, Kernels.auto())));
  }

  /** Returns the number of candidates. */
  public int size() {
    batch.checkCurrent();
    return batch.size();
  }

  /** Returns the number of coordinates of each candidate. */
  public int dimension() {
    batch.checkCurrent();
    return batch.dimension();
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
    batch.copyTo(k, into);
  }

  /**
   * Writes candidate k, as finite floats that are within the bounds, into an array of length {@link
   * #dimension()}. If a generation is read in this way alone, its best point is recorded as those
   * floats.
   *
   * @throws IllegalArgumentException if no float lies within a coordinate's bounds
   */
  public void copyTo(int k, float[] into) {
    checkRequest(k, into.length);
    batch.copyTo(k, into);
  }

  /**
   * Returns a trial of candidate k: its seed, and the place for its constraints. To try a candidate
   * again after a failure, take a new trial and state its constraints from the first one on.
   */
  public Trial trial(int k) {
    return Trial.further(batch, checkIndex(k, size()));
  }

  /**
   * Returns what another machine needs to form any candidate: 16 bytes per coordinate, or 40 with
   * bounds, whatever the size of the population. This is for transport; to keep a search, save it.
   */
  public byte[] toBytes() {
    batch.checkCurrent();
    return Transport.toBytes(batch::write);
  }

  Batch batch() {
    return batch;
  }

  static int checkIndex(int k, int size) {
    if (k < 0 || k >= size) {
      throw Checks.refusal("k", k, "from 0 to " + (size - 1));
    }
    return k;
  }

  private void checkRequest(int k, int length) {
    checkIndex(k, size());
    Checks.length("into", length, batch.dimension());
  }
}
