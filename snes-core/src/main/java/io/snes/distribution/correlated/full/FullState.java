package io.snes.distribution.correlated.full;

import static io.snes.kernel.Algebra.padded;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.EvolutionPath;
import io.snes.distribution.Moments;
import io.snes.distribution.Row;
import io.snes.distribution.RuleState;
import io.snes.distribution.Tuning;
import io.snes.distribution.UpdateRule;
import io.snes.kernel.Algebra;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link FullRule} has learned besides the mean and sigma. */
public final class FullState implements RuleState {
  final Moments moments;
  final Factor factor;

  /** Has a short memory, and scales all of sigma. */
  final EvolutionPath stepPath;

  /** Has a long memory, and stretches the distribution along the mean's way. */
  final EvolutionPath shapePath;

  final ShapeChange change;
  final SigmaCap cap;
  final @Nullable QuadraticSurrogate surrogate;

  /** One more than the highest number of a single draw so far. */
  private long singlesDrawn;

  public FullState(Moments moments) {
    int d = moments.dimension();
    this.moments = moments;
    this.factor = new Factor(d);
    this.stepPath = new EvolutionPath(padded(d));
    this.shapePath = new EvolutionPath(padded(d));
    this.change = new ShapeChange(d);
    this.cap = new SigmaCap(moments);
    this.surrogate = hasSurrogate(d) ? new QuadraticSurrogate(moments, factor) : null;
  }

  private static boolean hasSurrogate(int d) {
    return d <= QuadraticSurrogate.MAX_DIMENSION;
  }

  public static long bytes(int d, int size) {
    // In doubles, since 4 d^2 of them can pass the range of a long.
    double matrices = Double.BYTES * (4.0 * d + 2.0 * size + 4) * (padded(d) + 2);
    return (long) Math.min(matrices, 1e18) + (hasSurrogate(d) ? QuadraticSurrogate.bytes(d) : 0);
  }

  @Override
  public UpdateRule tune(Tuning tuning) {
    // A proposal takes a candidate's place, which a tiny population cannot spare.
    boolean modelled = tuning.exactValues() && tuning.size() >= 4;
    if (surrogate != null && !modelled) {
      surrogate.forget();
    }
    return new FullRule(this, tuning, modelled ? surrogate : null);
  }

  void noteSingleDraw(long number) {
    singlesDrawn = Math.max(singlesDrawn, number + 1);
  }

  /** Returns the share of some rows that have been overtaken by a population's worth of draws. */
  double lateShare(List<Row> rows) {
    long recent = singlesDrawn - rows.size();
    long late = rows.stream().filter(row -> row.isDrawn() && row.number() < recent).count();
    return (double) late / rows.size();
  }

  @Override
  public double leastVariance() {
    return factor.leastVariance();
  }

  @Override
  public void correlate(Algebra algebra, double[] row) {
    factor.shape(algebra, new double[][] {row.clone()}, new double[][] {row});
  }

  @Override
  public void fit(Algebra algebra, double[][] samples, double[] costs) {
    if (samples.length > 2 * moments.dimension()) {
      factor.fitTo(algebra, samples);
      change.clear();
    }
    if (surrogate != null) {
      surrogate.addKnown(samples, costs);
    }
  }

  @Override
  public void forgetPath() {
    stepPath.forget();
    shapePath.forget();
    cap.reset();
    if (surrogate != null) {
      surrogate.forget();
    }
  }

  @Override
  public void write(Output out) throws IOException {
    stepPath.write(out);
    shapePath.write(out);
    cap.write(out);
    out.integer(singlesDrawn);
    factor.write(out);
    change.write(out);
    if (surrogate != null) {
      surrogate.write(out);
    }
  }

  @Override
  public void read(Input in) throws IOException {
    stepPath.read(in);
    shapePath.read(in);
    cap.read(in);
    singlesDrawn = in.count("single draws");
    factor.read(in);
    change.read(in);
    if (surrogate != null) {
      surrogate.read(in);
    }
  }
}
