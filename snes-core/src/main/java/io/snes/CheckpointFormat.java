package io.snes;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of a checkpoint's body, in order. docs/checkpoints.md specifies them. */
final class CheckpointFormat {
  private static final @Nullable Utilities[] CURVES = {
    null, Utilities.CENTRED, Utilities.NON_NEGATIVE
  };

  private CheckpointFormat() {}

  static void write(Search search, CheckpointWriter out) throws IOException {
    write(search.setup, out);
    write(search.limits, out);
    out.reals(search.moments.mean);
    out.reals(search.moments.sigma);
    out.reals(search.moments.path);
    out.real(search.moments.pathVariance);
    out.reals(search.best.point());
    out.real(search.best.cost());
    out.integer(search.generation);
    out.integer(search.evaluations);
    out.integer(search.restarts);
    out.integer(search.nanos);
    out.flag(search.startEvaluated);
    out.flag(search.asked);
    write(search.rules, out);
  }

  static Search read(CheckpointReader in) throws IOException {
    Setup setup = readSetup(in);
    Limits limits = readLimits(in);
    int d = setup.dimension();
    Moments moments =
        new Moments(
            readFinite(in, "mean", d),
            Setup.checkSigma(in.reals("sigma"), d),
            readFinite(in, "path", setup.accelerated ? d : 0));
    moments.pathVariance = in.real();
    Checks.require(
        Double.isFinite(moments.pathVariance), "pathVariance", moments.pathVariance, "finite");
    double[] bestPoint = in.reals("best");
    Checks.length("best", bestPoint.length, d);
    Search search = new Search(setup, limits, moments, new Best(bestPoint, in.real(), false));
    search.generation = in.count("generation");
    search.evaluations = in.count("evaluations");
    search.restarts = in.smallCount("restarts made");
    search.nanos = in.count("elapsed time");
    search.startEvaluated = in.flag("startEvaluated");
    search.asked = in.flag("asked");
    search.rules = readRules(in);
    Checks.require(in.bytesLeft() == 0, "the number of spare bytes", in.bytesLeft(), "0");
    return search;
  }

  private static void write(Setup setup, CheckpointWriter out) throws IOException {
    out.flag(setup.maximizing);
    out.reals(setup.start);
    out.reals(setup.sigma);
    out.integer(setup.seed);
    out.flag(setup.accelerated);
    out.integer(setup.populationSize);
    out.real(setup.meanRate);
    out.real(setup.sigmaRate);
    out.integer(Arrays.asList(CURVES).indexOf(setup.curve));
    out.reals(setup.utilities);
    out.reals(setup.lower);
    out.reals(setup.upper);
  }

  private static Setup readSetup(CheckpointReader in) throws IOException {
    Setup setup = new Setup(in.flag("maximizing"), in.reals("start"));
    setup.sigma = in.reals("initial sigma");
    setup.seed = in.integer();
    setup.accelerated = in.flag("accelerated");
    setup.populationSize = in.smallCount("populationSize");
    setup.meanRate = in.real();
    setup.sigmaRate = in.real();
    setup.curve = CURVES[(int) in.upTo(CURVES.length - 1, "utility curve")];
    double[] utilities = in.reals("utilities");
    setup.utilities = utilities.length == 0 ? null : utilities;
    double[] lower = in.reals("lower");
    double[] upper = in.reals("upper");
    if (lower.length > 0 || upper.length > 0) {
      setup.lower = lower;
      setup.upper = upper;
    }
    setup.check();
    return setup;
  }

  private static void write(Limits limits, CheckpointWriter out) throws IOException {
    out.real(limits.target);
    out.integer(limits.maxEvaluations);
    out.integer(limits.maxGenerations);
    out.integer(limits.maxNanos);
    out.integer(limits.restarts);
    out.real(limits.minSigma);
    out.real(limits.maxSigma);
    out.real(limits.sigmaTolerance);
    out.real(limits.fitnessTolerance);
    out.integer(limits.patience);
    out.integer(limits.stagnationWindow);
    for (StopReason heuristic : Limits.HEURISTICS) {
      out.flag(limits.applies(heuristic));
    }
  }

  private static Limits readLimits(CheckpointReader in) throws IOException {
    Limits limits = new Limits();
    limits.target = in.real();
    limits.maxEvaluations = in.count("maxEvaluations");
    limits.maxGenerations = in.count("maxGenerations");
    limits.maxNanos = in.count("maxTime");
    limits.restarts = in.smallCount("restarts");
    limits.minSigma = Setup.checkSigma("minSigma", in.real());
    limits.maxSigma = Setup.checkSigma("maxSigma", in.real());
    Limits.checkSigmaLimits(limits.minSigma, limits.maxSigma);
    limits.sigmaTolerance = Limits.checkTolerance("sigmaTolerance", in.real());
    limits.fitnessTolerance = Limits.checkTolerance("fitnessTolerance", in.real());
    limits.patience = (int) Checks.atLeast(1, "patience", in.smallCount("patience"));
    limits.stagnationWindow = in.count("stagnationWindow");
    Set<StopReason> ignored = EnumSet.noneOf(StopReason.class);
    for (StopReason heuristic : Limits.HEURISTICS) {
      if (!in.flag(heuristic.name())) {
        ignored.add(heuristic);
      }
    }
    limits.ignored = Set.copyOf(ignored);
    return limits;
  }

  private static void write(StopRules rules, CheckpointWriter out) throws IOException {
    out.integer(rules.age);
    out.integer(rules.unusable);
    out.integer(rules.quiet);
    out.real(rules.bandLow);
    out.real(rules.bandHigh);
    out.flag(rules.faded);
    out.flag(rules.diverged);
    out.real(rules.windowCost);
    out.real(rules.referenceCost);
    out.real(rules.referenceLogSigma);
    out.integer(rules.stalledWindows);
  }

  private static StopRules readRules(CheckpointReader in) throws IOException {
    StopRules rules = new StopRules();
    rules.age = in.count("age");
    rules.unusable = in.count("unusable");
    rules.quiet = in.count("quiet");
    rules.bandLow = in.real();
    rules.bandHigh = in.real();
    rules.faded = in.flag("faded");
    rules.diverged = in.flag("diverged");
    rules.windowCost = in.real();
    rules.referenceCost = in.real();
    rules.referenceLogSigma = in.real();
    rules.stalledWindows = in.count("stalledWindows");
    return rules;
  }

  private static double[] readFinite(CheckpointReader in, String name, int length)
      throws IOException {
    double[] values = in.reals(name);
    Checks.length(name, values.length, length);
    Checks.each(name, values, Double::isFinite, "finite");
    return values;
  }
}
