package io.snes.distribution;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.categorical.Categorical;
import io.snes.distribution.categorical.ChoiceRule;
import io.snes.kernel.Kernel;
import io.snes.space.Choices;
import io.snes.space.Domain;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The distribution from which a search draws its candidates: a {@link Gaussian} for the variables
 * that have an order, and a {@link Categorical} for any choices. From outside a choice looks like
 * an integer, with its likeliest option as the mean.
 */
public final class Distribution {
  private static final Section CATEGORICAL = new Section("options", 1);

  /**
   * In {@link #moveTowards}, the share of the way that the choices go towards the point's options.
   */
  private static final double TOWARDS_POINT = 0.5;

  private final Domain domain;
  private final Space space;
  private final Gaussian gaussian;

  // Null if there are no choices.
  private final @Nullable Categorical categorical;
  private @Nullable ChoiceRule choiceRule;

  private boolean tuned;

  /** Begins at the domain's start. It must be tuned before it is sampled. */
  public Distribution(Domain domain, Mode mode) {
    this(domain, newGaussian(orderedPart(domain), mode));
    moveToStart();
  }

  private Distribution(Domain domain, Gaussian gaussian) {
    this.domain = domain;
    this.gaussian = gaussian;
    this.space = domain.hasChoices() ? Space.of(domain) : gaussian.moments().space();
    this.categorical =
        domain.hasChoices() ? new Categorical(new Choices(domain), domain.start()) : null;
  }

  private static Gaussian newGaussian(Domain ordered, Mode mode) {
    int d = ordered.dimension();
    return new Gaussian(ordered, mode, new double[d], new double[d]);
  }

  // The ordered part of a domain or a point is what remains without the choices.

  private static Domain orderedPart(Domain domain) {
    return domain.hasChoices() ? new Choices(domain).orderedDomain() : domain;
  }

  private double[] orderedPart(double[] point) {
    return categorical == null ? point : categorical.choices().orderedPart(point);
  }

  private IntToDoubleFunction orderedPart(IntToDoubleFunction ofAll) {
    return categorical == null ? ofAll : categorical.choices().orderedPart(ofAll);
  }

  /** Takes new settings, and returns the utilities of a population, best rank first. */
  public double[] tune(Tuning tuning) {
    tuned = true;
    choiceRule = categorical == null ? null : new ChoiceRule(categorical, tuning);
    return gaussian.tune(tuning);
  }

  /** Says whether it can be sampled without being tuned first. */
  public boolean isTuned() {
    return tuned;
  }

  /**
   * Takes note that the settings have changed. The old ones stay in force until the next {@link
   * #tune}, since a sample may be waiting for its update.
   */
  public void requireTuning() {
    tuned = false;
  }

