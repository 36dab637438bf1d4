package io.snes.space;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The variables as the user describes them. It is immutable: nobody writes to its arrays. */
public final class Domain {
  private final double[] start;

  /** One for all coordinates, or one each. */
  private final double[] sigma;

  private final double @Nullable [] lower;
  private final double @Nullable [] upper;

  private Domain(
      double[] start, double[] sigma, double @Nullable [] lower, double @Nullable [] upper) {
    this.start = start;
    this.sigma = sigma;
    this.lower = lower;
    this.upper = upper;
  }

  /** Returns unbounded variables with a sigma of 1. Like the methods below, it keeps its array. */
  public static Domain around(double[] start) {
    Checks.atLeast(1, "start.length", start.length);
    Checks.each("start", start, x -> Math.abs(x) < Kernel.MAX_MEAN, "finite, within +-1e307");
    return new Domain(start, new double[] {1}, null, null);
  }

  public Domain withSigma(double all) {
    return new Domain(start, new double[] {checkSigma("sigma", all)}, lower, upper);
  }

  public Domain withSigma(double[] each) {
    return new Domain(start, checkSigma(each, dimension()), lower, upper);
  }

  public Domain withBounds(double[] lower, double[] upper) {
    Checks.length("lower", lower.length, dimension());
    Checks.length("upper", upper.length, dimension());
    Checks.each("lower", lower, x -> !Double.isNaN(x), "a number");
    Checks.each("upper", upper, x -> !Double.isNaN(x), "a number");
    for (int i = 0; i < start.length; i++) {
      if (lower[i] > upper[i]) {
        throw Checks.refusal("lower[" + i + "]", lower[i], "at most upper[" + i + "], " + upper[i]);
      }
      if (start[i] < lower[i] || start[i] > upper[i]) {
        throw Checks.refusal(
            "start[" + i + "]", start[i], "within its bounds [" + lower[i] + ", " + upper[i] + "]");
      }
    }
    return new Domain(start, sigma, lower, upper);
  }

  public static double checkSigma(String name, double sigma) {
    Checks.require(isSigma(sigma), name, sigma, "between 1e-300 and 1e306");
    return sigma;
  }

  public static double[] checkSigma(double[] sigma, int length) {
    Checks.length("sigma", sigma.length, length);
    Checks.each("sigma", sigma, Domain::isSigma, "between 1e-300 and 1e306");
    return sigma;
  }

  private static boolean isSigma(double sigma) {
    return sigma >= Kernel.MIN_SIGMA && sigma <= Kernel.MAX_SIGMA;
  }

  /** Checks what depends on more than one setting, once all are known. */
  public void check(double minSigma, double maxSigma) {
    for (int i = 0; i < start.length; i++) {
      // A sigma that rounding swallows would end the search at once, as if it had converged.
      if (!isFixed(i) && sigma(i) < 4 * Math.ulp(start[i])) {
        throw Checks.refusal(
            sigma.length == 1 ? "sigma" : "sigma[" + i + "]",
            sigma(i),
            "large enough to change start[" + i + "], " + start[i]);
      }
    }
    Checks.each("sigma", sigma, s -> s >= minSigma && s <= maxSigma, "within sigmaLimits");
  }

  public int dimension() {
    return start.length;
  }

  /** Returns the first point to evaluate. */
  public double[] start() {
    return start;
  }

  /** Returns a coordinate's initial sigma. */
  public double sigma(int i) {
    return sigma[sigma.length == 1 ? 0 : i];
  }

  /** Says whether a coordinate's bounds leave it one value. */
  public boolean isFixed(int i) {
    return lower != null && upper != null && lower[i] == upper[i];
  }

  /** Returns the memory of the start and sigma. */
  public long bytes() {
    return (long) Double.BYTES * (start.length + sigma.length);
  }

  double @Nullable [] lower() {
    return lower;
  }

  double @Nullable [] upper() {
    return upper;
  }

  // A checkpoint has the domain in two parts.

  public void writeStart(Output out) throws IOException {
    out.reals(start);
    out.reals(sigma);
  }

  public void writeRanges(Output out) throws IOException {
    out.reals(lower);
    out.reals(upper);
  }

  public static Domain readStart(Input in) throws IOException {
    Domain domain = around(in.reals("start"));
    double[] sigma = in.reals("initial sigma");
    return sigma.length == 1 ? domain.withSigma(sigma[0]) : domain.withSigma(sigma);
  }

  public Domain readRanges(Input in) throws IOException {
    double[] lower = in.reals("lower");
    double[] upper = in.reals("upper");
    return lower.length > 0 || upper.length > 0 ? withBounds(lower, upper) : this;
  }
}
