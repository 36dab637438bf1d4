package io.snes;

import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The diagonal Gaussian at one population size, and the sweep that takes it a generation on. */
final class Distribution {
  /** Below this many samples per generation, handing work to other threads costs what it gains. */
  private static final long PARALLEL_SAMPLES = 300_000;

  final Ranking ranking;

  private final Moments moments;
  private final Kernels kernels;
  private final Sampler sampler;
  private final Kernel.Step step;
  private final @Nullable Acceleration acceleration;

  /** The generation whose noise is kept. */
  private long drawn = -1;

  Distribution(Search search, Execution execution, int size, @Nullable Box box) {
    Setup setup = search.setup;
    Limits limits = search.limits;
    this.moments = search.moments;
    this.kernels = execution.kernels();
    this.ranking = new Ranking(setup.utilities(size));
    this.sampler =
        new Sampler(setup.seed, size, moments.mean, moments.sigma, box, execution.noiseBytes());
    this.step =
        new Kernel.Step(
            setup.meanRate(size), setup.sigmaRate(size), limits.minSigma, limits.maxSigma);
    this.acceleration = setup.accelerated ? new Acceleration(moments, size, step) : null;
  }

  /** Returns the population of a generation. Its noise is drawn here only if no sweep drew it. */
  Population population(long generation, Team team) {
    sampler.kernel = kernels.forSamples().apply(sampler.samples());
    if (drawn != generation) {
      forEachBlock(
          team,
          (worker, b) -> {
            sampler.blocks[b].draw(sampler.kernel, generation);
            confine(sampler.blocks[b]); // Only for its lists: the moments are confined already.
          });
      drawn = generation;
    }
    return new Population(sampler, generation);
  }

  /**
   * The fused sweep, one block at a time while it is in the cache: copy out the winner, sum this
   * generation's gradients, draw the next generation's noise, and update the mean and sigma.
   *
   * @param winner the candidate to write into {@code winnerPoint}, if that is not null
   */
  void sweep(long generation, int winner, double @Nullable [] winnerPoint, Team team) {
    double utilitySum = ranking.utilitySum();
    if (acceleration != null) {
      acceleration.beginGeneration(ranking.utilities);
    }
    forEachBlock(
        team,
        (worker, b) -> {
          NoiseBlock block = sampler.blocks[b];
          if (winnerPoint != null) {
            sampler.sampleBlock(generation, winner, block, winnerPoint, block.from);
          }
          Scratch scratch = Scratch.get();
          Arrays.fill(scratch.gMean, 0, block.width, 0);
          Arrays.fill(scratch.gSigma, 0, block.width, -utilitySum);
          block.accumulateAndAdvance(sampler.kernel, generation, ranking.utilities, scratch);
          update(block, scratch.gMean, scratch.gSigma);
        });
    drawn = generation + 1;
    if (acceleration != null) {
      scaleSigma(acceleration, team);
    }
  }

  private void update(NoiseBlock block, double[] gMean, double[] gSigma) {
    if (acceleration != null) {
      acceleration.update(sampler.kernel, block, gMean, gSigma);
      return;
    }
    sampler.kernel.update(
        moments.mean, moments.sigma, block.from, block.width, gMean, gSigma, step);
    confine(block);
  }

  /** The global factor depends on every block, so it takes a pass of its own. */
  private void scaleSigma(Acceleration acceleration, Team team) {
    double factor = acceleration.globalFactor(ranking);
    forEachBlock(
        team,
        (worker, b) -> {
          acceleration.scaleSigma(sampler.blocks[b], factor);
          confine(sampler.blocks[b]);
        });
  }

  private void confine(NoiseBlock block) {
    if (sampler.walls != null) {
      sampler.walls.confine(block, moments);
    }
  }

  /** Says whether a pass over all samples is worth sharing between threads. */
  boolean isLarge() {
    return sampler.samples() >= PARALLEL_SAMPLES;
  }

  private void forEachBlock(Team team, Job.Task task) {
    team.compute(sampler.blocks.length, isLarge(), task);
  }
}
