package io.snes.kernel;

/**
 * The inner loops of SNES, each over at most one {@linkplain NormalStream#BLOCK block} of
 * coordinates.
 *
 * <p>{@link ScalarKernel} defines the results. Any other kernel gives the same bits, so it does the
 * same operations in the same order: no fused multiply-add, no library transcendentals, no sums
 * across lanes. Kernels hold no state.
 */
public interface Kernel {
  /** The largest magnitude of the mean. Any candidate is then finite. */
  double MAX_MEAN = 1e307;

  /** The largest sigma. */
  double MAX_SIGMA = 1e306;

  /** The smallest sigma. Steps then stay clear of subnormals, which some CPUs handle slowly. */
  double MIN_SIGMA = 1e-300;

  /** As a share of the mean, this step is at least 128 times the distance between floats. */
  float MIN_FLOAT_STEP = 0x1p-16f;

  /** With a sigma below this, steps in floats could be subnormal, and so imprecise and slow. */
  float MIN_FLOAT_SIGMA = 0x1p-90f;

  /** With a sigma above this, candidates in floats could overflow on the way. */
  float MAX_FLOAT_SIGMA = 0x1p100f;

  /**
   * Draws a run of standard normals, by the Box-Muller transform. Word j of the run gives the
   * normals at j and at j + count / 2.
   *
   * @param key from {@link NormalStream#key}
   * @param count a multiple of {@link NormalStream#GROUP}, at most {@link NormalStream#BLOCK}
   */
  void normals(long key, int count, float[] s, int sAt, Scratch scratch);

  /** Forms z = mean + sigma * s for {@code count} coordinates, starting at {@code from}. */
  void sample(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, double[] z, int zAt);

  /** Forms the same z, and rounds it to the nearest floats. */
  void sampleRounded(
      double[] mean, double[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt);

  /** Forms z = mean + sigma * s in floats throughout. */
  void sampleFloats(
      float[] mean, float[] sigma, int from, int count, float[] s, int sAt, float[] z, int zAt);

  /**
   * Says whether {@link #sampleFloats} is precise enough for {@code count} coordinates: each sigma
   * is above {@link #MIN_FLOAT_STEP} times its mean, and far from both ends of the floats' range.
   */
  boolean floatsSuffice(float[] mean, float[] sigma, int from, int count);

  /**
   * Forms four candidates, from rows of normals that lie end to end, and writes number k at {@code
   * zAt + k * zPitch} in {@code z[k]}. It reads the mean and sigma only once.
   */
  void sampleFour(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      float[] s,
      int sAt,
      double[][] z,
      int zAt,
      int zPitch);

  /**
   * Forms a whole candidate of d coordinates in each array of z, from rows that lie end to end. It
   * goes a few coordinates at a time through all of them, which is quickest for short rows.
   */
  void sampleColumns(double[] mean, double[] sigma, int d, float[] s, int sAt, double[][] z);

  /** Forms the same candidates, and rounds them to the nearest floats. */
  void sampleColumnsRounded(double[] mean, double[] sigma, int d, float[] s, int sAt, float[][] z);

  /** Folds {@code count} coordinates, starting at {@code from}, into the box, in place. */
  void fold(Box box, int from, int count, double[] z, int zAt);

  /**
   * Rounds {@code count} values in place to whole numbers, within limits that begin at {@code at}.
   */
  void round(double[] least, double[] greatest, int at, int count, double[] z, int zAt);

  /**
   * Replaces {@code count} values by their exponentials, within limits that begin at {@code at}.
   */
  void exponentiate(double[] least, double[] greatest, int at, int count, double[] z, int zAt);

  /** Rounds {@code count} values to the nearest finite floats. */
  void narrow(double[] z, int zAt, int count, float[] floats, int floatsAt);

  /**
   * Sets the scratch's gSigma to a value, and its gMean and moments to zero. Those past {@code
   * width} may be overwritten.
   */
  void clearSums(int width, double gSigmaStart, Scratch scratch);

  /**
   * Adds u * s and u * s * s to the scratch's moments, in floats, for one candidate after another.
   * The moments past {@code width} may be overwritten.
   *
   * @param s rows of {@code width} values, end to end, with {@link NormalStream#GROUP} to spare
   * @param first the index in {@code utilities} of the first row
   */
  void accumulate(
      float[] s, int sAt, int width, int rows, float[] utilities, int first, Scratch scratch);

  /**
   * Adds the scratch's moments to its gradients, which are doubles. Those past {@code width} may be
   * overwritten.
   */
  void carry(int width, Scratch scratch);

  /**
   * Moves {@code count} coordinates, starting at {@code from}, along their gradients. Those have
   * room for whole {@linkplain NormalStream#GROUP groups}, and may be overwritten.
   */
  void update(
      double[] mean,
      double[] sigma,
      int from,
      int count,
      double[] gMean,
      double[] gSigma,
      Step step);

  /** Says whether it draws a normal in less time than it takes to fetch one from far caches. */
  boolean outrunsMemory();

  /** Returns the loops of the correlated mode, of the same kind as this kernel's. */
  Algebra algebra();

  /** The learning rates of an update, and the range that it keeps sigma in. */
  record Step(double meanRate, double sigmaRate, double minSigma, double maxSigma) {}
}
