package io.snes.distribution;

import static io.snes.algebra.Triangular.dot;
import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.covariance.Factor;
import io.snes.distribution.covariance.NormalRows;
import io.snes.distribution.covariance.Pairs;
import io.snes.distribution.covariance.Path;
import io.snes.distribution.covariance.QuadraticSurrogate;
import io.snes.distribution.covariance.Rows;
import io.snes.kernel.Algebra;
import io.snes.kernel.Elementary;
import io.snes.kernel.Kernel;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Learns every correlation, from orthogonal samples and, at small d, from a {@link
 * QuadraticSurrogate}.
 */
@SuppressWarnings("NullAway.Init") // tune and sample set the fields.
final class FullShape implements Shape {
  /** No update leaves less than this of a variance, given the coordinates before it. */
  private static final double LEAST_KEPT = 0.3;

  /** Correlations whose least variance is above this may be chance, and slow no scale down. */
  private static final double WEAK = 0.6;

  private final Moments moments;
  private final int d;
  private final Factor factor;
  private final @Nullable QuadraticSurrogate guide;

  // Gathered since the factor last changed: the white change of the covariance, as an upper
  // triangle, and the further change of each log variance.
  private final double[][] change;
  private final double[] diagonal;
  private int gathered;

  private final double[][] work;

  private Tuning tuning;
  private Rates rates;
  private NormalStream noise;
  private Algebra algebra;

  // The last sample, by pair. The white rows have a mean square of 1, and the rest is in length.
  private double[][] white;
  private double[][] shaped;
  private double length;

  /** By candidate. */
  private double[][] samples;

  FullShape(Moments moments) {
    this.moments = moments;
    this.d = moments.dimension();
    this.factor = new Factor(moments.sigma());
    this.guide =
        d <= QuadraticSurrogate.MAX_DIMENSION
            ? new QuadraticSurrogate(moments.mean(), moments.sigma(), factor)
            : null;
    this.change = Algebra.matrix(d, d);
    this.diagonal = new double[d];
    this.work = Algebra.matrix(d, d);
  }

  static long bytes(int d, int size) {
    // In doubles, since 4 d^2 of them can pass the range of a long.
    double matrices = (double) Double.BYTES * (4.0 * d + 2.0 * size) * (padded(d) + 2);
    return (long) Math.min(matrices, 1e18)
        + (d <= QuadraticSurrogate.MAX_DIMENSION ? QuadraticSurrogate.bytes(d) : 0);
  }

  @Override
  public void tune(Tuning nextTuning, Rates nextRates) {
    tuning = nextTuning;
    rates = nextRates;
    noise = new NormalStream(tuning.seed(), d);
    white = Algebra.matrix(Pairs.count(tuning.size()), d);
    shaped = Algebra.matrix(white.length, d);
    samples = new double[tuning.size()][d];
    if (!isGuided()) {
      forgetPoints();
    }
  }

  /** A proposal takes a candidate's place, which a tiny population cannot spare. */
  private boolean isGuided() {
    return tuning.exactValues() && tuning.size() >= 4;
  }

  @Override
  public Candidates sample(long generation, Kernel kernel, Parallel threads) {
    algebra = kernel.algebra();
    drawFrames(new NormalRows(noise, d, generation, kernel));
    factor.shape(algebra, white, shaped);
    double[] mean = moments.mean();
    double[] sigma = moments.sigma();
    for (int k = 0; k < samples.length; k++) {
      double[] step = shaped[k < white.length ? k : k - white.length];
      double signed = k < white.length ? length : -length;
      double[] sample = samples[k];
      for (int i = 0; i < d; i++) {
        sample[i] = clamp(mean[i] + signed * step[i] * sigma[i], -MAX_MEAN, MAX_MEAN);
      }
    }
    if (guide != null && guide.hasProposal()) {
      guide.copyProposalTo(samples[samples.length - 1]);
    }
    return new Points(samples, d, moments.space());
  }

  /**
   * Draws frames of up to d orthogonal rows, each as long as its frame's first. Every row is still
   * normal, but ranks within a frame now depend on the directions alone.
   */
  private void drawFrames(NormalRows source) {
    double[] products = Algebra.products(Math.min(d, white.length));
    double meanSquare = 0;
    for (int first = 0; first < white.length; first += d) {
      double[][] frame = Arrays.copyOfRange(white, first, Math.min(first + d, white.length));
      double square = 0;
      for (int j = 0; j < frame.length; j++) {
        double[] row = frame[j];
        for (int from = 0; from < d; from += BLOCK) {
          source.draw(first + j, from / BLOCK, row, from);
        }
        square = j == 0 ? squaredLength(row) : square;
        algebra.project(frame, j, row, row.length, products);
        Triangular.scale(products, 0, j, -1 / square);
        algebra.combine(frame, 0, j, products, 0, row.length, row);
        Triangular.scale(row, 0, d, Math.sqrt(square / squaredLength(row)));
        meanSquare += square / d / white.length;
      }
    }
    length = Math.sqrt(meanSquare);
    for (double[] row : white) {
      Triangular.scale(row, 0, d, 1 / length);
    }
  }

