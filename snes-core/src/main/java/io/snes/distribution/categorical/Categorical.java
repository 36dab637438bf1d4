package io.snes.distribution.categorical;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Rows;
import io.snes.input.Checks;
import io.snes.kernel.UniformStream;
import io.snes.space.Choices;
import io.snes.space.Domain;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The probability of each option of each choice. It follows the natural gradient of the ranks, and
 * keeps a margin, as CatCMA does (Hamano and others, GECCO 2024). Unlike there, the rate is fixed
 * and a generation is a stratified sample.
 */
public final class Categorical {
  /** The share of the candidates that differ from the leaders once all choices have settled. */
  private static final double MARGIN = 0.05;

  /** That share where all variables are choices, so that any other candidate is a repeat. */
  private static final double MARGIN_OF_CHOICES_ALONE = 0.3;

  /** The rate for a population of ten. A larger one knows more, and may go farther. */
  private static final double RATE = 0.35;

  /** A choice has settled once its leader has this probability. */
  private static final double SETTLED = 0.75;

  private final Choices choices;

  /** By choice and option. */
  private final double[][] probabilities;

  /** By choice: its likeliest option. */
  private final int[] leaders;

  private boolean held;

  /** Counts the changes, so that a sample can be kept until the next one. */
  private long version;

  /** Makes all options equally likely. Those of the start lead until others are likelier. */
  public Categorical(Choices choices, double[] start) {
    this.choices = choices;
    this.probabilities = new double[choices.count()][];
    this.leaders = new int[choices.count()];
    Arrays.setAll(probabilities, choice -> new double[choices.options(choice)]);
    reset(start);
  }

  /** Returns the memory of a domain's choices, with samples of this size. */
  public static long bytes(Domain domain, int size) {
    if (!domain.hasChoices()) {
      return 0;
    }
    Choices choices = new Choices(domain);
    long ofSamples = (long) (Integer.BYTES + Double.BYTES) * size * choices.count();
    return Double.BYTES * choices.allOptions() + ofSamples + Space.bytes(domain);
  }

  public Choices choices() {
    return choices;
  }

  long version() {
    return version;
  }

  /** Forgets all that was learned. */
  public void reset(double[] start) {
    version++;
    System.arraycopy(choices.optionsOf(start), 0, leaders, 0, leaders.length);
    for (double[] row : probabilities) {
      Arrays.fill(row, 1.0 / row.length);
    }
  }

  /** Gives every candidate the leading options, or lets the others be drawn again. */
  public void hold(boolean still) {
    held = still;
    version++;
  }

  /** Moves each probability a share of the way to certainty of a point's options. */
  public void moveTowards(double[] point, double share) {
    int[] options = choices.optionsOf(point);
    for (int choice = 0; choice < options.length; choice++) {
      double[] row = probabilities[choice];
      Arrays.setAll(row, option -> (1 - share) * row[option]);
      row[options[choice]] += share;
      finishUpdate(choice);
    }
  }

  /**
   * Returns the options of so many candidates. Each option occurs as often as its probability says,
   * to within one, so that a small population leaves none out by bad luck.
   */
  public int[][] sample(int size, UniformStream random) {
    if (held) {
      return Stream.generate(leaders::clone).limit(size).toArray(int[][]::new);
    }
    int[][] sample = new int[size][leaders.length];
    for (int choice = 0; choice < leaders.length; choice++) {
      double[] row = probabilities[choice];
      double offset = random.next();
      int option = 0;
      double cumulative = row[0];
      for (int k = 0; k < size; k++) {
        while (cumulative <= (k + offset) / size && option < row.length - 1) {
          cumulative += row[++option];
        }
        // A shuffle as it goes (Fisher and Yates), or all choices would rise together.
        int place = random.below(k + 1);
        sample[k][choice] = sample[place][choice];
        sample[place][choice] = option;
      }
    }
    return sample;
  }

  /**
   * Learns from candidates, wherever they came from.
   *
   * @param weights by candidate: above zero if it did better than the average one
   * @param pace a factor on the rate
   */
  void update(int[][] sample, double[] weights, double pace) {
    double rate = pace * Math.min(1, RATE * Math.sqrt(sample.length / 10.0));
    for (int choice = 0; choice < leaders.length; choice++) {
      for (int k = 0; k < sample.length; k++) {
        probabilities[choice][sample[k][choice]] += rate * weights[k];
      }
      finishUpdate(choice);
    }
  }

  /** Gives every option its least probability, makes the sum 1 again, and finds the leader. */
  private void finishUpdate(int choice) {
    version++;
    double[] row = probabilities[choice];
    double margin = choices.hasOrdered() ? MARGIN : MARGIN_OF_CHOICES_ALONE;
    double least = margin / leaders.length / Math.max(1, row.length - 1);
    double excess = 0;
    for (double probability : row) {
      excess += Math.max(0, probability - least);
    }
    double factor = (1 - least * row.length) / excess;
    Arrays.setAll(row, option -> least + factor * Math.max(0, row[option] - least));
    for (int option = 0; option < row.length; option++) {
      leaders[choice] = row[option] > row[leaders[choice]] ? option : leaders[choice];
    }
  }

  /** Returns the mean of any coordinate, given the Gaussian's. That of a choice is its leader. */
  public double mean(int i, double[] gaussian) {
    int place = choices.placeOf(i);
    return choices.isChoice(i) ? choices.value(place, leaders[place]) : gaussian[place];
  }

  /** Says whether every leader is clearly ahead. */
  public boolean isSettled() {
    return IntStream.range(0, leaders.length)
        .allMatch(choice -> probabilities[choice][leaders[choice]] >= SETTLED);
  }

  /** Says whether these options are all the likeliest ones. */
  public boolean areLeaders(int[] options) {
    return Arrays.equals(options, leaders);
  }

  /**
   * Returns the sigma of any coordinate, given the Gaussian's. That of a choice is the root of the
   * probability that it differs from its leader, and is never zero.
   */
  public double sigma(int i, double[] gaussian) {
    int place = choices.placeOf(i);
    return choices.isChoice(i)
        ? Math.sqrt(Math.max(Math.ulp(1.0), 1 - probabilities[place][leaders[place]]))
        : gaussian[place];
  }

  public void write(Output out) throws IOException {
    Rows.write(out, probabilities);
    for (int leader : leaders) {
      out.integer(leader);
    }
    out.flag(held);
  }

  public Categorical read(Input in) throws IOException {
    Rows.read(in, "probabilities", probabilities);
    for (int choice = 0; choice < leaders.length; choice++) {
      double[] row = probabilities[choice];
      Checks.each("probabilities", row, p -> p > 0 && p <= 1, "above 0, and at most 1");
      leaders[choice] = (int) in.upTo(row.length - 1, "leader");
    }
    held = in.flag("held");
    return this;
  }
}
