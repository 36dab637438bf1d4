package io.snes.distribution.correlated;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.BlockCandidates;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Rows;
import io.snes.distribution.Tuning;
import io.snes.input.Checks;
import io.snes.kernel.Algebra;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * A generation of mirrored candidates that are stretched along a few directions. Each pair's step
 * is kept as floats, or formed again at each use; the bits are the same.
 */
public final class LowRankSample extends BlockCandidates {
  /** The bounds count on no step being longer, in sigmas. */
  private static final float LIMIT = Math.nextDown((float) NormalStream.LIMIT);

  private static final int DIMENSIONS_PER_FOLLOWER = 16;

  /** Steps that are formed together share the loads of the directions. */
  private static final int TOGETHER = 2;

  private static final ThreadLocal<Room> ROOM =
      ThreadLocal.withInitial(() -> new Room(new double[TOGETHER][BLOCK], new float[BLOCK]));

  @SuppressWarnings("ArrayRecordComponent") // Rooms are never compared.
  private record Room(double[][] doubles, float[] floats) {}

  private final long seed;
  private final int size;
  private final Moments moments;
  private final Directions directions;
  private final NormalRows noise;
  private final double length;

  /** By pair: the projections of its noise on the directions, and then its squared length. */
  private final double[][] projections;

  /** By pair. */
  private final double[][] additions;

  /** By block and pair, for the first blocks. */
  private final float[][][] kept;

  private LowRankSample(
      long seed,
      int size,
      Moments moments,
      Directions directions,
      NormalRows noise,
      double[][] projections,
      float[][][] kept) {
    super(Kind.LOW_RANK, moments.dimension(), moments.space());
    this.seed = seed;
    this.size = size;
    this.moments = moments;
    this.directions = directions;
    this.noise = noise;
    this.projections = projections;
    this.additions = Arrays.stream(projections).map(directions::additions).toArray(double[][]::new);
    this.kept = kept;
    double squares = 0;
    for (int pair = 0; pair < projections.length; pair++) {
      squares += square(leaderOf(pair));
    }
    this.length = Math.sqrt(squares / projections.length);
  }

  /** Draws a generation, and keeps its steps in as many blocks as there is room for. */
  static LowRankSample draw(
      Tuning tuning,
      Moments moments,
      Directions directions,
      NormalRows noise,
      float[][][] room,
      Parallel threads) {
    int size = tuning.size();
    long samples = (long) size * moments.dimension();
    double[][][] shares = new double[directions.rows.length][][];
    threads.forEach(shares.length, samples, b -> shares[b] = project(directions, noise, size, b));
    double[][] projections = Rows.sum(shares);
    LowRankSample sample =
        new LowRankSample(tuning.seed(), size, moments, directions, noise, projections, room);
    threads.forEach(room.length, samples, sample::keep);
    return sample;
  }

  private static double[][] project(Directions directions, NormalRows noise, int size, int block) {
    double[] row = ROOM.get().doubles()[0];
    int count = directions.count() + 1;
    double[][] rows = Arrays.copyOf(directions.rows[block], count);
    rows[count - 1] = row;
    double[] products = Algebra.products(count);
    double[][] shares = new double[Pairs.count(size)][];
    for (int pair = 0; pair < shares.length; pair++) {
      noise.draw(pair, block, row, 0);
      noise.kernel().algebra().project(rows, count, row, directions.length(block), products);
      shares[pair] = Arrays.copyOf(products, count);
    }
    return shares;
  }

  NormalRows noise() {
    return noise;
  }

  double projection(int pair, int direction) {
    return projections[pair][direction];
  }

  /**
   * Returns the factor on a pair's noise, after which all pairs together have a mean square of 1.
   */
  double normaliser(int pair) {
    return Math.sqrt(square(leaderOf(pair)) / square(pair)) / length;
  }

  /** Returns the root mean square of the pairs as they are sampled. */
  double length() {
    return length;
  }

  /**
   * Returns the pair whose length this one takes. Equal lengths leave the ranking to the
   * directions, but among too many pairs they would hide that sigma is too wide.
   */
  private int leaderOf(int pair) {
    return pair - pair % Math.max(1, dimension() / DIMENSIONS_PER_FOLLOWER);
  }

  /** Returns the mean square of a pair's noise as it was drawn, which is never zero. */
  double square(int pair) {
    return projections[pair][directions.count()] / dimension() + 1e-100;
  }

  private void keep(int block) {
    for (int pair = 0; pair < projections.length; pair += TOGETHER) {
      int end = Math.min(pair + TOGETHER, projections.length);
      formSteps(pair, block, Arrays.copyOfRange(kept[block], pair, end));
    }
  }

  /** Writes a block of the steps of the pairs from {@code first} on. */
  private void formSteps(int first, int block, float[]... steps) {
    double[][] rows = ROOM.get().doubles();
    double[] factors = new double[steps.length];
    for (int s = 0; s < steps.length; s++) {
      noise.draw(first + s, block, rows[s], 0);
      factors[s] = length * normaliser(first + s);
    }
    double[][] added = Arrays.copyOfRange(additions, first, first + steps.length);
    directions.shape(noise.kernel().algebra(), block, added, factors, rows);
    for (int s = 0; s < steps.length; s++) {
      noise.kernel().narrow(rows[s], 0, directions.width(block), steps[s], 0);
      limit(steps[s], directions.width(block));
    }
  }

  private static void limit(float[] step, int width) {
    for (int i = 0; i < width; i++) {
      step[i] = Math.max(-LIMIT, Math.min(LIMIT, step[i]));
    }
  }

  @Override
  protected void formBlock(int k, int from, int width, double[] into, int at) {
    int pair = k < projections.length ? k : k - projections.length;
    int block = from / BLOCK;
    float[] spare = ROOM.get().floats();
    float[] step = block < kept.length ? kept[block][pair] : spare;
    if (block >= kept.length) {
      formSteps(pair, block, step);
    }
    if (k != pair) {
      negate(step, width, spare);
      step = spare;
    }
    noise.kernel().sample(moments.mean(), moments.sigma(), from, width, step, 0, into, at);
    space.toPoint(noise.kernel(), from, width, into, at);
  }

  private static void negate(float[] step, int width, float[] into) {
    for (int i = 0; i < width; i++) {
      into[i] = -step[i];
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  protected Kernel drawingKernel() {
    return noise.kernel();
  }

  @Override
  protected void writeFields(Output out) throws IOException {
    out.integer(seed);
    out.integer(noise.generation());
    out.integer(size);
    moments.write(out);
    out.integer(directions.variances.length);
    directions.write(out);
    Rows.write(out, projections);
  }

  public static LowRankSample read(Input in, Kernels kernels) throws IOException {
    long seed = in.integer();
    long generation = in.count("generation");
    int size = (int) Checks.atLeast(1, "size", in.length("population"));
    Moments moments = Moments.read(in);
    int d = moments.dimension();
    Directions directions = new Directions(d, (int) in.upTo(d, "directions"));
    directions.read(in);
    double[][] projections = new double[Pairs.count(size)][directions.count() + 1];
    Rows.read(in, "projections", projections);
    Kernel kernel = kernels.forSamples((long) size * d);
    NormalRows noise = new NormalRows(new NormalStream(seed, d), d, generation, kernel);
    return new LowRankSample(seed, size, moments, directions, noise, projections, new float[0][][]);
  }
}
