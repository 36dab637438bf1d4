package io.snes;

import io.snes.distribution.Mode;
import io.snes.engine.state.Execution;
import io.snes.engine.state.Limits;
import io.snes.engine.state.Setup;
import io.snes.engine.state.Variables;
import io.snes.engine.state.Weighting;
import io.snes.input.Checks;
import io.snes.kernel.Kernels;
import io.snes.space.Domain;
import io.snes.stopping.StopSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The settings of {@link Snes.Builder}: those of a {@link Setup}, {@link Limits} and {@link
 * Execution}.
 */
abstract class Settings {
  private final boolean resuming;

  // For a Setup.
  private final boolean maximizing;
  private Domain domain;
  private OptionalLong seed = OptionalLong.empty();

  /** Gives the mode for the number of variables that turn out to be free. */
  private IntFunction<Mode> mode = d -> Mode.CLASSIC;

  private int populationSize;
  private double meanRate = Double.NaN;
  private double sigmaRate = Double.NaN;
  private @Nullable Utilities curve;
  private double[] utilities = {};
  private boolean noisy;
  private int callsAtOnce;

  // For Limits.
  private double target;
  private long maxEvaluations;
  private long maxGenerations;
  private long maxNanos;
  private int restarts;
  private double minSigma;
  private double maxSigma;
  private double sigmaTolerance;
  private double fitnessTolerance;
  private double fitnessResolution;
  private int patience;
  private long stagnationWindow;
  private Set<StopReason> ignored;

  // For an Execution.
  private final List<Listener> listeners = new ArrayList<>();
  private Backend backend = Backend.AUTO;
  private int threads = 1;
  private @Nullable Executor executor;
  private @Nullable Path checkpoint;
  private long checkpointNanos;

  Settings(boolean maximizing, Domain domain, Limits limits, boolean resuming) {
    this.resuming = resuming;
    this.maximizing = maximizing;
    this.domain = domain;
    this.target = limits.target();
    this.maxEvaluations = limits.maxEvaluations();
    this.maxGenerations = limits.maxGenerations();
    this.maxNanos = limits.maxNanos();
    this.restarts = limits.restarts();
    this.minSigma = limits.minSigma();
    this.maxSigma = limits.maxSigma();
    this.sigmaTolerance = limits.stopSettings().sigmaTolerance();
    this.fitnessTolerance = limits.stopSettings().fitnessTolerance();
    this.fitnessResolution = limits.stopSettings().fitnessResolution();
    this.patience = limits.stopSettings().patience();
    this.stagnationWindow = limits.stopSettings().stagnationWindow();
    this.ignored = limits.stopSettings().ignored();
  }

  abstract Snes.Builder self();

  private void refuseOnResume(String setting) {
    if (resuming) {
      throw new IllegalStateException(setting + " is fixed by the checkpoint and cannot change");
    }
  }

  /**
   * Sets the initial standard deviation of all coordinates: about the distance to the optimum that
   * you expect in each. The default is 1.
   */
  public Snes.Builder sigma(double sigma) {
    refuseOnResume("sigma");
    domain = domain.withSigma(sigma);
    return self();
  }

  /** Sets the initial standard deviation of each coordinate. */
  public Snes.Builder sigma(double[] sigma) {
    refuseOnResume("sigma");
    domain = domain.withSigma(sigma.clone());
    return self();
  }

  /**
   * Keeps every point within the bounds, ends included. An infinite bound leaves that side open,
   * and equal bounds fix a coordinate, which then costs no evaluations.
   */
  public Snes.Builder bounds(double[] lower, double[] upper) {
    refuseOnResume("bounds");
    domain = domain.withBounds(lower.clone(), upper.clone());
    return self();
  }

  /**
   * Makes these coordinates whole numbers, for the objective and in the result. Each keeps a least
   * chance of moving, so none freezes on a wrong value. Calls add up.
   */
  public Snes.Builder integers(int... coordinates) {
    refuseOnResume("integers");
    domain = domain.withIntegers(coordinates);
    return self();
  }