  /** Returns a generation's candidates, which are valid until anything else changes. */
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    Candidates ordered = gaussian.rule().sample(generation, kernel, threads);
    return choiceRule == null ? ordered : choiceRule.complete(ordered, generation);
  }

  /** Learns from the ranking of the last sample. */
  public void update(Selection selection, Parallel threads) {
    gaussian.rule().update(choiceRule == null ? selection : choiceRule.update(selection), threads);
  }

  /**
   * Returns one candidate.
   *
   * @param number tells this draw from all others of the search
   * @param first whether it is the first since an update, and so the place for a model's proposal
   */
  public Row draw(long seed, long number, boolean first, Kernel kernel) {
    Row ordered = gaussian.draw(seed, number, first, kernel);
    return choiceRule == null
        ? ordered
        : new Row(choiceRule.complete(ordered.point(), number), ordered.number());
  }

  /** Learns from the ranking of single draws, whenever they were drawn. */
  public void update(
      long seed, List<Row> rows, Selection selection, Kernel kernel, Parallel threads) {
    if (choiceRule == null) {
      gaussian.update(seed, rows, selection, kernel, threads);
    } else {
      List<Row> ordered =
          rows.stream().map(row -> new Row(orderedPart(row.point()), row.number())).toList();
      gaussian.update(seed, ordered, choiceRule.update(rows, selection), kernel, threads);
    }
  }

  /**
   * Moves the mean to a point, but no farther than a sample could lie. Says whether it got there.
   */
  public boolean moveTowards(double[] point) {
    favourOptionsOf(point, TOWARDS_POINT);
    return gaussian.moveTowards(orderedPart(point));
  }

  /** Centres the distribution on the first of some points, and gives it their spread. */
  public void fitTo(List<double[]> points, double[] costs) {
    settleChoicesOn(points.get(0));
    gaussian.fitTo(points.stream().map(this::orderedPart).toList(), costs);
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
    gaussian.use(next);
    tuned = false;
  }

  /** Centres the distribution on a point. The function may read its coordinate's old sigma. */
  public void moveTo(double[] point, IntToDoubleFunction sigma) {
    gaussian.moveTo(orderedPart(point), orderedPart(sigma));
    settleChoicesOn(point);
  }

  private void settleChoicesOn(double[] point) {
    favourOptionsOf(point, 1);
    holdChoices(false);
  }

  /** Sets sigma, but for that of choices. The function may read its coordinate's old one. */
  public void setSigma(IntToDoubleFunction sigma) {
    gaussian.setSigma(orderedPart(sigma));
  }

  /** Keeps every integer on its value while the other variables settle, or lets them move again. */
  public void holdIntegers(boolean still) {
    gaussian.holdIntegers(still);
  }

  /**
   * Keeps every choice on its likeliest option until the distribution is moved, or lets them vary
   * again.
   */
  public void holdChoices(boolean still) {
    if (categorical != null) {
      categorical.hold(still);
    }
  }

  /**
   * Moves the probabilities of any choices a share of the way to certainty of a point's options.
   */
  public void favourOptionsOf(double[] point, double share) {
    if (categorical != null) {
      categorical.moveTowards(point, share);
    }
  }

  /** Says whether every choice has an option that most candidates take. */
  public boolean haveChoicesSettled() {
    return categorical == null || categorical.isSettled();
  }

  public Mode mode() {
    return gaussian.mode();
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

  /**
   * Returns a coordinate of the mean of the samples, which the {@link Space} has yet to map to the
   * user's point. On a log scale it is a logarithm, for example. {@link #centre} gives the point.
   */
  public double mean(int i) {
    double[] mean = gaussian.moments().mean();
    return categorical == null ? mean[i] : categorical.mean(i, mean);
  }

  public double sigma(int i) {
    double[] sigma = gaussian.moments().sigma();
    return categorical == null ? sigma[i] : categorical.sigma(i, sigma);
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
    return gaussian.leastVariance();
  }

  public double minSigma() {
    double min = Double.POSITIVE_INFINITY;
    for (double s : sigmasToRead()) {
      min = s < min ? s : min;
    }
    return min;
  }

  public double maxSigma() {
    double max = 0;
    for (double s : sigmasToRead()) {
      max = s > max ? s : max;
    }
    return max;
  }

  private double[] sigmasToRead() {
    return categorical == null ? gaussian.moments().sigma() : sigmas();
  }

  public void write(SectionWriter sections) throws IOException {
    gaussian.write(sections);
    if (categorical != null) {
      sections.write(CATEGORICAL, categorical::write);
    }
  }

  /** Reads the distribution of a search that was set up with this domain. */
  public static Distribution read(Sections sections, Domain domain) throws IOException {
    Distribution distribution =
        new Distribution(domain, Gaussian.read(sections, orderedPart(domain)));
    if (distribution.mode() instanceof CorrelatedMode saved) {
      CorrelatedMode.checkDirections(domain.dimension(), saved.directions());
    }
    if (distribution.categorical != null) {
      sections.read(CATEGORICAL, distribution.categorical::read);
    }
    return distribution;
  }
}
