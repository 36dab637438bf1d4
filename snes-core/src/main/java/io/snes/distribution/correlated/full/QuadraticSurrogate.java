package io.snes.distribution.correlated.full;

import static io.snes.algebra.Triangular.dot;
import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;

import io.snes.algebra.Quadratic;
import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Moments;
import io.snes.distribution.Rows;
import io.snes.kernel.Algebra;
import io.snes.kernel.Elementary;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Saves evaluations with a quadratic model of the latest ones. A model that predicts well suggests
 * a shape that matches its curvature, and proposes its lowest point as a candidate. The mean goes
 * there only if that candidate then beats all others.
 */
final class QuadraticSurrogate {
  /** Beyond this, the points that a fit can afford say too little of the curvature. */
  static final int MAX_DIMENSION = 50;

  /** The most points in a fit, which takes a sixth of their cube in operations. */
  private static final int MAX_POINTS = 640;

  /** Small fits are made as often as this cube per evaluation allows. */
  private static final double CUBE_PER_EVALUATION = 5e4;

  /** How far a proposal may lie, in lengths of a typical sample. */
  private static final double REACH = 1.5;

  /** A model with less than this error may reach farther, up to a hundred times. */
  private static final double PRECISE = 0.01;

  /** The most that a model may miss by, relative to the spread of the latest values. */
  private static final double TOLERANCE = 1.5;

  /** A proposal is given up after so many updates. */
  private static final int PATIENCE = 3;

  /** The smallest factor on sigma after one proposal. */
  private static final double MOST_SHRINKAGE = 0.1;

  private final Moments moments;
  private final Factor factor;
  private final int d;
  private final int capacity;
  private final Archive archive;

  /** Grown with the archive, so that short searches do not pay for it. */
  private double[][] gram = {};

  private int sinceFit;

  /** Whether the last proposal had no finite value: a wall that the model cannot see is near. */
  private boolean nearFailures;

  private boolean proposing;
  private final double[] proposal;

  /** The updates that have gone by without the proposal, as they can with single trials. */
  private int waited;

  // Of the proposal, in lengths of a sample: how far it is, and how far beyond it the lowest point
  // may
  // be, by the model's slope there or by its error.
  private double distance;
  private double beyond;

  private double expectedValue;
  private double expectedGain;

  /** Reads the mean, sigma and factor of a search, and changes none of them. */
  QuadraticSurrogate(Moments moments, Factor factor) {
    this.moments = moments;
    this.factor = factor;
    this.d = moments.dimension();
    this.capacity = capacity(d);
    this.archive = new Archive(d, capacity);
    this.proposal = new double[d];
  }

  private static int coefficients(int d) {
    return (d + 1) * (d + 2) / 2;
  }

  /** Returns a few more points than a quadratic has coefficients, if a fit can afford them. */
  private static int capacity(int d) {
    return Math.min(MAX_POINTS, (int) (1.25 * coefficients(d)) + 10);
  }

  static long bytes(int d) {
    return (long) Double.BYTES * capacity(d) * (capacity(d) + 2 * d + 20);
  }

  boolean hasProposal() {
    return proposing;
  }

  void copyProposalTo(double[] sample) {
    System.arraycopy(proposal, 0, sample, 0, d);
  }

  /** Says whether there is a proposal that no single trial can have taken yet. */
  boolean hasFreshProposal() {
    return proposing && waited == 0;
  }

  /**
   * Takes the values of a population in which candidate k was the proposal. Says whether it won.
   */
  boolean judgeProposal(double[] values, int k) {
    nearFailures = !Double.isFinite(values[k]);
    boolean won = !nearFailures;
    for (int other = 0; other < values.length; other++) {
      won &= other == k || !(values[other] <= values[k]);
    }
    proposing = false;
    return won;
  }

  /**
   * Returns the factor on sigma for a mean that moves to the proposal, which had this value. It is
   * the way that is left: what the model could not reach, and what its miss may hide.
   */
  double shrinkageAt(double value) {
    double miss = Math.abs(value - expectedValue) / expectedGain;
    double remaining = beyond + distance * Math.sqrt(miss);
    return remaining < 1 ? Math.max(MOST_SHRINKAGE, remaining) : 1;
  }

  /** Takes note of samples with known values, best first. The best count as the latest. */
  void addKnown(double[][] samples, double[] values) {
    for (int k = Math.min(samples.length, capacity) - 1; k >= 0; k--) {
      archive.add(new double[][] {samples[k]}, new double[] {values[k]});
    }
    sinceFit = capacity;
  }

  /**
   * Takes note of a generation, and fits a model if it is time to.
   *
   * @param usualShare the default population over this one, at most 1
   * @return the triangular root of the white covariance that the model suggests, if it has one
   */
  double @Nullable [][] observe(
      Algebra algebra, double[][] samples, double[] values, double usualShare) {
    archive.add(samples, values);
    sinceFit = Math.min(capacity, sinceFit + samples.length);
    proposing = proposing && ++waited < PATIENCE;
    int count = archive.count();
    double period = Math.min(1.0 / capacity, count / CUBE_PER_EVALUATION) * count * count;
    if (proposing || count < d + 8 || sinceFit < Math.min(period, capacity)) {
      return null;
    }
    sinceFit = 0;
    int tested = Math.min(count - d - 2, Math.max(10, Math.min(samples.length, capacity / 4)));
    // A large population learns well by itself, so a model must be better to help it.
    return useModel(algebra, tested, usualShare * TOLERANCE);
  }

