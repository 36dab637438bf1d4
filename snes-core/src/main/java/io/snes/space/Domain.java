package io.snes.space;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.input.Checks;
import io.snes.kernel.Kernel;
import java.io.IOException;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The variables as the user describes them. It is immutable: nobody writes to its arrays. */
public final class Domain {
  private final double[] start;

  /** One for all coordinates, or one each. */
  private final double[] sigma;

  private final double @Nullable [] lower;
  private final double @Nullable [] upper;

  /** The whole numbers. The choices are among them. */
  private final NamedCoordinates integers;

  private final NamedCoordinates logs;
  private final NamedCoordinates choices;

  /** The start, with its integers rounded. It is made when it is first asked for. */
  private volatile double @Nullable [] firstPoint;

  private Domain(
      double[] start,
      double[] sigma,
      double @Nullable [] lower,
      double @Nullable [] upper,
      NamedCoordinates integers,
      NamedCoordinates logs,
      NamedCoordinates choices) {
    this.start = start;
    this.sigma = sigma;
    this.lower = lower;
    this.upper = upper;
    this.integers = integers;
    this.logs = logs;
    this.choices = choices;
  }

  /** Returns unbounded variables with a sigma of 1. Like the methods below, it keeps its array. */
  public static Domain around(double[] start) {
    Checks.atLeast(1, "start.length", start.length);
    Checks.each("start", start, x -> Math.abs(x) < Kernel.MAX_MEAN, "finite, within +-1e307");
    NamedCoordinates none = NamedCoordinates.NONE;
    return new Domain(start, new double[] {1}, null, null, none, none, none);
  }

  public Domain withSigma(double all) {
    return new Domain(
        start, new double[] {checkSigma("sigma", all)}, lower, upper, integers, logs, choices);
  }

  public Domain withSigma(double[] each) {
    return new Domain(start, checkSigma(each, dimension()), lower, upper, integers, logs, choices);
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
    return new Domain(start, sigma, lower, upper, integers, logs, choices);
  }

  /** Returns these variables with more of them whole numbers. */
  public Domain withIntegers(int[] coordinates) {
    refuseIntegerChoices(coordinates, choices);
    NamedCoordinates more = integers.with("integers", coordinates, dimension());
    return new Domain(start, sigma, lower, upper, more, logs, choices);
  }

  /** Returns these variables with more of them choices. */
  public Domain withChoices(int[] coordinates) {
    Domain marked = withIntegersAsChoices(coordinates);
    refuseIntegerChoices(coordinates, integers);
    NamedCoordinates whole = integers.with("choices", coordinates, dimension());
    return new Domain(start, sigma, lower, upper, whole, logs, marked.choices);
  }

  /** Returns these variables, with some that are whole numbers already turned into choices. */
  Domain withIntegersAsChoices(int[] coordinates) {
    NamedCoordinates more = choices.with("choices", coordinates, dimension());
    return new Domain(start, sigma, lower, upper, integers, logs, more);
  }

  private void refuseIntegerChoices(int[] coordinates, NamedCoordinates otherKind) {
    for (int i : coordinates) {
      if (i >= 0 && i < dimension() && otherKind.contains(i)) {
        throw new IllegalArgumentException(
            "coordinate %s cannot be both an integer and a choice: integers have an order, and choices have none"
                .formatted(i));
      }
    }
  }

