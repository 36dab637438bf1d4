package io.snes.distribution.correlated;

import static io.snes.algebra.Triangular.dot;
import static io.snes.kernel.Algebra.padded;
import static io.snes.kernel.Elementary.clamp;
import static io.snes.kernel.Kernel.MAX_MEAN;
import static io.snes.kernel.NormalStream.BLOCK;

import io.snes.algebra.Triangular;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.Parallel;
import io.snes.distribution.Points;
import io.snes.distribution.Rows;
import io.snes.distribution.Selection;
import io.snes.distribution.Tuning;
import io.snes.kernel.Algebra;
import io.snes.kernel.Elementary;
import io.snes.kernel.NormalStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Learns every correlation, from orthogonal samples and, at small d, from a {@link
 * QuadraticSurrogate}.
 */
final class FullShape implements Shape {
  /** No update leaves less than this of a variance, given the coordinates before it. */
  private static final double LEAST_KEPT = 0.3;

  /** Correlations whose least variance is above this may be chance, and slow no scale down. */
  private static final double WEAK = 0.6;

  private final Moments moments;
  private final int d;
  private final Factor factor;
  private final @Nullable QuadraticSurrogate surrogate;

  // Gathered since the factor last changed: the white change of the covariance, as an upper
  // triangle, and the further change of each log variance.
  private final double[][] change;
  private final double[] diagonal;
  private int gathered;

  private final double[][] work;

  FullShape(Moments moments) {
    this.moments = moments;
    this.d = moments.dimension();
    this.factor = new Factor(d);
    this.surrogate =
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
  public Sampling tune(Tuning tuning, Rates rates) {
    // A proposal takes a candidate's place, which a tiny population cannot spare.
    boolean modelled = tuning.exactValues() && tuning.size() >= 4;
    if (!modelled) {
      forgetPoints();
    }
    NormalStream normals = new NormalStream(tuning.seed(), d);
    return (generation, kernel, threads) ->
        new Generation(
            new NormalRows(normals, d, generation, kernel), tuning.size(), rates, modelled);
  }

  private final class Generation implements Sample {
    private final Rates rates;
    private final Algebra algebra;
    private final boolean modelled;

    // By pair. The white rows have a mean square of 1, and the rest is in length.
    private final double[][] white;
    private final double[][] shaped;
    private final double length;

    /** By candidate. */
    private final double[][] samples;

    Generation(NormalRows normals, int size, Rates rates, boolean modelled) {
      this.rates = rates;
      this.algebra = normals.kernel().algebra();
      this.modelled = modelled;
      this.white = Algebra.matrix(Pairs.count(size), d);
      this.shaped = Algebra.matrix(white.length, d);
      this.samples = new double[size][d];
      this.length = drawFrames(normals);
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
      if (surrogate != null && surrogate.hasProposal()) {
        surrogate.copyProposalTo(samples[samples.length - 1]);
      }
    }

    @Override
    public Candidates candidates() {
      return new Points(samples, d, moments.space());
    }

    /**
     * Draws frames of up to d orthogonal rows, each as long as its frame's first. Every row is
     * still normal, but ranks within a frame now depend on the directions alone.
     *
     * @return the root mean square that was taken out of the rows
     */
    private double drawFrames(NormalRows source) {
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
      double root = Math.sqrt(meanSquare);
      for (double[] row : white) {
        Triangular.scale(row, 0, d, 1 / root);
      }
      return root;
    }

    /** Never zero, so that it can be divided by. */
    private double squaredLength(double[] row) {
      return dot(row, row, 0, d) + 1e-100;
    }

    @Override
    public int drawn() {
      return samples.length - (surrogate != null && surrogate.hasProposal() ? 1 : 0);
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
    public void adapt(EvolutionPath path, Selection selection, Parallel threads) {
      double[][] rows = {path.values()};
      Triangular.addOuterProducts(algebra, rows, 1, new double[] {rates.fromPath()}, change);
      addToDiagonal(change, -rates.fromPath() * path.variance());
      for (int i = 0; i < d; i++) {
        diagonal[i] += rates.diagonal() * Rates.PATH_IN_DIAGONAL * path.excess(i);
      }
      // At this period, the d^3 of a change cost about as much as the samples between two.
      if (++gathered >= d / (2 * samples.length) || (modelled && surrogate != null)) {
        applyChange();
      }
      if (surrogate != null && modelled) {
        double[] values = new double[samples.length];
        Arrays.setAll(values, selection::valueOf);
        followModel(surrogate, values);
      }
    }

    private void followModel(QuadraticSurrogate model, double[] values) {
      if (model.hasProposal() && model.judgeProposal(values)) {
        model.copyProposalTo(moments.mean());
        Triangular.scale(moments.sigma(), 0, d, model.shrinkageAt(values[values.length - 1]));
      }
      double[][] root = model.observe(algebra, samples, values, rates.usualShare());
      if (root != null) {
        stretch(root);
      }
    }

    private void stretch(double[][] root) {
      double[] factors = factor.stretch(algebra, root);
      double[] sigma = moments.sigma();
      Arrays.setAll(sigma, i -> Math.min(sigma[i] * factors[i], Double.MAX_VALUE));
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
      stretch(work);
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
    if (surrogate != null) {
      surrogate.forget();
    }
  }

  @Override
  public void write(Output out) throws IOException {
    factor.write(out);
    Rows.write(out, change);
    out.reals(diagonal);
    out.integer(gathered);
    if (surrogate != null) {
      surrogate.write(out);
    }
  }

  @Override
  public void read(Input in) throws IOException {
    factor.read(in);
    Rows.read(in, "change", change);
    Rows.read(in, "diagonal", diagonal);
    gathered = (int) in.upTo(d, "generations gathered");
    if (surrogate != null) {
      surrogate.read(in);
    }
  }
}
