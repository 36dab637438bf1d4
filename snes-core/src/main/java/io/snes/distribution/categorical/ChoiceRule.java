package io.snes.distribution.categorical;

import io.snes.distribution.Candidates;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Parallel;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.kernel.Kernel;
import io.snes.kernel.UniformStream;
import io.snes.space.Choices;
import io.snes.space.FixedVariables;
import java.util.Arrays;

/** Draws and learns the choices, beside a rule that does so for the ordered variables. */
public final class ChoiceRule implements UpdateRule {
  private static final long SALT = 0x63686f696365735fL;

  /**
   * Single draws in a row make one stratified sample of at most this size, which each forms anew.
   */
  private static final int MOST_STRATIFIED = 32;

  private final UpdateRule ordered;
  private final Categorical categorical;
  private final Choices choices;
  private final Tuning tuning;

  /** By candidate and choice. */
  private int[][] lastSample = {};

  public ChoiceRule(UpdateRule ordered, Categorical categorical, Tuning tuning) {
    this.ordered = ordered;
    this.categorical = categorical;
    this.choices = categorical.choices();
    this.tuning = tuning;
  }

  @Override
  public double[] utilities() {
    return ordered.utilities();
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    UniformStream random = new UniformStream(tuning.seed(), SALT, generation);
    lastSample = categorical.sample(tuning.size(), random);
    return new MixedCandidates(
        ordered.sample(generation, kernel, threads),
        choices.dimension(),
        Arrays.stream(lastSample).map(choices::fixedAt).toArray(FixedVariables[]::new));
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    ordered.update(new ValuesOfLeaders(selection), threads);
    categorical.update(lastSample, selection, tuning.pace());
  }

  @Override
  public double[] withChoices(double[] point, long number) {
    int together = Math.min(tuning.size(), MOST_STRATIFIED);
    UniformStream random = new UniformStream(tuning.seed(), SALT, -1 - number / together);
    int[] options = categorical.sample(together, random)[(int) (number % together)];
    return choices.fixedAt(options).complete(point);
  }

  @Override
  public boolean copyProposalTo(double[] sample) {
    return ordered.copyProposalTo(sample);
  }

  @Override
  public void update(GivenRows given, Selection selection, Parallel threads) {
    lastSample =
        given.rows().stream().map(row -> choices.optionsOf(row.point())).toArray(int[][]::new);
    ordered.update(given, new ValuesOfLeaders(selection), threads);
    categorical.update(lastSample, selection, tuning.pace());
  }

  /**
   * A ranking that shows only the values of candidates with the leading options. Other options make
   * another function of the ordered variables, and would mislead a model of this one.
   */
  private final class ValuesOfLeaders implements Selection {
    private final Selection all;

    ValuesOfLeaders(Selection all) {
      this.all = all;
    }

    @Override
    public double valueOf(int k) {
      return categorical.areLeaders(lastSample[k]) ? all.valueOf(k) : Double.NaN;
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
    public int tiesAt(int rank) {
      return all.tiesAt(rank);
    }
  }
}
