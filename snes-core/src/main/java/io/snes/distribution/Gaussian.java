package io.snes.distribution;

import static io.snes.kernel.Elementary.clamp;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.kernel.Kernel;
import io.snes.kernel.Kernels;
import io.snes.space.Cells;
import io.snes.space.Domain;
import io.snes.space.Space;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The distribution of the variables that have an order, and the rule that moves it. {@link
 * Distribution} describes the methods that it passes on to this class.
 */
final class Gaussian {
  private static final Section GAUSSIAN = new Section("gaussian", 1);
  private static final Section RULE = new Section("rule", 1);
  private static final Section HELD = new Section("held", 1);

  private final Moments moments;
  private Mode mode;
  private RuleState state;

  /** Null until the present state has been tuned. */
  private @Nullable UpdateRule rule;

  private double minSigma = Kernel.MIN_SIGMA;
  private double maxSigma = Kernel.MAX_SIGMA;

  /** Keeps the arrays. The mode may have been chosen for more variables, if some are choices. */
  Gaussian(Domain domain, Mode mode, double[] mean, double[] sigma) {
    this.moments = new Moments(mean, sigma, Space.of(domain));
    this.mode = mode;
    this.state = newState();
  }

  private RuleState newState() {
    int d = moments.dimension();
    boolean tooMany = mode instanceof CorrelatedMode chosen && chosen.directions() > d;
    return (tooMany ? Mode.correlated(d, d) : mode).newState(moments);
  }

  double[] tune(Tuning tuning) {
    minSigma = tuning.minSigma();
    maxSigma = tuning.maxSigma();
    rule = state.tune(tuning);
    return rule.utilities();
  }

  UpdateRule rule() {
    return Objects.requireNonNull(rule, "the distribution has not been tuned");
  }

  Row draw(long seed, long number, boolean first, Kernel kernel) {
    SingleDraws draws = new SingleDraws(seed, moments, rule(), kernel);
    if (!mode.isCorrelated()) {
      return new Row(draws.uncorrelatedPoint(number), number);
    }
    double[] sample = draws.sample(number, state);
    boolean proposed = first && rule().copyProposalTo(sample);
    double[] point = moments.toPoint(sample);
    return proposed ? Row.ofPoint(point) : new Row(point, number);
  }

  void update(long seed, List<Row> rows, Selection selection, Kernel kernel, Parallel threads) {
    GivenRows given =
        new GivenRows(rows, new SingleDraws(seed, moments, rule(), kernel), this::sampleOf);
    rule().update(given, selection, threads);
  }

  boolean moveTowards(double[] point) {
    return moments.moveTowards(sampleOf(point));
  }

  void fitTo(List<double[]> points, double[] costs) {
    double[][] samples = points.stream().map(this::sampleOf).toArray(double[][]::new);
    moments.takeSpreadOf(samples);
    moveTo(points.get(0), i -> moments.sigma()[i]);
    state.fit(Kernels.SCALAR.algebra(), samples, costs);
  }

  private double[] sampleOf(double[] point) {
    double[] sample = new double[point.length];
    Arrays.setAll(sample, i -> moments.space().toSample(i, point[i]));
    return sample;
  }

  void use(Mode next) {
    mode = next;
    state = newState();
    rule = null;
  }

  void moveTo(double[] point, IntToDoubleFunction sigma) {
    Arrays.setAll(moments.mean(), i -> moments.space().toSample(i, point[i]));
    setSigma(sigma);
  }

  void setSigma(IntToDoubleFunction sigma) {
    Arrays.setAll(moments.sigma(), i -> clamp(sigma.applyAsDouble(i), minSigma, maxSigma));
    moments.confine();
    state.forgetPath();
  }

  void holdIntegers(boolean still) {
    Cells cells = moments.space().cells();
    if (cells != null && cells.areHeld() != still) {
      cells.hold(still);
      moments.confine();
    }
  }

  Mode mode() {
    return mode;
  }

  /** Returns the moments, to be read only. */
  Moments moments() {
    return moments;
  }

  double leastVariance() {
    return state.leastVariance();
  }

  void write(SectionWriter sections) throws IOException {
    sections.write(
        GAUSSIAN,
        out -> {
          mode.write(out);
          out.reals(moments.mean());
          out.reals(moments.sigma());
        });
    sections.write(RULE, state::write);
    Cells cells = moments.space().cells();
    if (cells != null) {
      sections.write(HELD, out -> out.flag(cells.areHeld()));
    }
  }

  static Gaussian read(Sections sections, Domain domain) throws IOException {
    int d = domain.dimension();
    Gaussian gaussian =
        sections.read(
            GAUSSIAN,
            in ->
                new Gaussian(
                    domain,
                    Mode.read(in),
                    in.finiteReals("mean", d),
                    Domain.checkSigma(in.reals("sigma"), d)));
    sections.fillIfKnown(RULE, gaussian.state::read);
    sections.fillIfKnown(HELD, in -> gaussian.holdIntegers(in.flag("held")));
    gaussian.moments.confine();
    return gaussian;
  }
}
