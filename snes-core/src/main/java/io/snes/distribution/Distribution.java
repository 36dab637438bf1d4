package io.snes.distribution;

import static io.snes.kernel.Elementary.clamp;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.categorical.Categorical;
import io.snes.distribution.categorical.ChoiceRule;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.space.Cells;
import io.snes.space.Choices;
import io.snes.space.Domain;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The Gaussian from which a search draws its candidates, and the rule that moves it.
 *
 * <p>Choices have a {@link Categorical} beside the Gaussian, whose moments and rule span the other
 * variables alone. From outside a choice looks like an integer, with its likeliest option as mean.
 */
public final class Distribution {
  private static final Section GAUSSIAN = new Section("gaussian", 1);
  private static final Section RULE = new Section("rule", 1);
  private static final Section CATEGORICAL = new Section("options", 1);
  private static final Section HELD = new Section("held", 1);

  private final Domain domain;
  private final Space space;
  private final Moments moments;

  /** Null if there are no choices. */
  private final @Nullable Categorical categorical;

  private Mode mode;
  private RuleState state;

  /** Null until the present state has been tuned. */
  private @Nullable UpdateRule rule;

  private boolean tuned;
  private double minSigma = Kernel.MIN_SIGMA;
  private double maxSigma = Kernel.MAX_SIGMA;

  /** Begins at the domain's start. It must be tuned before it is sampled. */
  public Distribution(Domain domain, Mode mode) {
    this(
        domain, mode, new double[gaussianDimension(domain)], new double[gaussianDimension(domain)]);
    moveToStart();
  }

  private Distribution(Domain domain, Mode mode, double[] mean, double[] sigma) {
    this.domain = domain;
    this.space = Space.of(domain);
    this.categorical =
        domain.hasChoices() ? new Categorical(new Choices(domain), domain.start()) : null;
    Space ofGaussian =
        categorical == null ? space : Space.of(categorical.choices().orderedDomain());
    this.moments = new Moments(mean, sigma, ofGaussian);
    this.mode = mode;
    this.state = newState();
  }

  private static int gaussianDimension(Domain domain) {
    return (domain.hasChoices() ? new Choices(domain).orderedDomain() : domain).dimension();
  }

  private RuleState newState() {
    // The mode was chosen for all variables, and may have more directions than the Gaussian has.
    int d = moments.dimension();
    boolean tooMany =
        categorical != null
            && mode instanceof CorrelatedMode chosen
            && chosen.directions() >= d - 1;
    return (tooMany ? Mode.correlated(d, d) : mode).newState(moments);
  }

  /** Takes new settings, and returns the utilities of a population, best rank first. */
  public double[] tune(Tuning tuning) {
    tuned = true;
    minSigma = tuning.minSigma();
    maxSigma = tuning.maxSigma();
    UpdateRule gaussian = state.tune(tuning);
    rule = categorical == null ? gaussian : new ChoiceRule(gaussian, categorical, tuning);
    return rule.utilities();
  }

  /** Says whether it can be sampled without being tuned first. */
  public boolean isTuned() {
    return tuned;
  }

  /** Takes note that the settings have changed, while a sample may be waiting for its update. */
  public void requireTuning() {
    tuned = false;
  }

