package io.snes.distribution.correlated.lowrank;

import static io.snes.distribution.correlated.lowrank.LowRankSample.TILE;
import static io.snes.kernel.Kernel.MAX_MEAN;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.distribution.Candidates;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.distribution.correlated.NormalRows;
import io.snes.distribution.correlated.Recombination;
import io.snes.distribution.diagonal.Acceleration;
import io.snes.kernel.Algebra;
import io.snes.kernel.Kernel;
import io.snes.kernel.Scratch;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The accelerated rule, on steps that are stretched along a few learned directions. Time and memory
 * are linear in d.
 */
final class LowRankRule implements UpdateRule {
  /** The most generations whose evidence is gathered before the directions and scales change. */
  private static final int MAX_PERIOD = 32;

  private final LowRankState state;
  private final Moments moments;
  private final Directions directions;
  private final Tuning tuning;
  private final Acceleration acceleration;

  /** By block and candidate: room for as many steps as may be kept. */
  private final float[][][] room;

  /** How much of the shape's path is renewed in a generation. */
  private final double shapeMemory;

  // The rates at which directions are learned from that path, and from the population.
  private final double fromPath;
  private final double fromSamples;

  private @Nullable LowRankSample lastSample;

  LowRankRule(LowRankState state, Tuning tuning) {
    this.state = state;
    this.moments = state.moments;
    this.directions = state.directions;
    this.tuning = tuning;
    int d = moments.dimension();
    int size = tuning.size();
    acceleration = new Acceleration(moments, state.stepPath, tuning);
    long perBlock = (long) Float.BYTES * size * directions.length(0);
    room = new float[(int) Math.min(directions.blocks(), tuning.cacheBytes() / perBlock)][][];
    Arrays.setAll(room, block -> new float[size][directions.length(block)]);

    Recombination recombination = Recombination.of(tuning, d);
    double parents = recombination.parents();
    double shapeRate = 1 / (5 * (d + 2.0) + parents / 2);
    // A low rank cannot hold all that a large population shows, and would be misled by the rest.
    double evidence = 2.2 * Math.sqrt(recombination.usualShare()) * recombination.evidence();
    shapeMemory = 0.5 * Math.sqrt(parents * shapeRate);
    fromPath = tuning.pace() * 0.2 * shapeRate;
    fromSamples = tuning.pace() * Math.min(Recombination.MAX_SHAPE_RATE, evidence * shapeRate);
  }

  @Override
  public double[] utilities() {
    return Acceleration.utilities(moments.dimension(), tuning);
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    lastSample = LowRankSample.draw(tuning, state, generation, kernel, room, threads);
    return lastSample;
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    LowRankSample sample = Objects.requireNonNull(lastSample, "nothing has been sampled");
    update(sample.normals, sample.projections, selection, threads);
  }

  @Override
  public void update(GivenRows given, Selection selection, Parallel threads) {
    NormalRows normals = NormalRows.of(given, moments.dimension());
    double[][] projections =
        LowRankSample.project(directions, normals, tuning.size(), new float[0][][], threads);
    update(normals, projections, selection, threads);
  }

  private void update(
      NormalRows normals, double[][] projections, Selection selection, Parallel threads) {
    Weights weights = new Weights(selection.utilities(), projections, directions);
    long samples = (long) tuning.size() * moments.dimension();
    acceleration.begin(selection);
    state.shapePath.fade(shapeMemory, Acceleration.stepVariance(selection.utilities()));
    threads.forEach(directions.blocks(), samples, block -> learn(normals, weights, block));

    int generations = state.countGeneration();
    if (generations >= Math.min(MAX_PERIOD, 1.2 * moments.dimension() / tuning.size())) {
      Subspace.Rates rates = new Subspace.Rates(fromSamples, fromPath, generations);
      new DirectionUpdate(state, normals.kernel().algebra()).apply(rates, threads, samples);
    }
    double factor = acceleration.globalFactor(selection);
    threads.forEach(
        directions.blocks(),
        samples,
        block -> acceleration.finish(block * BLOCK, directions.width(block), factor));
  }

  /** Moves a block of the mean and of the paths, and gathers what it says of the shape. */
  private void learn(NormalRows normals, Weights weights, int block) {
    Algebra algebra = normals.kernel().algebra();
    int from = block * BLOCK;
    int width = directions.width(block);
    int length = directions.length(block);
    float[] step = new float[length];
    float[] squares = new float[length];
    sumRows(normals, weights, block, step, squares);

    Scratch scratch = Scratch.get();
    double[] gMean = scratch.gMean;
    double[] gSigma = scratch.gSigma;
    algebra.widen(step, length, gMean, 0);
    algebra.widen(squares, length, gSigma, 0);
    for (int i = 0; i < width; i++) {
      gMean[i] *= weights.unit;
      gSigma[i] = (gSigma[i] - weights.total) * weights.unit;
    }
    state.shapePath.extend(from, width, gMean);
    acceleration.learn(from, width, gMean, gSigma);
    for (int i = 0; i < width; i++) {
      // A huge learning rate must not make infinities, which could not be added or saved.
      double sum = state.scaleChanges[from + i] + gSigma[i];
      state.scaleChanges[from + i] = Math.min(Math.max(sum, -1e6), 1e6);
    }

    directions.shape(algebra, block, weights.stepAdditions, new float[][] {step}, Float.MAX_VALUE);
    algebra.widen(step, length, gMean, 0);
    moveMean(from, width, gMean, weights.unit);
  }

  /** Adds a block of each candidate's normals to the step, to the squares and to every pull. */
  private void sumRows(
      NormalRows normals, Weights weights, int block, float[] step, float[] squares) {
    float[][] tile = LowRankSample.SPARE.get();
    float[][] sums = Arrays.copyOf(state.pulls[block], directions.count() + 1);
    sums[directions.count()] = step;
    for (int first = 0; first < tuning.size(); first += TILE) {
      int rows = Math.min(TILE, tuning.size() - first);
      for (int k = 0; k < rows; k++) {
        normals.draw(first + k, block, tile[k]);
        FloatRows.addSquares(weights.inStep[first + k], tile[k], squares, step.length);
      }
      normals
          .kernel()
          .algebra()
          .combineEach(tile, rows, weights.byTile[first / TILE], step.length, sums);
    }
  }

  private void moveMean(int from, int width, double[] step, double unit) {
    double[] mean = moments.mean();
    double[] sigma = moments.sigma();
    double rate = acceleration.meanRate();
    for (int i = 0; i < width; i++) {
      double moved = mean[from + i] + rate * (unit * step[i]) * sigma[from + i];
      mean[from + i] = Math.min(Math.max(moved, -MAX_MEAN), MAX_MEAN);
    }
  }
}
