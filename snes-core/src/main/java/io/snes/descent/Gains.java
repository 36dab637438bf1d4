package io.snes.descent;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import java.io.IOException;

/**
 * Judges whether a descent still gains faster than sampling would.
 *
 * <p>The <em>promise</em> of a point is the squared length of its gradient, in units of the
 * curvature. For the price of a gradient, sampling gains a small share of it. On a smooth function
 * a step gains more than that, or else makes the promise itself fall. On a kink the gains vanish
 * and the promise stays.
 */
final class Gains {
  /** The share of the promise that a step must gain. */
  private static final double SAMPLING_SHARE = 0.01;

  /** The descent ends after this many poor steps in a row. */
  private static final int MAX_POOR_STEPS = 3;

  /** At the last gradient. */
  private double cost;

  private double promise;
  private double lowestPromise = Double.POSITIVE_INFINITY;
  private double lastGain;
  private int poorSteps;

  Gains(double cost) {
    this.cost = cost;
  }

  /**
   * Takes note of a point whose gradient is known.
   *
   * @param negligible a gain that is too small to count
   */
  void record(double newCost, double newPromise, double negligible) {
    if (newCost < cost) {
      lastGain = cost - newCost;
      boolean beatsSampling =
          lastGain >= SAMPLING_SHARE * promise || newPromise < lowestPromise / 2;
      poorSteps = beatsSampling && lastGain > negligible ? 0 : poorSteps + 1;
    } else if (lastGain == 0) {
      lastGain = newPromise;
    }
    cost = newCost;
    promise = newPromise;
    lowestPromise = Math.min(lowestPromise, newPromise);
  }

  /** Takes note of a line search that found no lower point. */
  void recordFailure() {
    poorSteps++;
  }

  /** Returns the number of poor steps since the last good one. */
  int poorSteps() {
    return poorSteps;
  }

  boolean haveDriedUp() {
    return poorSteps >= MAX_POOR_STEPS;
  }

  /** Returns what the last step gained; before the first, what it is likely to gain. */
  double lastGain() {
    return lastGain;
  }

  double promise() {
    return promise;
  }

  void write(Output out) throws IOException {
    out.real(cost);
    out.real(promise);
    out.real(lowestPromise);
    out.real(lastGain);
    out.integer(poorSteps);
  }

  static Gains read(Input in) throws IOException {
    Gains gains = new Gains(in.real());
    gains.promise = in.real();
    gains.lowestPromise = in.real();
    gains.lastGain = in.real();
    gains.poorSteps = in.smallCount("poor steps");
    return gains;
  }
}
