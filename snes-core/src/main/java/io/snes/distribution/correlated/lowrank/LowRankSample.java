package io.snes.distribution.correlated.lowrank;

import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.BlockCandidates;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Rows;
import io.snes.distribution.Tuning;
import io.snes.distribution.correlated.NormalRows;
import io.snes.input.Checks;
import io.snes.kernel.Algebra;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * A generation of candidates that are stretched along a few directions. Their steps are kept, or
 * formed again at each use; the bits are the same.
 */
public final class LowRankSample extends BlockCandidates {
  /** The rows that are worked on together, so that each load of a direction serves them all. */
  static final int TILE = 4;

  /** This thread's rows for normals that are not kept. */
  static final ThreadLocal<float[][]> SPARE = ThreadLocal.withInitial(() -> new float[TILE][BLOCK]);

  /** The bounds count on no step being longer, in sigmas. */
  private static final float LIMIT = Math.nextDown((float) NormalStream.LIMIT);

  final NormalRows normals;

  /** By candidate: the projections of its normals on the directions. */
  final double[][] projections;

  private final long seed;
  private final long generation;
  private final Moments moments;
  private final Directions directions;

  /** By candidate. */
  private final float[][] additions;

  /** By block and candidate, for the first blocks. */
  private final float[][][] kept;

  private LowRankSample(
      long seed,
      long generation,
      Moments moments,
      Directions directions,
      NormalRows normals,
      double[][] projections,
      float[][][] kept) {
    super(Kind.LOW_RANK, moments.dimension(), moments.space());
    this.seed = seed;
    this.generation = generation;
    this.moments = moments;
    this.directions = directions;
    this.normals = normals;
    this.projections = projections;
    this.additions = directions.additions(projections);
    this.kept = kept;
  }

  /** Draws a generation, and keeps its steps in as many blocks as there is room for. */
  static LowRankSample draw(
      Tuning tuning,
      LowRankState state,
      long generation,
      Kernel kernel,
      float[][][] room,
      Parallel threads) {
    int d = state.moments.dimension();
    NormalRows normals = NormalRows.of(new NormalStream(tuning.seed(), d), d, generation, kernel);
    double[][] projections = project(state.directions, normals, tuning.size(), room, threads);
    LowRankSample sample =
        new LowRankSample(
            tuning.seed(), generation, state.moments, state.directions, normals, projections, room);
    threads.forEach(room.length, (long) tuning.size() * d, sample::shapeKept);
    return sample;
  }

  /**
   * Returns the projections of so many rows, and leaves as many blocks of them as fit in the room.
   */
  static double[][] project(
      Directions directions, NormalRows normals, int size, float[][][] room, Parallel threads) {
    double[][][] shares = new double[directions.blocks()][size][directions.count()];
    threads.forEach(
        shares.length,
        (long) size * directions.dimension,
        block -> projectBlock(directions, normals, block, room, shares[block]));
    return Rows.sum(shares);
  }

  /** Draws a block of every candidate's normals, and writes its share of their projections. */
  private static void projectBlock(
      Directions directions, NormalRows normals, int block, float[][][] room, double[][] shares) {
    Algebra algebra = normals.kernel().algebra();
    for (int first = 0; first < shares.length; first += TILE) {
      int end = Math.min(first + TILE, shares.length);
      float[][] tile =
          block < room.length ? Arrays.copyOfRange(room[block], first, end) : SPARE.get();
      for (int k = first; k < end; k++) {
        normals.draw(k, block, tile[k - first]);
      }
      algebra.projectEach(
          directions.rows[block],
          directions.count(),
          tile,
          directions.length(block),
          Arrays.copyOfRange(shares, first, end));
    }
  }

  private void shapeKept(int block) {
    for (int first = 0; first < size(); first += TILE) {
      int end = Math.min(first + TILE, size());
      shape(first, end, block, Arrays.copyOfRange(kept[block], first, end));
    }
  }

  private void shape(int first, int end, int block, float[][] rows) {
    float[][] added = Arrays.copyOfRange(additions, first, end);
    directions.shape(normals.kernel().algebra(), block, added, rows, LIMIT);
  }

  private float[] step(int k, int block) {
    if (block < kept.length) {
      return kept[block][k];
    }
    float[][] spare = SPARE.get();
    normals.draw(k, block, spare[0]);
    shape(k, k + 1, block, spare);
    return spare[0];
  }

  @Override
  protected void formBlock(int k, int from, int width, double[] into, int at) {
    float[] step = step(k, from / BLOCK);
    normals.kernel().sample(moments.mean(), moments.sigma(), from, width, step, 0, into, at);
    space.toPoint(normals.kernel(), from, width, into, at);
  }

  /** A bunch takes memory, which is to spare if all steps could be kept. */
  @Override
  public int bunchSize() {
    return kept.length == directions.blocks() && size() >= TILE ? TILE : 1;
  }

  /** Goes block by block, and so fetches the mean and sigma once. */
  @Override
  public void copyBunchTo(int first, double[][] into) {
    moments.forEachBlock(
        (from, width) -> {
          for (int j = 0; j < into.length; j++) {
            formBlock(first + j, from, width, into[j], from);
          }
        });
  }

  @Override
  public int size() {
    return projections.length;
  }

  @Override
  protected Kernel drawingKernel() {
    return normals.kernel();
  }

  @Override
  protected void writeFields(Output out) throws IOException {
    out.integer(seed);
    out.integer(generation);
    out.integer(size());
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
    double[][] projections = new double[size][directions.count()];
    Rows.read(in, "projections", projections);
    Kernel kernel = kernels.forSamples((long) size * d);
    NormalRows normals = NormalRows.of(new NormalStream(seed, d), d, generation, kernel);
    return new LowRankSample(
        seed, generation, moments, directions, normals, projections, new float[0][][]);
  }
}
