package io.snes.distribution.correlated.full;

import static io.snes.algebra.Triangular.dot;
import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;

import io.snes.algebra.Triangular;
import io.snes.distribution.Candidates;
import io.snes.distribution.GivenRows;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Points;
import io.snes.distribution.Row;
import io.snes.distribution.Selection;
import io.snes.distribution.SingleDraws;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.distribution.correlated.NormalRows;
import io.snes.kernel.Algebra;
import io.snes.kernel.Elementary;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Learns every correlation: active CMA-ES with diagonal decoding (Akimoto and Hansen, 2020), on
 * mirrored orthogonal samples, and at small d with a {@link QuadraticSurrogate}.
 */
final class FullRule implements UpdateRule {
  /** Correlations whose least variance is above this may be chance, and slow no scale down. */
  private static final double WEAK = 0.6;

  /** The most that log sigma grows in a generation, where its growth is limited. */
  private static final double MAX_GROWTH = 0.03;

  /**
   * Late results push the way that the mean has gone already, which lengthens the path at any
   * sigma. If all are late, their step is measured against this much more variance; less if the
   * population is below d, as each step then finds only a part of the slope.
   */
  private static final double LATENESS = 0.8;

  private final FullState state;
  private final Moments moments;
  private final int d;
  private final Tuning tuning;
  private final Rates rates;
  private final NormalStream stream;
  private final SingleFrames singleFrames;
  private final @Nullable QuadraticSurrogate surrogate;

  /** The last candidates, before their map to points. */
  private final double[][] samples;

  private @Nullable MirroredSteps lastSteps;

  FullRule(FullState state, Tuning tuning, @Nullable QuadraticSurrogate surrogate) {
    this.state = state;
    this.moments = state.moments;
    this.d = moments.dimension();
    this.tuning = tuning;
    this.rates = Rates.of(tuning, d);
    this.stream = new NormalStream(tuning.seed(), d);
    this.singleFrames = new SingleFrames(d);
    this.surrogate = surrogate;
    this.samples = new double[tuning.size()][d];
  }

  @Override
  public double[] utilities() {
    return rates.recombination().utilities();
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    NormalRows normals = NormalRows.of(stream, d, generation, kernel);
    lastSteps = new MirroredSteps(normals, Pairs.count(samples.length), state.factor);
    lastSteps.form(moments, samples);
    if (surrogate != null && surrogate.hasProposal()) {
      surrogate.copyProposalTo(samples[samples.length - 1]);
    }
    return new Points(samples, d, moments.space());
  }

  @Override
  public void update(Selection selection, Parallel threads) {
    MirroredSteps steps = Objects.requireNonNull(lastSteps, "nothing has been sampled");
    Algebra algebra = steps.algebra;
    int drawn = samples.length - (surrogate != null && surrogate.hasProposal() ? 1 : 0);
    Pairs pairs = new Pairs(selection, rates.recombination(), drawn);

    moveMean(sum(algebra, steps.shaped, pairs.slope), steps.length);
    double variance = selection.isLinear() ? pairs.stepVariance : rates.expectedVariance(pairs);
    extendPaths(selection, sum(algebra, steps.white, pairs.slope), variance);
    learnShape(algebra, steps.white, pairs.spread);
    if (surrogate != null) {
      followModel(algebra, surrogate, selection, drawn);
    }
    scaleSigma(stepSizeChange(pairs.looksLinear));
  }

  @Override
  public void update(GivenRows given, Selection selection, Parallel threads) {
    Algebra algebra = given.kernel().algebra();
    double[][] white = NormalRows.of(given, d).toMatrix(samples.length);
    Singles singles = new Singles(given, selection, rates.recombination());
    double[] step = sum(algebra, white, singles.slope);

    double lateness = LATENESS * Math.sqrt(Math.min(1, (double) samples.length / d));
    double variance = singles.stepVariance * (1 + lateness * state.lateShare(given.rows()));
    extendPaths(selection, step, variance);
    state.correlate(algebra, step);
    moveMean(step, 1);
    learnShape(algebra, white, singles.spread);
    if (surrogate != null) {
      Arrays.setAll(samples, given::sample);
      int proposal = (int) given.rows().stream().takeWhile(Row::isDrawn).count();
      followModel(algebra, surrogate, selection, proposal);
    }
    scaleSigma(stepSizeChange(singles.looksLinear));
  }

  @Override
  public void singleNormals(SingleDraws draws, long number, int from, int width, float[] into) {
    state.noteSingleDraw(number);
    singleFrames.write(draws, number, from, width, into);
  }

  @Override
  public boolean copyProposalTo(double[] sample) {
    if (surrogate == null || !surrogate.hasFreshProposal()) {
      return false;
    }
    surrogate.copyProposalTo(sample);
    return true;
  }

  private double[] sum(Algebra algebra, double[][] rows, double[] weights) {
    double[] sum = new double[padded(d)];
    algebra.combine(rows, 0, rows.length, weights, 0, sum.length, sum);
    return sum;
  }

