package io.snes.distribution.correlated.lowrank;

import static io.snes.kernel.Algebra.padded;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.Rows;
import io.snes.distribution.RuleState;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.kernel.Algebra;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;

/** What a {@link LowRankRule} has learned besides the mean and sigma. */
public final class LowRankState implements RuleState {
  final Moments moments;
  final Directions directions;

  /** The accelerated mode's path. */
  final EvolutionPath stepPath;

  /** Has a long memory, and so finds the directions of valleys. */
  final EvolutionPath shapePath;

  /**
   * By block and direction: the white change of the covariance times that direction, gathered since
   * the directions last changed. It finds the normals of walls, as power iteration would.
   */
  final float[][][] pulls;

  /** The change of each log sigma, gathered likewise. */
  final double[] scaleChanges;

  private int generations;

  public LowRankState(Moments moments, int capacity) {
    int d = moments.dimension();
    this.moments = moments;
    this.directions = new Directions(d, capacity);
    this.stepPath = new EvolutionPath(padded(d));
    this.shapePath = new EvolutionPath(padded(d));
    this.pulls = new float[directions.blocks()][][];
    Arrays.setAll(pulls, block -> new float[capacity][directions.length(block)]);
    this.scaleChanges = new double[d];
  }

  public static long bytes(int d, int capacity, int size) {
    double span = 2.0 * capacity + 1;
    double perBlock = span * span + size * (capacity + 4.0);
    double doubles = (capacity + 4.0) * d + (NormalStream.blocks(d) + 6) * perBlock;
    return (long) Math.min(Double.BYTES * doubles, 1e18);
  }

  @Override
  public UpdateRule tune(Tuning tuning) {
    return new LowRankRule(this, tuning);
  }

  /** Says whether the search could do without its directions. */
  public boolean hasOnlyWeakDirections() {
    return directions.areAllWeak();
  }

  /** Counts a generation, and returns how many have been gathered. */
  int countGeneration() {
    return ++generations;
  }

  void clearGathered() {
    for (float[][] block : pulls) {
      for (float[] pull : block) {
        Arrays.fill(pull, 0);
      }
    }
    Arrays.fill(scaleChanges, 0);
    generations = 0;
  }

  @Override
  public double leastVariance() {
    return directions.leastVariance();
  }

  @Override
  public void correlate(Algebra algebra, double[] row) {
    directions.shape(algebra, row);
  }

  @Override
  public void forgetPath() {
    stepPath.forget();
    shapePath.forget();
  }

  @Override
  public void write(Output out) throws IOException {
    stepPath.write(out);
    shapePath.write(out);
    directions.write(out);
    out.integer(generations);
    if (generations > 0) {
      for (int block = 0; block < pulls.length; block++) {
        FloatRows.write(out, directions.width(block), directions.count(), pulls[block]);
      }
      out.reals(scaleChanges);
    }
  }

  @Override
  public void read(Input in) throws IOException {
    stepPath.read(in);
    shapePath.read(in);
    directions.read(in);
    generations = in.smallCount("generations gathered");
    if (generations > 0) {
      for (int block = 0; block < pulls.length; block++) {
        FloatRows.read(in, "pull", directions.width(block), directions.count(), pulls[block]);
      }
      Rows.read(in, "changes of scale", scaleChanges);
    }
  }
}
