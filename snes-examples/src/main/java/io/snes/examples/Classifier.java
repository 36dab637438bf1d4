package io.snes.examples;

import io.snes.Objective;
import io.snes.Snes;
import java.util.Random;

/**
 * Fits a linear classifier of documents, one weight per word, to the error rate itself. That loss
 * is a staircase, whose gradient is zero wherever it exists.
 *
 * <pre>{@code
 * Classifier training = new Classifier(100_000, 1);
 * Result result =
 *     training.search().threads(2).checkpoint(file, Duration.ofMinutes(1)).build().run(training);
 * }</pre>
 *
 * <p>The documents are synthetic. Their words follow Zipf's law, and hidden weights label them.
 */
public final class Classifier implements Objective {
  /** The error rate at which the search stops. */
  public static final double TARGET = 0.1;

  private static final int DOCUMENTS = 20_000;
  private static final int LENGTH = 16;

  private final int vocabulary;
  private final int[] words = new int[DOCUMENTS * LENGTH];
  private final int[] labels = new int[DOCUMENTS];

  /** Draws documents. Another seed gives other documents, labelled by the same hidden weights. */
  public Classifier(int vocabulary, long seed) {
    this.vocabulary = vocabulary;
    Random random = new Random(seed);
    for (int i = 0; i < words.length; i++) {
      // The commonest 50 words are left out, as stop words are.
      double rank = 50 * StrictMath.pow(1 + vocabulary / 50.0, random.nextDouble()) - 50;
      words[i] = Math.min((int) rank, vocabulary - 1);
    }
    Random teacher = new Random(0);
    double[] hidden = new double[vocabulary];
    for (int word = 0; word < vocabulary; word++) {
      hidden[word] = teacher.nextGaussian();
    }
    for (int document = 0; document < DOCUMENTS; document++) {
      labels[document] = classify(document, hidden);
    }
  }

  /** Returns a search from zero weights. Only their ratios matter, so any sigma will do. */
  public Snes.Builder search() {
    return Snes.minimizing(new double[vocabulary]).target(TARGET);
  }

  /** Returns the share of documents that these weights get wrong. Thread-safe. */
  @Override
  public double evaluate(double[] weights) {
    int errors = 0;
    for (int document = 0; document < DOCUMENTS; document++) {
      errors += classify(document, weights) ^ labels[document];
    }
    return (double) errors / DOCUMENTS;
  }

  /**
   * Returns 1 for a negative score, else 0; from the sign bit, as a branch would be a coin toss.
   */
  private int classify(int document, double[] weights) {
    double score = 0;
    for (int i = 0; i < LENGTH; i++) {
      score += weights[words[document * LENGTH + i]];
    }
    return (int) (Double.doubleToRawLongBits(score) >>> 63);
  }
}
