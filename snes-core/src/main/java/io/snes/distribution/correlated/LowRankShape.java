package io.snes.distribution.correlated;

import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Rows;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.kernel.Algebra;
import io.snes.kernel.Elementary;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Learns each coordinate's scale, and the few directions along which the search should be much
 * wider or narrower than that. Time and memory are linear in d.
 */
final class LowRankShape implements Shape {
  /** The most generations whose evidence is gathered before the directions change. */
  private static final int MAX_PERIOD = 32;

  /** Rows of noise that are summed together, while they are in the cache. */
  private static final int TILE = 20;

  /** A tile, and two more rows for the mean's step. */
  private static final ThreadLocal<double[][]> ROOM =
      ThreadLocal.withInitial(() -> new double[TILE + 2][BLOCK]);

  private final Moments moments;
  private final Directions directions;
  private final int blocks;

  // Gathered since the directions last changed, by block: the white change of the covariance times
  // each direction, and the change of each log variance. Both lack a multiple of totalSpread.
  private final double[][][] pulls;
  private final double[][] diagonal;
  private double totalSpread;
  private int gathered;

  LowRankShape(Moments moments, int capacity) {
    this.moments = moments;
    this.directions = new Directions(moments.dimension(), capacity);
    this.blocks = directions.rows.length;
    this.pulls = new double[blocks][][];
    this.diagonal = new double[blocks][];
    Arrays.setAll(pulls, block -> Algebra.matrix(capacity, directions.width(block)));
    Arrays.setAll(diagonal, block -> new double[directions.length(block)]);
  }

  static long bytes(int d, int capacity, int size) {
    double span = 2.0 * capacity + 2;
    double small = (NormalStream.blocks(d) + 6) * (span * span + size * (capacity + 4.0) / 2);
    return (long) Math.min(Double.BYTES * (span * d + small), 1e18);
  }

  @Override
  public Sampling tune(Tuning tuning, Rates rates) {
    NormalStream normals = new NormalStream(tuning.seed(), moments.dimension());
    int pairs = Pairs.count(tuning.size());
    long perBlock = (long) Float.BYTES * pairs * directions.width(0);
    float[][][] room = new float[(int) Math.min(blocks, tuning.noiseBytes() / perBlock)][][];
    Arrays.setAll(room, block -> new float[pairs][directions.width(block)]);
    return (generation, kernel, threads) -> {
      NormalRows white = new NormalRows(normals, moments.dimension(), generation, kernel);
      return new Generation(
          LowRankSample.draw(tuning, moments, directions, white, room, threads), rates);
    };
  }

  private final class Generation implements Sample {
    private final LowRankSample sample;
    private final Rates rates;

    Generation(LowRankSample sample, Rates rates) {
      this.sample = sample;
      this.rates = rates;
    }

    @Override
    public Candidates candidates() {
      return sample;
    }

    @Override
    public int drawn() {
      return sample.size();
    }

    @Override
    public void learn(Pairs pairs, Parallel threads, StepTaker taker) {
      int count = pairs.slope.length;
      // The weights of each pair's raw noise in the step, in the diagonal and in each pull.
      double[] inStep = new double[count];
      double[] inDiagonal = new double[count];
      double[][] inPulls = new double[directions.count()][count];
      double[] stepProjections = new double[directions.count()];
      for (int pair = 0; pair < count; pair++) {
        inStep[pair] = pairs.slope[pair] * sample.normaliser(pair);
        // Only its direction counts here: the common scale is the step size's to learn.
        inDiagonal[pair] = pairs.spread[pair] / sample.square(pair);
        for (int j = 0; j < directions.count(); j++) {
          inPulls[j][pair] = inDiagonal[pair] * sample.projection(pair, j);
          stepProjections[j] += inStep[pair] * sample.projection(pair, j);
        }
      }
      double[][] additions = {directions.additions(stepProjections)};
      double[] factors = {sample.length()};
      totalSpread += pairs.totalSpread;
      forEachBlock(
          threads,
          block -> {
            double[][] rows = ROOM.get();
            double[] white = rows[TILE];
            double[] shaped = rows[TILE + 1];
            sumBlock(block, inStep, inDiagonal, inPulls, rows);
            System.arraycopy(white, 0, shaped, 0, directions.length(block));
            directions.shape(algebra(), block, additions, factors, new double[][] {shaped});
            taker.take(block * BLOCK, directions.width(block), white, shaped);
          });
    }

    private void sumBlock(
        int block, double[] inStep, double[] inDiagonal, double[][] inPulls, double[][] rows) {
      int length = directions.length(block);
      Arrays.fill(rows[TILE], 0, length, 0);
      double[][] byPair = new double[inStep.length][];
      for (int first = 0; first < byPair.length; first += TILE) {
        int end = Math.min(first + TILE, byPair.length);
        for (int pair = first; pair < end; pair++) {
          byPair[pair] = rows[pair - first];
          sample.noise().draw(pair, block, byPair[pair], 0);
          addSquares(inDiagonal[pair], byPair[pair], diagonal[block]);
        }
        algebra().combine(byPair, first, end, inStep, 0, length, rows[TILE]);
        algebra().combineEach(byPair, first, end, inPulls, length, pulls[block]);
      }
    }