  /** Returns these variables with more of them on a log scale. */
  public Domain withLogScale(int[] coordinates) {
    NamedCoordinates more = logs.with("logScale", coordinates, dimension());
    for (int i : coordinates) {
      if (start[i] < Scales.LEAST_ON_LOG_SCALE) {
        throw Checks.refusal(
            "start[" + i + "]", start[i], "positive, at least 1e-307, on a log scale");
      }
    }
    return new Domain(start, sigma, lower, upper, integers, more, choices);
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
      if (isChoice(i)) {
        Choices.check(this, i);
      }
      checkBounds(i);
      // A sigma that rounding swallows would end the search at once, as if it had converged.
      if (!isFixed(i) && sigma(i) < 4 * resolution(i)) {
        throw Checks.refusal(
            sigma.length == 1 ? "sigma" : "sigma[" + i + "]",
            sigma(i),
            "large enough to change start[" + i + "], " + start[i]);
      }
    }
    Checks.each("sigma", sigma, s -> s >= minSigma && s <= maxSigma, "within sigmaLimits");
  }

  /** Refuses a point that a search of these variables could not have. */
  public void checkPoint(double[] point) {
    Checks.length("point", point.length, dimension());
    Checks.each("point", point, x -> Math.abs(x) < Kernel.MAX_MEAN, "finite, within +-1e307");
    for (int i = 0; i < point.length; i++) {
      if (integers.contains(i) && point[i] != Math.rint(point[i])) {
        throw Checks.refusal("point[" + i + "]", point[i], "a whole number");
      }
      if (point[i] < least(i) || point[i] > greatest(i)) {
        throw Checks.refusal(
            "point[" + i + "]",
            point[i],
            "within its bounds [" + least(i) + ", " + greatest(i) + "]");
      }
    }
  }

  private void checkBounds(int i) {
    if (lower == null || upper == null) {
      return;
    }
    if (logs.contains(i) && lower[i] <= 0 && lower[i] != Double.NEGATIVE_INFINITY) {
      throw Checks.refusal(
          "lower[" + i + "]", lower[i], "positive on a log scale, or -Infinity for no bound");
    }
    if (least(i) > greatest(i)) {
      throw new IllegalArgumentException(
          "coordinate %s is an integer, but its bounds [%s, %s] hold none%s"
              .formatted(i, lower[i], upper[i], logs.contains(i) ? " that is positive" : ""));
    }
  }

  /** Returns the least change of a sample that shows in a coordinate of the start. */
  private double resolution(int i) {
    return Math.ulp(logs.contains(i) ? 1 + Math.abs(StrictMath.log(start[i])) : start[i]);
  }

  /** Returns the least value that a coordinate can take. */
  double least(int i) {
    double bound = lower == null ? Double.NEGATIVE_INFINITY : lower[i];
    double least = logs.contains(i) ? Math.max(bound, Scales.LEAST_ON_LOG_SCALE) : bound;
    return integers.contains(i) ? Math.ceil(least) + 0.0 : least; // Adding 0 turns -0 into 0.
  }

  /** Returns the greatest value that a coordinate can take. */
  double greatest(int i) {
    double bound = upper == null ? Double.POSITIVE_INFINITY : upper[i];
    double greatest = logs.contains(i) ? Math.min(bound, Kernel.MAX_MEAN) : bound;
    return integers.contains(i) ? Math.floor(greatest) + 0.0 : greatest;
  }

  public int dimension() {
    return start.length;
  }

  /** Returns the first point to evaluate. */
  public double[] start() {
    double[] point = integers.isEmpty() ? start : firstPoint;
    if (point == null) {
      point = start.clone();
      for (int i : integers.toArray()) {
        point[i] = Scales.round(start[i], least(i), greatest(i));
      }
      firstPoint = point;
    }
    return point;
  }

  /** Returns a coordinate's initial sigma. That of a choice is 1, whatever the user gave. */
  public double sigma(int i) {
    return isChoice(i) ? 1 : sigma[sigma.length == 1 ? 0 : i];
  }

  /** Says whether a coordinate's bounds leave it one value. */
  public boolean isFixed(int i) {
    return least(i) == greatest(i);
  }

  /** Says whether the user has bounded a coordinate on the side that a step's sign points to. */
  public boolean isBounded(int i, double step) {
    if (step > 0) {
      return upper != null && upper[i] < Double.POSITIVE_INFINITY;
    }
    return lower != null && lower[i] > Double.NEGATIVE_INFINITY;
  }

  /** Returns the memory of the start and sigma. */
  public long bytes() {
    return Double.BYTES * ((integers.isEmpty() ? 1L : 2L) * start.length + sigma.length);
  }

  /** Says whether no coordinate is an integer or on a log scale. */
  boolean isPlain() {
    return integers.isEmpty() && logs.isEmpty();
  }

  NamedCoordinates integers() {
    return integers;
  }

  NamedCoordinates choices() {
    return choices;
  }

  public boolean isChoice(int i) {
    return choices.contains(i);
  }

  /** Returns the values next to x that an integer can take; for a choice, all other options. */
  public double[] neighbours(int i, double x) {
    DoubleStream near =
        isChoice(i)
            ? DoubleStream.iterate(least(i), y -> y <= greatest(i), y -> y + 1)
            : DoubleStream.of(x - 1, x + 1);
    return near.filter(y -> y != x && y >= least(i) && y <= greatest(i)).toArray();
  }

  public boolean hasChoices() {
    return !choices.isEmpty();
  }

  NamedCoordinates logs() {
    return logs;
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
    out.integers(integers.toArray());
    out.integers(logs.toArray());
  }

  public static Domain readStart(Input in) throws IOException {
    Domain domain = around(in.reals("start"));
    double[] sigma = in.reals("initial sigma");
    return sigma.length == 1 ? domain.withSigma(sigma[0]) : domain.withSigma(sigma);
  }

  public Domain readRanges(Input in) throws IOException {
    double[] lower = in.reals("lower");
    double[] upper = in.reals("upper");
    Domain bounded = lower.length > 0 || upper.length > 0 ? withBounds(lower, upper) : this;
    return bounded.withIntegers(in.integers("integers")).withLogScale(in.integers("logScale"));
  }
}
