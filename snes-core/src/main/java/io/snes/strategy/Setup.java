package io.snes.strategy;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Curves;
import io.snes.distribution.Mode;
import io.snes.distribution.Tuning;
import io.snes.input.Checks;
import io.snes.space.Domain;
import io.snes.stopping.Limits;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings that define a trajectory. They are saved, and cannot change on resume. A builder
 * changes its own copy alone, and nobody writes to the arrays.
 */
public final class Setup {
  /** The built-in utilities, in the order of their numbers in a checkpoint. */
  public enum Curve {
    DEFAULT,
    CENTRED,
    NON_NEGATIVE
  }

  /** Keeps the weighted sums finite at any population size. */
  private static final double MAX_UTILITY = 1e100;

  private final boolean maximizing;
  private Domain domain;
  private Mode mode = Mode.CLASSIC;
  private boolean noisy;
  private long seed;
  private boolean seeded;

  /** Zero for the default. */
  private int populationSize;

  // NaN for the default.
  private double meanRate = Double.NaN;
  private double sigmaRate = Double.NaN;

  private Curve curve = Curve.DEFAULT;

  /** The user's own utilities, which overrule the curve. */
  private double @Nullable [] utilities;

  public Setup(boolean maximizing, Domain domain) {
    this.maximizing = maximizing;
    this.domain = domain;
  }

  public void changeDomain(UnaryOperator<Domain> change) {
    domain = change.apply(domain);
  }

  public void setMode(Mode mode) {
    this.mode = mode;
  }

  public void setNoisy() {
    noisy = true;
  }

  public void setSeed(long seed) {
    this.seed = seed;
    seeded = true;
  }

  public void setPopulationSize(int size) {
    populationSize = (int) Checks.atLeast(2, "populationSize", size);
  }

  public void setMeanRate(double rate) {
    meanRate = checkRate("meanLearningRate", rate);
  }

  public void setSigmaRate(double rate) {
    sigmaRate = checkRate("sigmaLearningRate", rate);
  }

  private static double checkRate(String name, double rate) {
    Checks.require(rate >= 0 && Double.isFinite(rate), name, rate, "finite and not negative");
    return rate;
  }

  public void setCurve(Curve curve) {
    this.curve = curve;
    utilities = null;
  }

  public void setUtilities(double[] byRank) {
    Checks.atLeast(2, "utilities.length", byRank.length);
    Checks.each("utilities", byRank, u -> Math.abs(u) <= MAX_UTILITY, "within +-1e100");
    for (int r = 1; r < byRank.length; r++) {
      if (byRank[r] > byRank[r - 1]) {
        throw Checks.refusal(
            "utilities[" + r + "]", byRank[r], "at most the better rank's " + byRank[r - 1]);
      }
    }
    double last = byRank[byRank.length - 1];
    Checks.require(byRank[0] > last, "utilities[0]", byRank[0], "above the last utility");
    utilities = byRank;
  }

  /** Checks that the settings fit together, and returns a copy that has a seed. */
  public Setup forNewSearch(Limits limits) {
    if (utilities != null && populationSize != 0) {
      Checks.length("utilities", utilities.length, populationSize);
    }
    domain.check(limits.minSigma(), limits.maxSigma());
    Setup copy = new Setup(maximizing, domain);
    copy.mode = mode;
    copy.noisy = noisy;
    copy.setSeed(seeded ? seed : ThreadLocalRandom.current().nextLong());
    copy.populationSize = populationSize;
    copy.meanRate = meanRate;
    copy.sigmaRate = sigmaRate;
    copy.curve = curve;
    copy.utilities = utilities;
    return copy;
  }

  public Domain domain() {
    return domain;
  }

  public int dimension() {
    return domain.dimension();
  }

  public Mode mode() {
    return mode;
  }

  public boolean isNoisy() {
    return noisy;
  }

  public long seed() {
    return seed;
  }

  /** Above the objective, lower is always better. Adding zero makes -0.0 tie with 0.0. */
  public double cost(double fitness) {
    return (maximizing ? -fitness : fitness) + 0.0;
  }

  public double fitness(double cost) {
    return cost(cost);
  }

  /** Returns the size of the first population. */
  public int populationSize() {
    if (utilities != null) {
      return utilities.length;
    }
    return populationSize != 0 ? populationSize : mode.populationSize(dimension());
  }

  /** Returns the least size from this one on that the utilities can be spread over. */
  long roundUp(long size) {
    return utilities == null
        ? size
        : (size + utilities.length - 1) / utilities.length * utilities.length;
  }

  Tuning tuning(int size, double pace, boolean exactValues, Limits limits, long noiseBytes) {
    return new Tuning(
        seed,
        size,
        utilities(size),
        meanRate,
        sigmaRate,
        pace,
        limits.minSigma(),
        limits.maxSigma(),
        exactValues,
        noiseBytes);
  }

  private double @Nullable [] utilities(int size) {
    if (utilities == null) {
      return switch (curve) {
        case DEFAULT -> null;
        case CENTRED -> Curves.centred(size);
        case NON_NEGATIVE -> Curves.nonNegative(size);
      };
    }
    // In a population that has grown, each of the user's ranks is shared by several candidates.
    int share = size / utilities.length;
    double[] stretched = new double[size];
    for (int r = 0; r < size; r++) {
      stretched[r] = utilities[r / share] / share;
    }
    return stretched;
  }

  public void write(Output out) throws IOException {
    out.flag(maximizing);
    domain.writeStart(out);
    out.integer(seed);
    mode.write(out);
    out.integer(populationSize);
    out.real(meanRate);
    out.real(sigmaRate);
    out.choice(curve);
    out.reals(utilities);
    domain.writeRanges(out);
    out.flag(noisy);
  }

  /** Reads through the setters, so that a file is checked as a builder's arguments are. */
  public static Setup read(Input in) throws IOException {
    Setup setup = new Setup(in.flag("maximizing"), Domain.readStart(in));
    setup.setSeed(in.integer());
    setup.mode = Mode.read(in);
    int size = in.smallCount("populationSize");
    if (size != 0) {
      setup.setPopulationSize(size);
    }
    setup.meanRate = readRate(in, "meanLearningRate");
    setup.sigmaRate = readRate(in, "sigmaLearningRate");
    setup.curve = in.choice(Curve.values(), "utility curve");
    double[] utilities = in.reals("utilities");
    if (utilities.length > 0) {
      setup.setUtilities(utilities);
    }
    setup.domain = setup.domain.readRanges(in);
    setup.noisy = !in.isFormat1() && in.flag("noisy");
    return setup.forNewSearch(new Limits());
  }

  private static double readRate(Input in, String name) throws IOException {
    double rate = in.real();
    return Double.isNaN(rate) ? rate : checkRate(name, rate);
  }
}
