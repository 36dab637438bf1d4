package io.snes.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SymmetricEigenTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 10, 33, 65})
  void agreesWithHipparchus(int n) {
    RealMatrix half = gaussian(n);
    RealMatrix matrix = half.add(half.transpose());
    assertDecomposes(matrix, new EigenDecompositionSymmetric(matrix).getEigenvalues());
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 33})
  void findsRepeatedAndWidelySpreadValues(int n) {
    assertFinds(n, i -> 1);
    assertFinds(n, i -> i % 3 - 1);
    assertFinds(n, i -> i == 0 ? 1 : 0);
    assertFinds(n, i -> 1 + 1e-15 * i);
    assertFinds(n, i -> i == 0 ? 1e14 : 1);
    assertFinds(n, i -> Math.pow(1e-14, i / (n - 1.0)));
    assertFinds(n, i -> 1e300 * (i + 1));
    assertFinds(n, i -> 1e-290 * (i + 1));
  }

  @Test
  void leavesADiagonalAsItIs() {
    double[] diagonal = {3, 0, -1e-14, 3};
    double[][] matrix = MatrixUtils.createRealDiagonalMatrix(diagonal).getData();
    assertThat(new SymmetricEigen(matrix, 4).values).containsExactly(diagonal);
    assertThat(new SymmetricEigen(new double[3][3], 3).values).containsOnly(0);
  }

  @Test
  void endsOnNaN() {
    double[][] matrix = {{1, Double.NaN}, {Double.NaN, 1}};
    assertThat(Arrays.stream(new SymmetricEigen(matrix, 2).values)).allMatch(v -> v.isNaN());
  }

  private RealMatrix gaussian(int n) {
    double[][] rows = new double[n][n];
    for (double[] row : rows) {
      Arrays.setAll(row, i -> random.nextGaussian());
    }
    return MatrixUtils.createRealMatrix(rows);
  }

  private void assertFinds(int n, IntToDoubleFunction value) {
    double[] values = IntStream.range(0, n).mapToDouble(value).toArray();
    RealMatrix q = new QRDecomposition(gaussian(n)).getQ();
    RealMatrix matrix =
        q.multiply(MatrixUtils.createRealDiagonalMatrix(values)).multiplyTransposed(q);
    assertDecomposes(matrix.add(matrix.transpose()).scalarMultiply(0.5), values);
  }

  private static void assertDecomposes(RealMatrix matrix, double[] expected) {
    int n = expected.length;
    double largest = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
    SymmetricEigen eigen = new SymmetricEigen(matrix.getData(), n);
    assertThat(Arrays.stream(eigen.values).sorted().toArray())
        .containsExactly(Arrays.stream(expected).sorted().toArray(), within(1e-14 * largest));
    RealMatrix v = MatrixUtils.createRealMatrix(eigen.vectors).getSubMatrix(0, n - 1, 0, n - 1);
    assertThat(v.multiplyTransposed(v).subtract(MatrixUtils.createRealIdentityMatrix(n)).getNorm1())
        .isLessThan(1e-13);
    RealMatrix rebuilt =
        v.transposeMultiply(MatrixUtils.createRealDiagonalMatrix(eigen.values)).multiply(v);
    assertThat(rebuilt.subtract(matrix).getNorm1()).isLessThan(1e-13 * largest);
  }
}
