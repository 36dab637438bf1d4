package io.snes.examples;

import io.snes.FloatObjective;
import io.snes.Snes;
import io.snes.Trial;
import java.util.Random;

/**
 * Trains a network on minibatches to tell two interleaved spirals apart.
 *
 * <pre>{@code
 * SpiralNetwork training = new SpiralNetwork(1);
 * Result result = training.search().build().runFloats(training);
 * double unseen = new SpiralNetwork(2).errorRate(result.point());
 * }</pre>
 *
 * <p>The trial's seed picks the minibatch. So all candidates of a generation are judged on the same
 * examples, and the luck of the draw cannot upset their ranking.
 */
public final class SpiralNetwork implements FloatObjective.WithTrial {
  private static final int EXAMPLES = 10_000;
  private static final int BATCH = 32;
  private static final int UNITS = 32;

  /** Each hidden unit has two inputs, a bias and an output. */
  public static final int WEIGHTS = 4 * UNITS;

  // Even examples lie on one spiral, and odd ones on the other.
  private final float[] xs = new float[EXAMPLES];
  private final float[] ys = new float[EXAMPLES];

  /** Draws examples. Another seed gives other points of the same spirals. */
  public SpiralNetwork(long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < EXAMPLES; i++) {
      double radius = 0.2 + 1.8 * random.nextDouble();
      double angle = Math.PI * (1.5 * radius + i % 2);
      xs[i] = (float) (radius * StrictMath.cos(angle) + 0.05 * random.nextGaussian());
      ys[i] = (float) (radius * StrictMath.sin(angle) + 0.05 * random.nextGaussian());
    }
  }

  /** Returns a search from zero weights. Its result is the mean, not one batch's lucky winner. */
  public Snes.Builder search() {
    return Snes.minimizing(new double[WEIGHTS]).sigma(0.3).noisy().maxEvaluations(100_000);
  }

  /** Returns the hinge loss on this generation's minibatch. Thread-safe. */
  @Override
  public double evaluate(float[] weights, Trial trial) {
    Random batch = new Random(trial.seed());
    double loss = 0;
    for (int drawn = 0; drawn < BATCH; drawn++) {
      loss += Math.max(0, 1 - margin(weights, batch.nextInt(EXAMPLES)));
    }
    return loss / BATCH;
  }

  /** Returns the share of all examples that these weights get wrong. */
  public double errorRate(double[] point) {
    float[] weights = new float[WEIGHTS];
    for (int i = 0; i < WEIGHTS; i++) {
      weights[i] = (float) point[i];
    }
    int errors = 0;
    for (int example = 0; example < EXAMPLES; example++) {
      errors += margin(weights, example) > 0 ? 0 : 1;
    }
    return (double) errors / EXAMPLES;
  }

  /** Returns the network's output, with the sign that makes it positive if it is right. */
  private float margin(float[] w, int example) {
    float output = 0;
    for (int at = 0; at < WEIGHTS; at += 4) {
      float input = w[at] * xs[example] + w[at + 1] * ys[example] + w[at + 2];
      output += w[at + 3] * input / (1 + Math.abs(input));
    }
    return example % 2 == 0 ? output : -output;
  }
}
