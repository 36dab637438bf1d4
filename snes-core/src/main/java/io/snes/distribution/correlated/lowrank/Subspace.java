package io.snes.distribution.correlated.lowrank;

import static io.snes.kernel.Elementary.clamp;

import io.snes.algebra.SymmetricEigen;
import io.snes.algebra.Triangular;
import io.snes.kernel.Algebra;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The update of a low-rank covariance within the span of its directions, their pulls and the path.
 * It works on small matrices, in an orthonormal basis that begins with the directions.
 */
final class Subspace {
  /** Directions with a log variance well beyond this are not put down to chance. */
  private static final double CHANCE = 3;

  /**
   * The learning rates of one generation, and how many have been gathered.
   *
   * @param fromPulls the pulls are sums over the generations, but the path is not
   */
  record Rates(double fromPulls, double fromPath, int generations) {}

  /** New directions, each as weights of the span's rows, and the variances along them. */
  @SuppressWarnings("ArrayRecordComponent") // Axes are never compared.
  record Axes(float[][] recipes, double[] variances) {}

  private final Algebra algebra;
  private final Directions old;
  private final int size;

  /** Column j holds row j of the span in the basis, for that row at unit length. */
  private final double[][] basis;

  private final double[] lengths;

  /** Takes over the upper triangle of the products of the span's rows. */
  Subspace(Algebra algebra, double[][] gram, Directions old) {
    this.algebra = algebra;
    this.old = old;
    this.size = gram.length;
    this.basis = gram;
    this.lengths = new double[size];
    Arrays.setAll(lengths, i -> Math.sqrt(gram[i][i]) + 1e-100);
    for (int i = 0; i < size; i++) {
      for (int j = i; j < size; j++) {
        gram[i][j] /= lengths[i] * lengths[j];
      }
    }
    Triangular.factor(algebra, basis, size, size, DirectionUpdate.INDEPENDENT);
  }

  /** Returns the new directions, given the variance that chance gives the path's coordinates. */
  Axes update(Rates rates, double pathVariance) {
    double pathRate = rates.fromPath() * rates.generations();
    double[][] change = change(rates.fromPulls(), pathRate);
    for (int j = 0; j < old.count(); j++) {
      change[j][j] -= pathRate * pathVariance;
    }
    SymmetricEigen axes = new SymmetricEigen(covariance(change), size);
    // Chance widens directions through the path, and narrows them through the samples.
    double wideFading = pathRate * old.dimension / 5;
    double narrowFading = rates.generations() * rates.fromPulls() / 2;
    double[] logs = new double[size];
    Arrays.setAll(logs, i -> fadedLog(axes.values[i], wideFading, narrowFading));
    int[] chosen =
        IntStream.range(0, size)
            .filter(i -> Math.abs(logs[i]) > 1e-9)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -Math.abs(logs[i])))
            .limit(old.variances.length)
            .mapToInt(Integer::intValue)
            .toArray();
    double[] variances = Arrays.stream(chosen).mapToDouble(i -> StrictMath.exp(logs[i])).toArray();
    float[][] recipes =
        Arrays.stream(chosen).mapToObj(i -> recipe(axes.vectors[i])).toArray(float[][]::new);
    return new Axes(recipes, variances);
  }

  /** Returns the white change of the covariance, but for what chance would give on its diagonal. */
  private double[][] change(double pullRate, double pathRate) {
    int path = size - 1;
    double[][] change = new double[size][size];
    for (int j = 0; j < size; j++) {
      for (int i = j; i < size; i++) {
        double pull = j < old.count() ? component(i, old.count() + j) : 0;
        change[i][j] = pullRate * pull + pathRate * component(i, path) * component(j, path);
        change[j][i] = change[i][j];
      }
    }
    return change;
  }

  private double component(int axis, int row) {
    return basis[axis][row] * lengths[row];
  }

  /**
   * Applies the change through a triangular factor, wide axes first. The result is positive
   * definite, and noise in the change turns a direction without making it thinner.
   */
  private double[][] covariance(double[][] change) {
    double[] deviations = new double[size];
    Arrays.setAll(deviations, i -> i < old.count() ? Math.sqrt(old.variances[i]) : 1);
    double[][] root = Algebra.matrix(size, size);
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < size; i++) {
        boolean wider = deviations[i] > deviations[j] || (deviations[i] == deviations[j] && i < j);
        root[j][i] = wider ? deviations[j] * change[i][j] : 0;
      }
      root[j][j] = deviations[j] * StrictMath.exp(clamp(change[j][j] / 2, -1, 1));
    }
    double[][] covariance = new double[size][size];
    double[] products = Algebra.products(size);
    for (int j = 0; j < size; j++) {
      algebra.project(root, size, root[j], root[j].length, products);
      System.arraycopy(products, 0, covariance[j], 0, size);
    }
    return covariance;
  }

  /** Returns a log variance, moved towards zero if chance could have made it. */
  private static double fadedLog(double variance, double wideFading, double narrowFading) {
    double limit = Directions.MAX_VARIANCE;
    double log = StrictMath.log(clamp(variance, 1 / limit, limit));
    double fading = (log > 0 ? wideFading : narrowFading) / (1 + log * log / (CHANCE * CHANCE));
    return log - Math.copySign(Math.min(Math.abs(log) / 2, fading), log);
  }

  private float[] recipe(double[] axis) {
    Triangular.solve(basis, size, axis);
    double[] weights = new double[size];
    Arrays.setAll(weights, i -> axis[i] / lengths[i]);
    return FloatRows.narrow(weights);
  }
}