  /**
   * Makes each of these coordinates a pick among the whole numbers within its bounds, with no order
   * between them. All are equally likely at first, whatever the start and sigma, and none ever
   * becomes impossible. A choice needs finite bounds that hold at most 10,000 whole numbers, and
   * cannot also be an integer or on a log scale. Calls add up.
   */
  public Snes.Builder choices(int... coordinates) {
    refuseOnResume("choices");
    domain = domain.withChoices(coordinates);
    return self();
  }

  /**
   * Searches these positive coordinates by ratios. The start, bounds and results stay in your
   * units, and their sigma is in natural-log units. Calls add up.
   */
  public Snes.Builder logScale(int... coordinates) {
    refuseOnResume("logScale");
    domain = domain.withLogScale(coordinates);
    return self();
  }

  /**
   * Says that one point may give different values. The search then optimises the average value, and
   * its population grows as the signal fades. The result's value is the average of fresh calls,
   * which are made within the budget.
   */
  public Snes.Builder noisy() {
    refuseOnResume("noisy");
    noisy = true;
    return self();
  }

  /**
   * Lets results come one at a time and in any order, through {@link Snes#askOne()}. On threads or
   * an executor, {@code run} and {@code runFloats} then keep this many calls going, and none waits
   * for another.
   *
   * @param callsAtOnce how many trials you expect to have open; the population is at least as large
   */
  public Snes.Builder asynchronous(int callsAtOnce) {
    refuseOnResume("asynchronous");
    this.callsAtOnce = (int) Checks.atLeast(1, "callsAtOnce", callsAtOnce);
    return self();
  }

  /**
   * Sets the seed. The default is a new random one for each search, which {@link Result#seed()}
   * reports.
   */
  public Snes.Builder seed(long seed) {
    refuseOnResume("seed");
    this.seed = OptionalLong.of(seed);
    return self();
  }

  /** Picks Algorithm 1, the default mode. Of the modes, the last one named counts. */
  public Snes.Builder classic() {
    refuseOnResume("classic");
    mode = d -> Mode.CLASSIC;
    return self();
  }

  /**
   * Adds a global step size to Algorithm 1, with utilities and rates to suit. It needs several
   * times fewer evaluations at large d, and one more array of d doubles.
   */
  public Snes.Builder accelerated() {
    refuseOnResume("accelerated");
    mode = d -> Mode.ACCELERATED;
    return self();
  }

  /**
   * Also learns how the variables are coupled: a full covariance at small d, and at large d a few
   * directions, so that time and memory stay linear in d.
   */
  public Snes.Builder correlated() {
    refuseOnResume("correlated");
    mode = Mode::correlated;
    return self();
  }

  /** As {@link #correlated()}, in this many directions; d of them are a full covariance. */
  public Snes.Builder correlated(int directions) {
    refuseOnResume("correlated");
    int all = domain.dimension();
    Checks.require(
        directions >= 1 && directions <= all,
        "directions",
        directions,
        "from 1 to the number of variables, " + all);
    mode = d -> Mode.correlated(d, Math.min(d, directions));
    return self();
  }

  /** Sets the candidates per generation, at least 2. The default is 4 + floor(3 ln d). */
  public Snes.Builder populationSize(int size) {
    refuseOnResume("populationSize");
    populationSize = (int) Checks.atLeast(2, "populationSize", size);
    return self();
  }

  /** Sets the learning rate of the mean. Algorithm 1's default is 1. */
  public Snes.Builder meanLearningRate(double rate) {
    refuseOnResume("meanLearningRate");
    meanRate = Checks.notNegative("meanLearningRate", rate);
    return self();
  }

