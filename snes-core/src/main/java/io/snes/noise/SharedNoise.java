package io.snes.noise;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Watches the noise that the candidates of a generation share, because they have one seed.
 *
 * <p>Noise that is added to all their values changes no rank. But if the seed picks a scenario,
 * such as a day's demand, each generation pulls the mean towards another point. Ranks would then
 * give a mild day the weight of a ruinous one, and a larger population would not help. So the
 * search goes by values and takes ever shorter steps, as stochastic gradient descent does.
 */
final class SharedNoise {
  /** Steps shrink by this power of the time. Between 0.5 and 1 they settle, yet get anywhere. */
  private static final double DECAY = 0.7;

  /** The costs of the mean under a series of seeds. */
  private double[] atMean = {};

  /** The stretches without a gain since the noise was found to steer the search; 0 before. */
  private int stalls;

  void observeMean(double[] costs) {
    atMean = costs.clone();
  }

  /**
   * Takes a neighbour's costs under the same seeds, and looks whether the seed decides who wins.
   */
  void observeNeighbour(double[] costs) {
    boolean wins = false;
    boolean loses = false;
    for (int k = 0; k < Math.min(costs.length, atMean.length); k++) {
      wins |= costs[k] < atMean[k];
      loses |= costs[k] > atMean[k];
    }
    if (wins && loses) {
      countStall();
    }
  }

  /** Takes note that this noise has kept the search from gaining, and shortens the steps. */
  void countStall() {
    stalls++;
  }

  boolean steersSearch() {
    return stalls > 0;
  }

  /** Returns the factor on every step. */
  double stepFactor() {
    return StrictMath.pow(1.0 + stalls, -DECAY);
  }

  /** Returns how far the seed has moved the mean's cost. */
  double range() {
    Sample costs = Sample.ofFinite(atMean);
    return costs.size() == 0 ? 0 : costs.highest() - costs.lowest();
  }

  void write(Output out) throws IOException {
    out.reals(atMean);
    out.integer(stalls);
  }

  static SharedNoise read(Input in) throws IOException {
    SharedNoise noise = new SharedNoise();
    noise.atMean = in.reals("the mean's costs by seed");
    noise.stalls = in.smallCount("stalls");
    return noise;
  }
}