  /** Never zero, so that it can be divided by. */
  private double squaredLength(double[] row) {
    return dot(row, row, 0, d) + 1e-100;
  }

  @Override
  public int sampled() {
    return samples.length - (guide != null && guide.hasProposal() ? 1 : 0);
  }

  @Override
  public void learn(Pairs pairs, Parallel threads, StepTaker taker) {
    double[] weights = pairs.spread.clone();
    Triangular.scale(weights, 0, weights.length, rates.fromSamples());
    Triangular.addOuterProducts(algebra, white, white.length, weights, change);
    for (int pair = 0; pair < white.length; pair++) {
      double weight = rates.diagonal() * pairs.spread[pair];
      double[] row = white[pair];
      for (int i = 0; i < d; i++) {
        diagonal[i] += weight * (row[i] * row[i] - 1);
      }
    }
    addToDiagonal(change, -rates.fromSamples() * pairs.totalSpread);

    double[] whiteStep = new double[padded(d)];
    double[] shapedStep = new double[padded(d)];
    algebra.combine(white, 0, white.length, pairs.slope, 0, padded(d), whiteStep);
    algebra.combine(shaped, 0, white.length, pairs.slope, 0, padded(d), shapedStep);
    Triangular.scale(shapedStep, 0, d, length);
    taker.take(0, d, whiteStep, shapedStep);
  }

  @Override
  public void adapt(Path path, Selection selection, Parallel threads) {
    double[][] rows = {path.sum};
    Triangular.addOuterProducts(algebra, rows, 1, new double[] {rates.fromPath()}, change);
    addToDiagonal(change, -rates.fromPath() * path.variance());
    for (int i = 0; i < d; i++) {
      diagonal[i] += rates.diagonal() * Rates.PATH_IN_DIAGONAL * path.excess(i);
    }
    boolean guided = guide != null && isGuided();
    // At this period, the d^3 of a change cost about as much as the samples between two.
    if (++gathered >= d / (2 * samples.length) || guided) {
      applyChange();
    }
    if (guide != null && guided) {
      double[] values = new double[samples.length];
      Arrays.setAll(values, selection::valueOf);
      guide.observe(algebra, samples, values, rates.thrift());
    }
  }

  private void applyChange() {
    double share = 1;
    while (!factorChange(share) && share > 0) {
      share = share > 1e-9 ? share / 2 : 0;
    }
    // A change of scale turns every narrow direction, so among those it has to be small.
    double freedom = Math.min(1, factor.leastVariance() / WEAK);
    for (int i = 0; i < d; i++) {
      moments.sigma()[i] *= Elementary.exp(clamp(freedom * freedom * diagonal[i] / 2, -1, 1));
      Arrays.fill(change[i], 0);
    }
    factor.stretch(algebra, work);
    Arrays.fill(diagonal, 0);
    gathered = 0;
  }

  /** Factors the identity plus a share of the change, and says whether that leaves enough. */
  private boolean factorChange(double share) {
    for (int i = 0; i < d; i++) {
      System.arraycopy(change[i], 0, work[i], 0, d);
      Triangular.scale(work[i], i, d, share);
    }
    addToDiagonal(work, 1);
    return Triangular.factor(algebra, work, d, d, LEAST_KEPT);
  }

  private void addToDiagonal(double[][] matrix, double term) {
    for (int i = 0; i < d; i++) {
      matrix[i][i] += term;
    }
  }

  @Override
  public double leastVariance() {
    return factor.leastVariance();
  }

  @Override
  public void forgetPoints() {
    if (guide != null) {
      guide.forget();
    }
  }

  @Override
  public void write(Output out) throws IOException {
    factor.write(out);
    Rows.write(out, change);
    out.reals(diagonal);
    out.integer(gathered);
    if (guide != null) {
      guide.write(out);
    }
  }

  @Override
  public void read(Input in) throws IOException {
    factor.read(in);
    Rows.read(in, "change", change);
    Rows.read(in, "diagonal", diagonal);
    gathered = (int) in.upTo(d, "generations gathered");
    if (guide != null) {
      guide.read(in);
    }
  }
}