  /** Sets the learning rate of sigma. Algorithm 1's default is (3 + ln d) / (5 sqrt d). */
  public Snes.Builder sigmaLearningRate(double rate) {
    refuseOnResume("sigmaLearningRate");
    sigmaRate = Checks.notNegative("sigmaLearningRate", rate);
    return self();
  }

  /** Picks a built-in utility curve. Algorithm 1's default is {@link Utilities#CENTRED}. */
  public Snes.Builder utilities(Utilities curve) {
    refuseOnResume("utilities");
    this.curve = Objects.requireNonNull(curve, "curve");
    utilities = new double[0];
    return self();
  }

  /**
   * Sets your own utilities, and with them the population size. When a restart doubles the
   * population, each utility is split between two ranks.
   *
   * @param byRank the best rank's first; they never increase, and are not all equal
   */
  public Snes.Builder utilities(double... byRank) {
    refuseOnResume("utilities");
    utilities = Weighting.checkUtilities(byRank.clone());
    return self();
  }

  /** Stops once a fitness is at least this good. */
  public Snes.Builder target(double fitness) {
    Checks.require(!Double.isNaN(fitness), "target", fitness, "a number");
    target = fitness;
    return self();
  }

  /** Stops before a generation that would take the evaluations, from the start, past this. */
  public Snes.Builder maxEvaluations(long evaluations) {
    maxEvaluations = Checks.atLeast(1, "maxEvaluations", evaluations);
    return self();
  }

  /** Stops after this many generations from the start of the search. */
  public Snes.Builder maxGenerations(long generations) {
    maxGenerations = Checks.atLeast(0, "maxGenerations", generations);
    return self();
  }

  /**
   * Begins no generation after this much wall time. The clock starts at the first {@code run} or
   * {@code ask}, and stands still between a save and its resume.
   */
  public Snes.Builder maxTime(Duration time) {
    maxNanos = nanos("maxTime", time);
    return self();
  }

  /**
   * Allows this many restarts in place of an ending, unless the objective is unbounded. Each begins
   * at the start with twice the population; if more than 8 are allowed and that stops paying, some
   * have a small population and another start. The default is none.
   */
  public Snes.Builder restarts(int restarts) {
    this.restarts = (int) Checks.atLeast(0, "restarts", restarts);
    return self();
  }

  /** Keeps sigma within these limits. Zero and infinity leave a side open. */
  public Snes.Builder sigmaLimits(double min, double max) {
    Limits.checkSigmaRange(min, max);
    minSigma = min;
    maxSigma = max;
    return self();
  }

  /**
   * Checks for convergence once every sigma has shrunk below this fraction of its coordinate's
   * magnitude. The default, 2^-54, is where doubles run out of digits.
   */
  public Snes.Builder sigmaTolerance(double relative) {
    sigmaTolerance = Checks.fraction("sigmaTolerance", relative);
    return self();
  }

  /**
   * Checks for convergence once all fitness values of {@link #patience} generations differ by no
   * more than this fraction. The default, 2^-51, is a few rounding errors.
   */
  public Snes.Builder fitnessTolerance(double relative) {
    fitnessTolerance = Checks.fraction("fitnessTolerance", relative);
    return self();
  }

  /**
   * Stops as flat, with no check, once the fitness values of ten generations in a row have come to
   * lie within this distance: differences that small are of no use to you. The default, 0, is off.
   */
  public Snes.Builder fitnessResolution(double absolute) {
    fitnessResolution = Checks.notNegative("fitnessResolution", absolute);
    return self();
  }

  /** Sets how many generations of flat or unusable fitness stop a search. The default is 50. */
  public Snes.Builder patience(int generations) {
    patience = (int) Checks.atLeast(1, "patience", generations);
    return self();
  }

  /**
   * Checks for an ending after three windows of this many generations without a better fitness or a
   * smaller sigma, and takes four without sigma halving for a crawl. The default is 100 + 10 d /
   * populationSize.
   */
  public Snes.Builder stagnationWindow(long generations) {
    stagnationWindow = Checks.atLeast(1, "stagnationWindow", generations);
    return self();
  }

