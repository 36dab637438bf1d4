package io.snes.distribution.categorical;

import io.snes.distribution.Candidates;
import io.snes.distribution.Row;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.kernel.UniformStream;
import io.snes.space.Choices;
import io.snes.space.FixedVariables;
import java.util.Arrays;
import java.util.List;

/** Adds choices to the Gaussian's candidates, and learns from their ranks, under one tuning. */
public final class ChoiceRule {
  private static final long SALT = 0x63686f696365735fL;

  private final Categorical categorical;
  private final Choices choices;
  private final Tuning tuning;

  /** By candidate and choice. */
  private int[][] lastSample = {};

  // Single draws in a row share one stratified sample. It is kept while the probabilities stay.
  private int[][] shared = {};
  private long sharedNumber = -1;
  private long sharedVersion;

  public ChoiceRule(Categorical categorical, Tuning tuning) {
    this.categorical = categorical;
    this.choices = categorical.choices();
    this.tuning = tuning;
  }

  /** Completes a generation's ordered variables. It may be asked again, and then gives the same. */
  public Candidates complete(Candidates ordered, long generation) {
    lastSample = sample(generation);
    return new MixedCandidates(
        ordered,
        choices.dimension(),
        Arrays.stream(lastSample).map(choices::fixedAt).toArray(FixedVariables[]::new));
  }

  /** Completes the ordered variables of the single draw that has this number. */
  public double[] complete(double[] ordered, long number) {
    if (sharedNumber != number / tuning.size() || sharedVersion != categorical.version()) {
      sharedNumber = number / tuning.size();
      sharedVersion = categorical.version();
      shared = sample(-1 - sharedNumber); // No generation has a negative number.
    }
    return choices.fixedAt(shared[(int) (number % tuning.size())]).complete(ordered);
  }

  private int[][] sample(long number) {
    return categorical.sample(tuning.size(), new UniformStream(tuning.seed(), SALT, number));
  }

  /** Learns from the last generation, and returns the ranking that the Gaussian is to see. */
  public Selection update(Selection selection) {
    return update(lastSample, selection);
  }

  /** As {@link #update(Selection)}, from the points of single draws. */
  public Selection update(List<Row> rows, Selection selection) {
    return update(
        rows.stream().map(row -> choices.optionsOf(row.point())).toArray(int[][]::new), selection);
  }

  private Selection update(int[][] options, Selection selection) {
    boolean[] leading = new boolean[options.length];
    for (int k = 0; k < options.length; k++) {
      leading[k] = categorical.areLeaders(options[k]);
    }
    double[] weights =
        tuning.exactValues() && !selection.isLinear()
            ? Weights.ofBest(selection, options.length)
            : Weights.ofAll(selection, options.length);
    categorical.update(options, weights, tuning.pace());
    return new ValuesOfLeaders(selection, leading);
  }

  /**
   * A ranking that shows only the values of candidates with the leading options. Other options make
   * another function of the ordered variables, and would mislead a model of this one.
   */
  private static final class ValuesOfLeaders implements Selection {
    private final Selection all;
    private final boolean[] leading;

    ValuesOfLeaders(Selection all, boolean[] leading) {
      this.all = all;
      this.leading = leading;
    }

    @Override
    public double valueOf(int k) {
      return leading[k] ? all.valueOf(k) : Double.NaN;
    }

    @Override
    public double[] utilities() {
      return all.utilities();
    }

    @Override
    public int rankOf(int k) {
      return all.rankOf(k);
    }

    @Override
    public boolean extendsPaths() {
      return all.extendsPaths();
    }

    @Override
    public boolean isLinear() {
      return all.isLinear();
    }

    @Override
    public int tiesAt(int rank) {
      return all.tiesAt(rank);
    }
  }
}