  private void moveMean(double[] shapedStep, double length) {
    double[] mean = moments.mean();
    double[] sigma = moments.sigma();
    for (int i = 0; i < d; i++) {
      double moved = mean[i] + rates.mean() * (length * shapedStep[i]) * sigma[i];
      mean[i] = clamp(moved, -MAX_MEAN, MAX_MEAN);
    }
  }

  /**
   * Adds the mean's white step, whose coordinates would have this variance if ranks were random.
   */
  private void extendPaths(Selection selection, double[] whiteStep, double variance) {
    if (!selection.extendsPaths()) {
      state.forgetPath();
      return;
    }
    // While sigma is far too small, all steps keep their direction and say nothing of the shape.
    if (meanSquareOfPath() > (2 + 4 / (d + 1.0)) * state.stepPath.variance()) {
      state.shapePath.fadeWithoutStep(rates.shapeMemory());
    } else {
      state.shapePath.fade(rates.shapeMemory(), variance);
    }
    state.shapePath.extend(0, d, whiteStep);
    state.stepPath.fade(rates.stepMemory(), variance);
    state.stepPath.extend(0, d, whiteStep);
  }

  private double meanSquareOfPath() {
    double[] path = state.stepPath.values();
    return dot(path, path, 0, d) / d;
  }

  /** Widens the distribution along white rows of positive weight, and narrows it along the rest. */
  private void learnShape(Algebra algebra, double[][] white, double[] weights) {
    ShapeChange change = state.change;
    double pathVariance = state.shapePath.variance();
    double[][] path = {state.shapePath.values()};
    change.add(algebra, white, weights, rates.fromSamples(), 1);
    change.add(algebra, path, new double[] {1}, rates.fromPath(), pathVariance);
    change.addToDiagonal(white, weights, rates.diagonal(), 1);
    change.addToDiagonal(
        path, new double[] {rates.pathInDiagonal()}, rates.diagonal(), pathVariance);
    // At this period, the d^3 of a change cost about as much as the samples between two.
    if (change.countGeneration() < d / (2 * samples.length) && surrogate == null) {
      return;
    }
    // A change of scale turns every narrow direction, so among those it has to be small.
    double freedom = Math.min(1, state.factor.leastVariance() / WEAK);
    for (int i = 0; i < d; i++) {
      double exponent = freedom * freedom * change.logVariance(i) / 2;
      moments.sigma()[i] *= Elementary.exp(clamp(exponent, -1, 1));
    }
    stretch(algebra, change.root(algebra));
    change.clear();
  }

  private void stretch(Algebra algebra, double[][] root) {
    double[] factors = state.factor.stretch(algebra, root);
    double[] sigma = moments.sigma();
    Arrays.setAll(sigma, i -> Math.min(sigma[i] * factors[i], Double.MAX_VALUE));
  }

  /** Takes the proposal's place among the samples, or their number if it is not there. */
  private void followModel(
      Algebra algebra, QuadraticSurrogate model, Selection selection, int place) {
    double[] values = new double[samples.length];
    Arrays.setAll(values, selection::valueOf);
    if (place < values.length && model.hasProposal() && model.judgeProposal(values, place)) {
      System.arraycopy(samples[place], 0, moments.mean(), 0, d);
      Triangular.scale(moments.sigma(), 0, d, model.shrinkageAt(values[place]));
    }
    double[][] root = model.observe(algebra, samples, values, rates.recombination().usualShare());
    if (root != null) {
      stretch(algebra, root);
    }
  }

  /**
   * Returns the change of log sigma, by how much longer the path is than a random ranking would
   * make it.
   *
   * <p>Mirrored samples of one length find the slope however wide they are, and never show that a
   * shorter one would have done better. A long path is therefore weak evidence that sigma is too
   * small. Taken at its word, it carries the fit of a rational function off to infinity, where only
   * the ratios of the parameters matter.
   *
   * <p>Sigma may still regain what it has lost, which keeps it above the ripples of Rastrigin's
   * function, and it grows quickly where it is too small to show any curvature.
   */
  private double stepSizeChange(boolean looksLinear) {
    double excess = Math.sqrt(meanSquareOfPath()) - Math.sqrt(state.stepPath.variance());
    double change = rates.stepSize() * excess;
    boolean limited = change > MAX_GROWTH && !looksLinear && state.cap.isWiderThanAtFirst();
    return limited ? MAX_GROWTH : Math.min(1, change);
  }

  private void scaleSigma(double exponent) {
    double factor = StrictMath.exp(exponent);
    double[] sigma = moments.sigma();
    boolean capped = state.cap.applies();
    for (int i = 0; i < d; i++) {
      double held = capped ? Math.min(sigma[i], state.cap.most(i)) : sigma[i];
      sigma[i] = clamp(held * factor, tuning.minSigma(), tuning.maxSigma());
    }
    moments.forEachBlock(
        (from, width) -> moments.finishUpdate(from, width, state.stepPath.values()));
  }
}
