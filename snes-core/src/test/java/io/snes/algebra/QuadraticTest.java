package io.snes.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.snes.Fixtures;
import io.snes.Objective;
import io.snes.kernel.Algebra;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuadraticTest {
  private final Random random = new Random(1);

  /** Its Hessian is {{4, 2}, {2, 4}}, and its minimum is 7 at (1, -2). */
  private static double bowl(double[] x) {
    double a = x[0] - 1;
    double b = x[1] + 2;
    return 7 + 2 * (a * a + a * b + b * b);
  }

  private Quadratic fit(Objective f) {
    int count = 40;
    double[][] points = Algebra.matrix(2, count);
    double[] values = new double[count];
    for (int k = 0; k < count; k++) {
      points[0][k] = random.nextGaussian();
      points[1][k] = random.nextGaussian();
      values[k] = f.evaluate(new double[] {points[0][k], points[1][k]});
    }
    Algebra algebra = Fixtures.kernel().algebra();
    return Quadratic.fit(algebra, points, values, 10, 0.1, false, Algebra.matrix(count, count + 1));
  }

  @Test
  void recoversAQuadraticAndItsMinimum() {
    Quadratic model = fit(QuadraticTest::bowl);
    assertThat(Arrays.stream(model.axes().values).sorted().toArray())
        .containsExactly(new double[] {2, 6}, within(1e-3));
    double[] step = model.descend(100);
    double[][] axes = model.axes().vectors;
    assertThat(step[0] * axes[0][0] + step[1] * axes[1][0]).isCloseTo(1, within(1e-3));
    assertThat(step[0] * axes[0][1] + step[1] * axes[1][1]).isCloseTo(-2, within(1e-3));
    assertThat(model.value() - model.gain(step)).isCloseTo(7, within(1e-3));
  }

  @Test
  void staysWithinItsRadiusEvenOnASaddle() {
    for (Objective f : new Objective[] {QuadraticTest::bowl, x -> x[0] * x[1] + x[0]}) {
      Quadratic model = fit(f);
      double[] step = model.descend(0.5);
      assertThat(Math.hypot(step[0], step[1])).isBetween(0.5, 0.525);
      assertThat(model.gain(step)).isPositive();
    }
  }

  @Test
  void refusesNoise() {
    assertThat(fit(x -> random.nextGaussian())).isNull();
  }
}
