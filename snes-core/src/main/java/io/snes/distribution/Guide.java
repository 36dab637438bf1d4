package io.snes.distribution;

import static io.snes.algebra.Triangular.dot;
import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;

import io.snes.algebra.Quadratic;
import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.kernel.Algebra;
import io.snes.kernel.Elementary;
import java.io.IOException;
import java.util.Arrays;

/**
 * Saves evaluations with a quadratic model of the latest ones. A model that predicts well bends the
 * shape towards its curvature, and proposes its lowest point as a candidate. The mean goes there
 * only if that candidate then beats all others.
 */
final class Guide {
  /** The time of the fits, per evaluation, grows as d^4, and here passes 50 microseconds. */
  static final int MAX_DIMENSION = 50;

  // The reach of a proposal, in lengths of a typical sample.
  private static final double FIRST_REACH = 2;
  private static final double MIN_REACH = 0.5;
  private static final double MAX_REACH = 30;

  /** The most that a model may miss by, relative to the spread of the latest values. */
  private static final double TOLERANCE = 1.5;

  private final Moments moments;
  private final Factor factor;
  private final int d;
  private final int capacity;
  private final Archive archive;

  /** Grown with the archive, so that short searches do not pay for it. */
  private double[][] gram = {};

  private int sinceFit;
  private double reach = FIRST_REACH;

  private boolean proposing;
  private final double[] proposal;

  // Of the proposal: its distance in lengths of a sample, and what the model expects.
  private double distance;
  private double expectedValue;
  private double expectedGain;

  Guide(Moments moments, Factor factor) {
    this.moments = moments;
    this.factor = factor;
    this.d = moments.dimension();
    this.capacity = capacity(d);
    this.archive = new Archive(d, capacity);
    this.proposal = new double[d];
  }

  /** Returns a few more points than a quadratic has coefficients. */
  private static int capacity(int d) {
    return (int) (1.25 * (d + 1) * (d + 2) / 2) + 10;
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

  /** Takes note of a generation, whose last candidate was the proposal if there was one. */
  void observe(Algebra algebra, double[][] samples, Selection selection) {
    if (proposing) {
      judgeProposal(selection, samples.length - 1);
    }
    archive.add(samples, selection);
    sinceFit = Math.min(capacity, sinceFit + samples.length);
    int count = archive.count();
    // A fit takes count^3 operations, so it is made less often as the archive fills.
    double period = Math.min(1, d / 30.0) * count * count / capacity;
    if (count >= d + 8 && sinceFit >= period) {
      sinceFit = 0;
      fit(algebra, Math.min(count - d - 2, Math.max(10, Math.min(samples.length, capacity / 4))));
    }
  }

  private void judgeProposal(Selection selection, int k) {
    proposing = false;
    if (selection.rankOf(k) > 0 || selection.tiesAt(0) > 1) {
      reach = Math.max(MIN_REACH, Math.min(reach, distance) / 2);
      return;
    }
    copyProposalTo(moments.mean());
    double miss = Math.abs(selection.valueOf(k) - expectedValue) / expectedGain;
    if (distance < 0.99 * reach) {
      // It is the model's optimum, and the miss says how far off the true one may be.
      double remaining = distance * Math.sqrt(miss);
      Triangular.scale(moments.sigma(), 0, d, remaining < 1 ? Math.max(0.1, remaining) : 1);
    } else if (miss < 0.5) {
      reach = Math.min(MAX_REACH, 2 * reach);
    }
  }

  private void fit(Algebra algebra, int tested) {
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
    double[][] points = archive.steps(moments);
    factor.whiten(algebra, points);
    if (gram.length < values.length) {
      int rows = Math.min(capacity, 2 * values.length);
      gram = Algebra.matrix(rows, rows + 1);
    }
    Quadratic model = Quadratic.fit(algebra, points, values, tested, TOLERANCE, gram);
    if (model != null && propose(algebra, model, latest[0], spread)) {
      bend(algebra, model);
    }
  }

  /**
   * Proposes the model's lowest point within reach, and says whether it has one. Its values are in
   * units of a spread above a base.
   */
  private boolean propose(Algebra algebra, Quadratic model, double base, double spread) {
    double[] step = model.descend(reach * Math.sqrt(d));
    double gain = model.gain(step);
    if (!(gain > 0 && Double.isFinite(gain))) {
      return false;
    }
    distance = Math.sqrt(dot(step, step, 0, d) / d);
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
    return true;
  }

  /** Narrows the steep axes and widens the flat ones, most of the way to equal curvatures. */
  private void bend(Algebra algebra, Quadratic model) {
    double[] logs = new double[d];
    double mean = 0;
    for (int i = 0; i < d; i++) {
      logs[i] = StrictMath.log(model.safeCurvature(i));
      mean += logs[i] / d;
    }
    double[] variances = new double[d];
    for (int i = 0; i < d; i++) {
      // Widening is held back, or a direction that the objective ignores would run away.
      variances[i] = Elementary.exp(clamp(0.7 * (mean - logs[i]), -3, 1));
    }
    double[][] root = Algebra.matrix(d, d);
    Triangular.addOuterProducts(algebra, model.axes().vectors, d, variances, root);
    if (Triangular.factor(algebra, root, d, d, 0)) {
      factor.stretch(algebra, root);
    }
  }

  void forget() {
    archive.clear();
    sinceFit = 0;
    reach = FIRST_REACH;
    proposing = false;
  }

  void write(Output out) throws IOException {
    archive.write(out);
    out.integer(sinceFit);
    out.flag(proposing);
    out.reals(proposal);
    out.reals(new double[] {reach, distance, expectedValue, expectedGain});
  }

  void read(Input in) throws IOException {
    archive.read(in);
    sinceFit = (int) in.upTo(capacity, "evaluations since the last fit");
    proposing = in.flag("proposing");
    Rows.read(in, "proposal", proposal);
    double[] numbers = in.reals("the proposal's numbers", 4);
    reach = numbers[0];
    distance = numbers[1];
    expectedValue = numbers[2];
    expectedGain = numbers[3];
  }
}
