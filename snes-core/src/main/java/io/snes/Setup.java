package io.snes;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Mode;
import io.snes.distribution.Tuning;
import io.snes.input.Checks;
import io.snes.space.Domain;
import io.snes.stopping.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings that define a trajectory. They are saved, and cannot change on resume. A builder
 * changes its own copy alone, and nobody writes to the arrays.
 */
final class Setup {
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

  /** Null for the default. */
  private @Nullable Utilities curve;

  /** The user's own utilities, which overrule the curve. */
  private double @Nullable [] utilities;

  Setup(boolean maximizing, Domain domain) {
    this.maximizing = maximizing;
    this.domain = domain;
  }

  void changeDomain(UnaryOperator<Domain> change) {
    domain = change.apply(domain);
  }

  void setMode(Mode mode) {
    this.mode = mode;
  }

  void setNoisy() {
    noisy = true;
  }

  void setSeed(long seed) {
    this.seed = seed;
    seeded = true;
  }

  void setPopulationSize(int size) {
    populationSize = (int) Checks.atLeast(2, "populationSize", size);
  }

  void setMeanRate(double rate) {
    meanRate = checkRate("meanLearningRate", rate);
  }

  void setSigmaRate(double rate) {
    sigmaRate = checkRate("sigmaLearningRate", rate);
  }

  private static double checkRate(String name, double rate) {
    Checks.require(rate >= 0 && Double.isFinite(rate), name, rate, "finite and not negative");
    return rate;
  }

  void setCurve(Utilities curve) {
    this.curve = curve;
    utilities = null;
  }

  void setUtilities(double[] byRank) {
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
  Setup forNewSearch(Limits limits) {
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

  Domain domain() {
    return domain;
  }

  int dimension() {
    return domain.dimension();
  }

  Mode mode() {
    return mode;
  }

  boolean isNoisy() {
    return noisy;
  }

  long seed() {
    return seed;
  }

  /** Above the objective, lower is always better. Adding zero makes -0.0 tie with 0.0. */
  double cost(double fitness) {
    return (maximizing ? -fitness : fitness) + 0.0;
  }

  double fitness(double cost) {
    return cost(cost);
  }

  /** Returns the size of the first population. */
  int populationSize() {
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
      return curve == null ? null : curve.byRank(size);
    }
    // In a population that has grown, each of the user's ranks is shared by several candidates.
    int share = size / utilities.length;
    double[] stretched = new double[size];
    for (int r = 0; r < size; r++) {
      stretched[r] = utilities[r / share] / share;
    }
    return stretched;
  }

  void write(Output out) throws IOException {
    out.flag(maximizing);
    domain.writeStart(out);
    out.integer(seed);
    mode.write(out);
    out.integer(populationSize);
    out.real(meanRate);
    out.real(sigmaRate);
    out.integer(Arrays.asList(null, Utilities.CENTRED, Utilities.NON_NEGATIVE).indexOf(curve));
    out.reals(utilities);
    domain.writeRanges(out);
    out.flag(noisy);
  }

  /** Reads through the setters, so that a file is checked as a builder's arguments are. */
  static Setup read(Input in) throws IOException {
    Setup setup = new Setup(in.flag("maximizing"), Domain.readStart(in));
    setup.setSeed(in.integer());
    setup.mode = Mode.read(in);
    int size = in.smallCount("populationSize");
    if (size != 0) {
      setup.setPopulationSize(size);
    }
    setup.meanRate = readRate(in, "meanLearningRate");
    setup.sigmaRate = readRate(in, "sigmaLearningRate");
    int curve = (int) in.upTo(2, "utility curve");
    if (curve != 0) {
      setup.setCurve(curve == 1 ? Utilities.CENTRED : Utilities.NON_NEGATIVE);
    }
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
