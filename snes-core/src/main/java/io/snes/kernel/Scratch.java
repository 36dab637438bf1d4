package io.snes.kernel;

import static io.snes.kernel.NormalStream.BLOCK;
import static io.snes.kernel.NormalStream.GROUP;
import static io.snes.kernel.NormalStream.WORDS;

/** One thread's working arrays for one block. Nothing in them outlives a call of user code. */
public final class Scratch {
  /** The normals that are summed and drawn at a time, while they are in the L1 cache. */
  public static final int TILE = 4 * BLOCK;

  private static final ThreadLocal<Scratch> OF_THREAD = ThreadLocal.withInitial(Scratch::new);

  // The stages of a run of normals.
  public final int[] words = new int[WORDS];
  public final float[] radii = new float[WORDS];
  public final float[] angles = new float[WORDS];
  final int[] octaves = new int[WORDS];
  final int[] fractions = new int[WORDS];

  /** What the scalar kernel's loops pass to one another. */
  final float[] row = new float[BLOCK];

  /** Normals that are not kept. A tile may begin in the middle of a run. */
  public final float[] tile = new float[TILE + BLOCK + GROUP];

  // Sums over a few candidates, of u s and u s^2.
  public final float[] firstMoments = new float[BLOCK];
  public final float[] secondMoments = new float[BLOCK];

  // The gradients: sums over all candidates.
  public final double[] gMean = new double[BLOCK];
  public final double[] gSigma = new double[BLOCK];

  /** A block of a candidate. */
  public final double[] z = new double[BLOCK];

  /** A block of a candidate, as floats. */
  public final float[] floats = new float[BLOCK];

  /** The interleaved parts of the eight products that the vector kernel sums at once. */
  public final float[] productParts = new float[8 * Algebra.FLOAT_LANES];

  private Scratch() {}

  /** Returns this thread's arrays. */
  public static Scratch get() {
    return OF_THREAD.get();
  }
}
