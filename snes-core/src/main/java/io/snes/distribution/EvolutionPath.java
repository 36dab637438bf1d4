package io.snes.distribution;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import java.io.IOException;
import java.util.Arrays;

/** A fading sum of the mean's white steps. It is long if they keep their direction. */
public final class EvolutionPath {
  private final double[] sum;

  /** What a random ranking would make of each coordinate's variance. It grows from 0 to 1. */
  private double variance;

  // For this generation.
  private double kept;
  private double gain;

  public EvolutionPath(int length) {
    sum = new double[length];
  }

  /** Returns the path itself, and not a copy. */
  public double[] values() {
    return sum;
  }

  public double variance() {
    return variance;
  }

  /** Returns how far a coordinate's square exceeds what a random ranking would give. */
  public double excess(int i) {
    return sum[i] * sum[i] - variance;
  }

  /**
   * Begins a generation.
   *
   * @param renewal the share of the path that fades
   * @param stepVariance of the step to come, if the ranking was random
   */
  public void fade(double renewal, double stepVariance) {
    double fresh = renewal * (2 - renewal);
    kept = 1 - renewal;
    gain = stepVariance > 0 ? Math.sqrt(fresh / stepVariance) : 0;
    variance = (1 - fresh) * variance + fresh;
  }

  /** Begins a generation whose step is to be left out. */
  public void fadeWithoutStep(double renewal) {
    kept = 1 - renewal;
    gain = 0;
    variance *= kept * kept;
  }

  /** Adds a range of the step, and returns that range's share of the squared length. */
  public double extend(int from, int width, double[] step) {
    double squares = 0;
    for (int i = 0; i < width; i++) {
      double extended = kept * sum[from + i] + gain * step[i];
      sum[from + i] = extended;
      squares += extended * extended;
    }
    return squares;
  }

  public void forget() {
    Arrays.fill(sum, 0);
    variance = 0;
  }

  public void write(Output out) throws IOException {
    out.reals(sum);
    out.real(variance);
  }

  public void read(Input in) throws IOException {
    System.arraycopy(in.finiteReals("path", sum.length), 0, sum, 0, sum.length);
    variance = in.real();
    Checks.require(variance >= 0 && variance < 2, "the path's variance", variance, "about 1");
  }
}