  /**
   * Turns these rules off, and the others on. The search may then need a budget to end.
   *
   * @param heuristics any of {@code CONVERGED}, {@code STAGNATED}, {@code FLAT_FITNESS}, {@code
   *     NO_USABLE_FITNESS} and {@code DIVERGED}
   */
  public Snes.Builder ignore(StopReason... heuristics) {
    for (int i = 0; i < heuristics.length; i++) {
      Checks.require(
          StopSettings.HEURISTICS.contains(heuristics[i]),
          "heuristics[" + i + "]",
          heuristics[i],
          "in " + StopSettings.HEURISTICS);
    }
    ignored = Set.copyOf(List.of(heuristics));
    return self();
  }

  /** Picks the kernel. The default is {@link Backend#AUTO}. */
  public Snes.Builder backend(Backend backend) {
    this.backend = Objects.requireNonNull(backend, "backend");
    return self();
  }

  /**
   * Evaluates candidates and does the kernel's work on this many threads, the caller's included.
   * The default is 1, since an objective need not be thread-safe.
   */
  public Snes.Builder threads(int threads) {
    this.threads = (int) Checks.atLeast(1, "threads", threads);
    return self();
  }

  /**
   * Has {@code run} and {@code runFloats} call the objective on your executor, which is never shut
   * down. It runs as many calls at once as it can, or at most {@link #threads} if that is above 1.
   */
  public Snes.Builder executor(Executor executor) {
    this.executor = Objects.requireNonNull(executor, "executor");
    return self();
  }

  /**
   * Adds a listener. All hear of each generation, in the order of adding, and any may stop the
   * search.
   */
  public Snes.Builder listener(Listener listener) {
    listeners.add(Objects.requireNonNull(listener, "listener"));
    return self();
  }

  /**
   * Saves the search when it begins, at these intervals, and when it stops or {@code run} throws;
   * in an ask/tell loop too. A file that holds anything but this search's own checkpoint is
   * refused, as it may be a week's work.
   */
  public Snes.Builder checkpoint(Path file, Duration interval) {
    Objects.requireNonNull(file, "file");
    checkpointNanos = nanos("interval", interval);
    checkpoint = file;
    return self();
  }

  private static long nanos(String name, Duration time) {
    Checks.require(!time.isNegative(), name, time, "zero or more");
    return TimeUnit.NANOSECONDS.convert(time); // saturates
  }

  // What a search is built from. Later changes to the settings do not reach these.

  Setup newSetup() {
    Limits limits = newLimits();
    domain.check(limits.minSigma(), limits.maxSigma());
    Variables variables = Variables.of(domain);
    return new Setup(
        maximizing,
        variables,
        seed.orElseGet(() -> ThreadLocalRandom.current().nextLong()),
        mode.apply(variables.free().dimension()),
        populationSize,
        new Weighting(meanRate, sigmaRate, curve, utilities),
        noisy,
        callsAtOnce);
  }

  Limits newLimits() {
    StopSettings stopSettings =
        new StopSettings(
            sigmaTolerance,
            fitnessTolerance,
            fitnessResolution,
            patience,
            stagnationWindow,
            ignored);
    return new Limits(
        target,
        maxEvaluations,
        maxGenerations,
        maxNanos,
        restarts,
        minSigma,
        maxSigma,
        stopSettings);
  }

  List<Listener> newListeners() {
    return List.copyOf(listeners);
  }

  Execution newExecution() {
    Kernels kernels =
        switch (backend) {
          case AUTO -> Kernels.auto(threads);
          case SCALAR -> Kernels.scalarOnly();
          case VECTOR -> Kernels.vectorOnly();
        };
    return new Execution(kernels, threads, executor, checkpoint, checkpointNanos);
  }
}