  /** Returns a generation's candidates, which are valid until anything else changes. */
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    return rule().sample(generation, kernel, threads);
  }

  /** Learns from the ranking of the last sample. */
  public void update(Selection selection, Parallel threads) {
    rule().update(selection, threads);
  }

  /**
   * Returns one candidate.
   *
   * @param number tells this draw from all others of the search
   * @param first whether it is the first since an update, and so the place for a model's proposal
   */
  public Row draw(long seed, long number, boolean first, Kernel kernel) {
    SingleDraws draws = new SingleDraws(seed, moments, kernel);
    if (!mode.isCorrelated()) {
      return new Row(rule().withChoices(draws.uncorrelatedPoint(number), number), number);
    }
    double[] sample = draws.sample(number, state);
    boolean proposed = first && rule().copyProposalTo(sample);
    double[] point = rule().withChoices(moments.toPoint(sample), number);
    return proposed ? Row.ofPoint(point) : new Row(point, number);
  }

  /** Learns from the ranking of single draws, whenever they were drawn. */
  public void update(
      long seed, List<Row> rows, Selection selection, Kernel kernel, Parallel threads) {
    GivenRows given = new GivenRows(rows, new SingleDraws(seed, moments, kernel), this::sampleOf);
    rule().update(given, selection, threads);
  }

  /**
   * Moves the mean to a point, but no farther than a sample could lie. Says whether it got there.
   */
  public boolean moveTowards(double[] point) {
    if (categorical != null) {
      categorical.moveTowards(point, 0.5);
    }
    return moments.moveTowards(sampleOf(point));
  }

  /** Centres the distribution on the first of some points, and gives it their spread. */
  public void fitTo(List<double[]> points, double[] costs) {
    double[][] samples = points.stream().map(this::sampleOf).toArray(double[][]::new);
    moments.takeSpreadOf(samples);
    moveTo(points.get(0), this::sigma);
    state.fit(Kernels.SCALAR.algebra(), samples, costs);
  }

  private double[] sampleOf(double[] point) {
    double[] ordered = orderedPart(point);
    double[] sample = new double[ordered.length];
    Arrays.setAll(sample, i -> moments.space().toSample(i, ordered[i]));
    return sample;
  }

  private double[] orderedPart(double[] point) {
    return categorical == null ? point : categorical.choices().orderedPart(point);
  }

  private UpdateRule rule() {
    return Objects.requireNonNull(rule, "the distribution has not been tuned");
  }

  /** Returns to the start, and forgets all that was learned. It must be tuned again. */
  public void restart(Mode next) {
    use(next);
    holdIntegers(false);
    moveToStart();
  }

  private void moveToStart() {
    moveTo(domain.start(), domain::sigma);
    if (categorical != null) {
      categorical.reset(domain.start());
    }
  }

  /** Goes on from the same mean and sigma with a new rule, which must be tuned. */
  public void use(Mode next) {
    mode = next;
    state = newState();
    rule = null;
    tuned = false;
  }

  /** Centres the distribution on a point. The function may read its coordinate's old sigma. */
  public void moveTo(double[] point, IntToDoubleFunction sigma) {
    double[] ordered = orderedPart(point);
    Arrays.setAll(moments.mean(), i -> moments.space().toSample(i, ordered[i]));
    favourOptionsOf(point, 1);
    holdChoices(false);
    setSigma(sigma);
  }

  /**
   * Moves the probabilities of any choices a share of the way to certainty of a point's options.
   */
  public void favourOptionsOf(double[] point, double share) {
    if (categorical != null) {
      categorical.moveTowards(point, share);
    }
  }

  /** Keeps every choice on its leader until the distribution is moved, or lets them vary again. */
  public void holdChoices(boolean still) {
    if (categorical != null) {
      categorical.hold(still);
    }
  }

  /** Says whether every choice has an option that most candidates take. */
  public boolean haveChoicesSettled() {
    return categorical == null || categorical.isSettled();
  }

  /** Sets sigma, but for that of choices. The function may read its coordinate's old one. */
  public void setSigma(IntToDoubleFunction sigma) {
    IntToDoubleFunction ordered =
        categorical == null ? sigma : categorical.choices().orderedPart(sigma);
    Arrays.setAll(moments.sigma(), i -> clamp(ordered.applyAsDouble(i), minSigma, maxSigma));
    moments.confine();
    state.forgetPath();
  }

  /** Keeps every integer on its value while the other variables settle, or lets them move again. */
  public void holdIntegers(boolean still) {
    Cells cells = moments.space().cells();
    if (cells != null && cells.areHeld() != still) {
      cells.hold(still);
      moments.confine();
    }
  }

  public Mode mode() {
    return mode;
  }

  public Domain domain() {
    return domain;
  }

  public Space space() {
    return space;
  }

  public int dimension() {
    return domain.dimension();
  }

  /** Returns a coordinate of the mean of the samples. */
  public double mean(int i) {
    return categorical == null ? moments.mean()[i] : categorical.mean(i, moments.mean());
  }

  public double sigma(int i) {
    return categorical == null ? moments.sigma()[i] : categorical.sigma(i, moments.sigma());
  }

  /** Returns the point that the mean maps to, as a new array. */
  public double[] centre() {
    double[] point = new double[dimension()];
    Arrays.setAll(point, i -> space().toPoint(i, mean(i)));
    return point;
  }

  /** Returns every sigma, as a new array. */
  public double[] sigmas() {
    double[] sigmas = new double[dimension()];
    Arrays.setAll(sigmas, this::sigma);
    return sigmas;
  }

  /** Returns the least eigenvalue of the correlation matrix, roughly. */
  public double leastVariance() {
    return state.leastVariance();
  }

  public double minSigma() {
    double min = Double.POSITIVE_INFINITY;
    for (double s : categorical == null ? moments.sigma() : sigmas()) {
      min = s < min ? s : min;
    }
    return min;
  }

  public double maxSigma() {
    double max = 0;
    for (double s : categorical == null ? moments.sigma() : sigmas()) {
      max = s > max ? s : max;
    }
    return max;
  }

  public void write(SectionWriter sections) throws IOException {
    sections.write(
        GAUSSIAN,
        out -> {
          mode.write(out);
          out.reals(moments.mean());
          out.reals(moments.sigma());
        });
    sections.write(RULE, state::write);
    if (categorical != null) {
      sections.write(CATEGORICAL, categorical::write);
    }
    Cells cells = moments.space().cells();
    if (cells != null) {
      sections.write(HELD, out -> out.flag(cells.areHeld()));
    }
  }

  /** Reads the distribution of a search that was set up with this domain. */
  public static Distribution read(Sections sections, Domain domain) throws IOException {
    int d = gaussianDimension(domain);
    Distribution distribution =
        sections.read(
            GAUSSIAN,
            in ->
                new Distribution(
                    domain,
                    Mode.read(in),
                    in.finiteReals("mean", d),
                    Domain.checkSigma(in.reals("sigma"), d)));
    sections.fillIfKnown(RULE, distribution.state::read);
    if (distribution.categorical != null) {
      sections.read(CATEGORICAL, distribution.categorical::read);
    }
    sections.fillIfKnown(HELD, in -> distribution.holdIntegers(in.flag("held")));
    distribution.moments.confine();
    return distribution;
  }
}
