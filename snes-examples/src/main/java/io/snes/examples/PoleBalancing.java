package io.snes.examples;

import io.snes.Objective;
import io.snes.Snes;

/**
 * Non-Markovian double pole balancing: a recurrent network pushes a cart to keep two poles upright,
 * and is told no velocity. The fitness is the number of steps until a pole falls or the cart leaves
 * the track.
 *
 * <pre>{@code
 * PoleBalancing task = new PoleBalancing(2);
 * Result result = task.search().build().run(task);
 * }</pre>
 */
public final class PoleBalancing implements Objective {
  /** The steps that count as success: 33 minutes of simulated time. */
  public static final int STEPS = 100_000;

  // SI units. The state is the cart's position and both angles, then their three velocities.
  private static final double GRAVITY = 9.8;
  private static final double CART_MASS = 1;
  private static final double[] POLE_MASS = {0.1, 0.01};
  private static final double[] HALF_LENGTH = {0.5, 0.05};
  private static final double HINGE_FRICTION = 2e-6;
  private static final double MAX_FORCE = 10;
  private static final double TIME_STEP = 0.01;
  private static final double[] LIMIT = {2.4, Math.toRadians(36), Math.toRadians(36)};

  private final int units;

  /** Sets the task for a network of this many tanh units. The first unit's output is the push. */
  public PoleBalancing(int units) {
    this.units = units;
  }

  /** Returns the number of weights: each unit hears the three inputs and every unit. */
  public int dimension() {
    return Math.multiplyExact(units, units + 3);
  }

  /** Returns a search from zero weights. Restarts free it from controllers that fall late. */
  public Snes.Builder search() {
    return Snes.maximizing(new double[dimension()])
        .sigma(1)
        .target(STEPS)
        .restarts(9)
        .maxEvaluations(100_000);
  }

  @Override
  public double evaluate(double[] weights) {
    double[] state = {0, Math.toRadians(4), 0, 0, 0, 0};
    double[] signals = new double[3 + units];
    double[] outputs = new double[units];
    for (int step = 0; step < STEPS; step++) {
      for (int i = 0; i < 3; i++) {
        signals[i] = state[i] / LIMIT[i];
        if (Math.abs(signals[i]) > 1) {
          return step;
        }
      }
      for (int unit = 0; unit < units; unit++) {
        double sum = 0;
        for (int i = 0; i < signals.length; i++) {
          sum += weights[unit * signals.length + i] * signals[i];
        }
        // StrictMath gives one seed the same search on every JVM.
        outputs[unit] = StrictMath.tanh(sum);
      }
      System.arraycopy(outputs, 0, signals, 3, units);
      double force = MAX_FORCE * outputs[0];
      state = rungeKutta(rungeKutta(state, force), force);
    }
    return STEPS;
  }

  static double[] rungeKutta(double[] state, double force) {
    double[] k1 = slope(state, force);
    double[] k2 = slope(moved(state, k1, TIME_STEP / 2), force);
    double[] k3 = slope(moved(state, k2, TIME_STEP / 2), force);
    double[] k4 = slope(moved(state, k3, TIME_STEP), force);
    for (int i = 0; i < k1.length; i++) {
      k1[i] += 2 * k2[i] + 2 * k3[i] + k4[i];
    }
    return moved(state, k1, TIME_STEP / 6);
  }

  private static double[] moved(double[] state, double[] slope, double time) {
    double[] moved = new double[state.length];
    for (int i = 0; i < moved.length; i++) {
      moved[i] = state[i] + time * slope[i];
    }
    return moved;
  }

  /** The equations of motion of uniform rods hinged on a cart, with angles from the vertical. */
  private static double[] slope(double[] state, double force) {
    double[] cos = new double[2];
    double[] tilt = new double[2];
    double mass = CART_MASS;
    for (int p = 0; p < 2; p++) {
      double sin = StrictMath.sin(state[1 + p]);
      double spin = state[4 + p];
      cos[p] = StrictMath.cos(state[1 + p]);
      tilt[p] = GRAVITY * sin - HINGE_FRICTION * spin / (POLE_MASS[p] * HALF_LENGTH[p]);
      force += POLE_MASS[p] * (HALF_LENGTH[p] * spin * spin * sin - 0.75 * cos[p] * tilt[p]);
      mass += POLE_MASS[p] * (1 - 0.75 * cos[p] * cos[p]);
    }
    double[] slope = {state[3], state[4], state[5], force / mass, 0, 0};
    for (int p = 0; p < 2; p++) {
      slope[4 + p] = 0.75 * (tilt[p] - slope[3] * cos[p]) / HALF_LENGTH[p];
    }
    return slope;
  }
}
