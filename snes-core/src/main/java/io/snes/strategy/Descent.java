package io.snes.strategy;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.distribution.Parallel;
import io.snes.evaluation.Scores;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.ranking.ConstrainedRanker;
import io.snes.ranking.NoiseControl;
import io.snes.ranking.Ranking;
import io.snes.ranking.Spread;
import io.snes.stopping.Limits;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The evolution strategy itself, from one restart to the next: sample, rank, update. */
@SuppressWarnings("NullAway.Init") // open sets the fields.
public final class Descent {
  private final Setup setup;
  private final Distribution distribution;
  private int size;
  private int restarts;

  /** Made when the objective first states a constraint. */
  private @Nullable ConstrainedRanker constraints;

  private @Nullable NoiseControl noise;

  // Not saved.
  private Limits limits;
  private Kernels kernels;
  private int threads;
  private Ranking ranking;
  private double pace;
  private long bytesPerCandidate;

  public Descent(Setup setup, Distribution distribution) {
    this.setup = setup;
    this.distribution = distribution;
    this.size = setup.populationSize();
    this.noise = setup.isNoisy() ? new NoiseControl(size) : null;
  }

  /** Makes it ready for this process. */
  public void open(Limits limits, Kernels kernels, int threads) {
    this.limits = limits;
    this.kernels = kernels;
    this.threads = threads;
    tune();
  }

  private void tune() {
    long noiseBytes = Memory.forNoise(Memory.needed(setup, size, threads));
    boolean exactValues = constraints == null && noise == null;
    pace = noise == null ? 1 : noise.sigmaRate();
    ranking =
        new Ranking(distribution.tune(setup.tuning(size, pace, exactValues, limits, noiseBytes)));
  }

  public Candidates sample(long generation, Parallel team) {
    if (!distribution.isTuned()) {
      tune();
    }
    Kernel kernel =
        kernels.forSamples(
            (long) size * setup.dimension() * distribution.mode().work(setup.dimension()));
    return distribution.sample(generation, kernel, team);
  }

  /** Learns from the last sample, and sums its costs up. */
  public Spread update(double[] costs, Scores scores, Parallel team) {
    Spread spread = summarise(costs);
    if (constraints != null) {
      ranking.rank(constraints.merits(costs, scores.rows()));
    }
    if (!ranking.isFlat()) {
      distribution.update(ranking, team);
    }
    if (noise != null) {
      noise.observe(costs);
      adaptTo(noise);
    }
    return spread;
  }

  public Spread summarise(double[] costs) {
    return Spread.of(costs, ranking);
  }

  /** Returns the order of points under constraints; null while no objective has stated any. */
  public @Nullable ConstrainedRanker constraintsAfter(Scores scores) {
    if (constraints == null && scores.statesConstraints()) {
      constraints = new ConstrainedRanker(setup.dimension());
      distribution.requireTuning();
    }
    return constraints;
  }

  /** Says whether the next population is to be the mean over and over, to measure the noise. */
  public boolean wantsRepeats() {
    return noise != null && noise.wantsRepeats();
  }

  public void observeRepeats(double[] costs) {
    if (noise != null) {
      double widening = noise.observeRepeats(costs);
      if (widening != 1) {
        distribution.setSigma(i -> widening * distribution.sigma(i));
      }
      adaptTo(noise);
    }
  }

  private void adaptTo(NoiseControl control) {
    int wanted =
        control.populationSize() > size
            ? affordable(setup.roundUp(control.populationSize()))
            : size;
    if (wanted != size || control.sigmaRate() != pace) {
      size = wanted;
      tune();
    }
  }

  private int affordable(long wanted) {
    return wanted <= size || Memory.allowsGrowth(setup, wanted, bytesPerCandidate)
        ? (int) wanted
        : size;
  }

  /** Takes note of the memory that evaluating needs, which limits the population's growth. */
  public void reserve(long bytes) {
    bytesPerCandidate = bytes;
  }

  /** Returns twice the size that this descent began with, if that fits. */
  public int sizeAfterRestart() {
    return affordable((long) setup.populationSize() << Math.min(restarts + 1, Integer.SIZE - 1));
  }

  /**
   * Begins again with a larger population.
   *
   * @param inPlace keeps the distribution, for a search that noise has stopped
   */
  public void restart(boolean inPlace) {
    size = inPlace ? Math.max(size, sizeAfterRestart()) : sizeAfterRestart();
    restarts++;
    if (!inPlace) {
      distribution.restart(setup.mode());
      if (constraints != null) {
        constraints.restart();
      }
    }
    noise = noise == null ? null : new NoiseControl(size);
    tune();
  }

  public int size() {
    return size;
  }

  public int restarts() {
    return restarts;
  }

  public void write(Output out) throws IOException {
    out.integer(restarts);
    out.integer(size);
    out.flag(constraints != null);
    if (constraints != null) {
      constraints.write(out);
    }
    if (noise != null) {
      noise.write(out);
    }
  }

  public void read(Input in) throws IOException {
    restarts = in.smallCount("restarts made");
    if (in.isFormat1()) { // Each restart doubled the population, up to 2^20.
      for (int r = 0; r < restarts && size <= 1 << 19; r++) {
        size *= 2;
      }
      return;
    }
    size = (int) Checks.atLeast(2, "population", in.smallCount("population"));
    Checks.require(setup.roundUp(size) == size, "population", size, "a multiple of the utilities");
    constraints = in.flag("constrained") ? ConstrainedRanker.read(in, setup.dimension()) : null;
    noise = noise == null ? null : NoiseControl.read(in);
  }
}