  private double @Nullable [][] useModel(Algebra algebra, int tested, double tolerance) {
    double[] values = archive.values();
    double[] latest = Arrays.copyOfRange(values, values.length - tested, values.length);
    Arrays.sort(latest);
    double spread = 0;
    for (double value : latest) {
      spread += Math.abs(value - latest[tested / 2]) / tested;
    }
    for (int k = 0; k < values.length; k++) {
      values[k] = (values[k] - latest[0]) / spread;
    }
    Quadratic model = bestFit(algebra, values, tested, tolerance);
    if (model == null || !propose(algebra, model, latest[0], spread) || nearFailures) {
      return null;
    }
    // On a sum of magnitudes the models are poor, and their curvature would spoil the shape.
    double trust = 1 - model.error() / tolerance;
    return shapeFor(algebra, model, trust * trust);
  }

  /**
   * Fits a model that allows for terms of higher order, and one that does not. The second pins a
   * true quadratic down as soon as there are as many points as coefficients.
   */
  private @Nullable Quadratic bestFit(
      Algebra algebra, double[] values, int tested, double tolerance) {
    double[][] points = archive.steps(moments.mean(), moments.sigma());
    factor.whiten(algebra, points);
    if (gram.length < values.length) {
      int rows = Math.min(capacity, 2 * values.length);
      gram = Algebra.matrix(rows, rows + 1);
    }
    Quadratic smooth = Quadratic.fit(algebra, points, values, tested, tolerance, false, gram);
    if (values.length <= coefficients(d)) {
      return smooth;
    }
    double toBeat = smooth == null ? tolerance : smooth.error();
    Quadratic exact = Quadratic.fit(algebra, points, values, tested, toBeat, true, gram);
    return exact == null ? smooth : exact;
  }

  /**
   * Proposes the model's lowest point within reach, and says whether it has one. Its values are in
   * units of a spread above a base.
   */
  private boolean propose(Algebra algebra, Quadratic model, double base, double spread) {
    double reach = REACH * clamp(Math.sqrt(PRECISE / model.error()), 1, 100);
    double[] step = model.descend(reach * Math.sqrt(d));
    double gain = model.gain(step);
    if (!(gain > 0 && Double.isFinite(gain))) {
      return false;
    }
    distance = Math.sqrt(dot(step, step, 0, d) / d);
    beyond = Math.max(model.error(), distance * model.shortfall(step));
    expectedGain = spread * gain;
    expectedValue = base + spread * (model.value() - gain);
    double[][] white = Algebra.matrix(1, d);
    double[][] shaped = Algebra.matrix(1, d);
    algebra.combine(model.axes().vectors, 0, d, step, 0, white[0].length, white[0]);
    factor.shape(algebra, white, shaped);
    for (int i = 0; i < d; i++) {
      double sample = moments.mean()[i] + shaped[0][i] * moments.sigma()[i];
      proposal[i] = clamp(sample, -MAX_MEAN, MAX_MEAN);
    }
    proposing = true;
    waited = 0;
    return true;
  }

  /** Narrows the steep axes and widens the flat ones, by a share of the way to equal curvatures. */
  private double @Nullable [][] shapeFor(Algebra algebra, Quadratic model, double share) {
    double[] logs = new double[d];
    double meanLog = 0;
    for (int i = 0; i < d; i++) {
      logs[i] = StrictMath.log(model.safeCurvature(i));
      meanLog += logs[i] / d;
    }
    double[] variances = new double[d];
    for (int i = 0; i < d; i++) {
      // Widening is held back, or a direction that the objective ignores would run away.
      variances[i] = Elementary.exp(clamp(share * (meanLog - logs[i]), -3, 0.5));
    }
    double[][] root = Algebra.matrix(d, d);
    Triangular.addOuterProducts(algebra, model.axes().vectors, d, variances, root);
    return Triangular.factor(algebra, root, d, d, 0) ? root : null;
  }

  void forget() {
    archive.clear();
    sinceFit = 0;
    nearFailures = false;
    proposing = false;
  }

  void write(Output out) throws IOException {
    archive.write(out);
    out.integer(sinceFit);
    out.integer(waited);
    out.real(beyond);
    out.flag(nearFailures);
    out.flag(proposing);
    out.reals(proposal);
    out.reals(new double[] {distance, expectedValue, expectedGain});
  }

  void read(Input in) throws IOException {
    archive.read(in);
    sinceFit = (int) in.upTo(capacity, "evaluations since the last fit");
    waited = in.smallCount("updates waited");
    beyond = in.real();
    nearFailures = in.flag("near failures");
    proposing = in.flag("proposing");
    Rows.read(in, "proposal", proposal);
    double[] numbers = in.reals("the proposal's numbers", 3);
    distance = numbers[0];
    expectedValue = numbers[1];
    expectedGain = numbers[2];
  }
}
