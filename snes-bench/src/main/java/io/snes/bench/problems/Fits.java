package io.snes.bench.problems;

import io.snes.Objective;
import io.snes.Snes;
import java.util.Arrays;
import java.util.Random;

/** Least-squares fits of models to their own exact output. Their parameters are tightly coupled. */
public final class Fits {
  /**
   * By the day: contacts before and after a lockdown, onset, recovery, admission, discharge, death
   * and loss of immunity.
   */
  private static final double[] EPIDEMIC_RATES = {0.6, 0.15, 0.25, 0.14, 0.02, 0.1, 0.02, 0.01};

  private static final int DAYS = 120;
  private static final int LOCKDOWN = 45;

  private Fits() {}

  /** Returns the fit of an SEIR model's 8 log rates, each begun up to 1 away from the truth. */
  public static Problem epidemic(long seed) {
    double[] truth = Arrays.stream(EPIDEMIC_RATES).map(StrictMath::log).toArray();
    double[] observed = simulate(truth);
    Objective misfit =
        logRates -> {
          double[] residuals = simulate(logRates);
          Arrays.setAll(residuals, i -> residuals[i] - observed[i]);
          return Functions.sphere(residuals) / residuals.length;
        };
    Random random = new Random(seed);
    double[] start = Arrays.stream(truth).map(log -> log + random.nextDouble(-1, 1)).toArray();
    double target = Problem.TEST_TARGET;
    return new Problem(
        misfit, start.length, target, () -> Snes.minimizing(start).sigma(0.5).target(target));
  }

  /** Returns the logarithms of each day's new cases, patients and deaths, per million people. */
  private static double[] simulate(double[] logRates) {
    double[] rate = Arrays.stream(logRates).map(StrictMath::exp).toArray();
    double susceptible = 1e6;
    double exposed = 100;
    double infectious = 0;
    double patients = 0;
    double recovered = 0;
    double[] series = new double[3 * DAYS];
    for (int day = 0; day < DAYS; day++) {
      // Each flow is a share below 1 of its compartment, so no rate makes one negative.
      double force = rate[day < LOCKDOWN ? 0 : 1] * infectious / 1e6;
      double infections = susceptible * force / (1 + force);
      double cases = exposed * rate[2] / (1 + rate[2]);
      double ill = infectious / (1 + rate[3] + rate[4]);
      double treated = patients / (1 + rate[5] + rate[6]);
      double immune = recovered / (1 + rate[7]);
      susceptible += immune * rate[7] - infections;
      exposed += infections - cases;
      infectious = ill + cases;
      patients = treated + ill * rate[4];
      recovered = immune + ill * rate[3] + treated * rate[5];
      series[3 * day] = StrictMath.log1p(cases);
      series[3 * day + 1] = StrictMath.log1p(patients);
      series[3 * day + 2] = StrictMath.log1p(treated * rate[6]);
    }
    return series;
  }

  /** Returns the fit of a straight line to ten points at x = 1990 to 1999, from zero. */
  public static Problem lineThroughYears() {
    return Problem.from(
        0,
        2,
        line -> {
          double sum = 0;
          for (int year = 1990; year < 2000; year++) {
            double residual = line[0] + line[1] * year - (5 + 2 * (year - 1990));
            sum += residual * residual;
          }
          return sum;
        });
  }
}