    private static void addSquares(double weight, double[] row, double[] sum) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += weight * row[i] * row[i];
      }
    }

    @Override
    public void adapt(EvolutionPath path, Selection selection, Parallel threads) {
      int d = moments.dimension();
      if (++gathered < Math.min(MAX_PERIOD, 0.6 * d / sample.size())) {
        return;
      }
      double[][][] shares = new double[blocks][][];
      forEachBlock(threads, block -> shares[block] = gram(span(block, path)));
      Subspace subspace = new Subspace(algebra(), Rows.sum(shares), directions);
      double[][] recipes =
          subspace.update(rates.fromSamples(), totalSpread, rates.fromPath(), path, gathered);
      forEachBlock(threads, block -> shares[block] = gram(turn(block, path, recipes, subspace)));
      directions.use(recipes.length);
      straighten(Rows.sum(shares), subspace.variances(), threads);
      totalSpread = 0;
      gathered = 0;
    }

    /** Returns a block of the rows that the new directions are made of. */
    private double[][] span(int block, EvolutionPath path) {
      int count = directions.count();
      double[][] span = Arrays.copyOf(directions.rows[block], 2 * count + 1);
      System.arraycopy(pulls[block], 0, span, count, count);
      int from = block * BLOCK;
      span[2 * count] = Arrays.copyOfRange(path.values(), from, from + directions.length(block));
      return span;
    }

    /** Returns the products of all rows with each other, as an upper triangle. */
    private double[][] gram(double[][] rows) {
      double[][] gram = Algebra.matrix(rows.length, rows.length);
      double[] products = Algebra.products(rows.length);
      for (int j = 0; j < rows.length; j++) {
        algebra().project(rows, j + 1, rows[j], rows[j].length, products);
        for (int i = 0; i <= j; i++) {
          gram[i][j] = products[i];
        }
      }
      return gram;
    }

    /**
     * Replaces a block of the directions, changes each coordinate's scale, and returns the rows.
     */
    private double[][] turn(int block, EvolutionPath path, double[][] recipes, Subspace subspace) {
      double[][] span = span(block, path);
      int length = directions.length(block);
      double[][] turned = new double[recipes.length][length];
      for (int j = 0; j < turned.length; j++) {
        algebra().combine(span, 0, span.length, recipes[j], 0, length, turned[j]);
      }
      changeScales(block, path, turned, subspace.variances());
      System.arraycopy(turned, 0, directions.rows[block], 0, turned.length);
      for (double[] pull : pulls[block]) {
        Arrays.fill(pull, 0);
      }
      Arrays.fill(diagonal[block], 0);
      return turned;
    }

    /**
     * Changes each coordinate's scale, and turns the directions against it. A valley then keeps its
     * course and a wall its normal, so the scales can be learned at their full rate.
     */
    private void changeScales(int block, EvolutionPath path, double[][] rows, double[] variances) {
      // A direction that lies along a coordinate would undo any change of its scale.
      double[] taken = new double[directions.length(block)];
      for (int j = 0; j < rows.length; j++) {
        addSquares(1 - Math.min(variances[j], 1 / variances[j]), rows[j], taken);
      }
      double[] growth = new double[taken.length];
      double[] shrinkage = new double[taken.length];
      for (int i = 0; i < directions.width(block); i++) {
        double fromPath = gathered * Rates.PATH_IN_DIAGONAL * path.excess(block * BLOCK + i);
        double change = rates.diagonal() / 2 * (diagonal[block][i] - totalSpread + fromPath);
        growth[i] = Elementary.exp(clamp(change * (1 - taken[i]) * (1 - taken[i]), -1, 1));
        shrinkage[i] = 1 / growth[i];
        moments.sigma()[block * BLOCK + i] *= growth[i];
      }
      for (int j = 0; j < rows.length; j++) {
        double[] row = rows[j];
        double[] against = variances[j] > 1 ? shrinkage : growth;
        for (int i = 0; i < row.length; i++) {
          row[i] *= against[i];
        }
      }
    }

    /** Makes the directions orthonormal again, and moves their lengths into their variances. */
    private void straighten(double[][] gram, double[] variances, Parallel threads) {
      int count = directions.count();
      Triangular.factor(algebra(), gram, count, count, 1e-9);
      for (int j = 0; j < count; j++) {
        double square = gram[j][j] * gram[j][j];
        double old = variances[j];
        double variance = old > 1 ? 1 + (old - 1) * square : 1 / (1 + (1 / old - 1) * square);
        directions.variances[j] = variance;
      }
      forEachBlock(
          threads,
          block -> {
            Triangular.solveTransposed(algebra(), gram, count, directions.rows[block]);
            double[] factors = directions.rescale(block);
            for (int i = 0; i < factors.length; i++) {
              moments.sigma()[block * BLOCK + i] *= factors[i];
            }
          });
    }

    private Algebra algebra() {
      return sample.noise().kernel().algebra();
    }

    private void forEachBlock(Parallel threads, IntConsumer task) {
      threads.forEach(blocks, (long) sample.size() * moments.dimension(), task);
    }
  }

  @Override
  public double leastVariance() {
    return directions.leastVariance();
  }

  @Override
  public void forgetPoints() {}

  @Override
  public void write(Output out) throws IOException {
    directions.write(out);
    for (double[][] block : pulls) {
      Rows.write(out, Arrays.copyOf(block, directions.count()));
    }
    Rows.write(out, diagonal);
    out.real(totalSpread);
    out.integer(gathered);
  }

  @Override
  public void read(Input in) throws IOException {
    directions.read(in);
    for (double[][] block : pulls) {
      Rows.read(in, "pull", Arrays.copyOf(block, directions.count()));
    }
    Rows.read(in, "diagonal", diagonal);
    totalSpread = in.real();
    gathered = (int) in.upTo(MAX_PERIOD, "generations gathered");
  }
}
