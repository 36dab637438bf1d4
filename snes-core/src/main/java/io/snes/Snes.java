package io.snes;

import io.snes.kernel.Box;
import io.snes.kernel.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A search by the Separable Natural Evolution Strategy.
 *
 * <pre>{@code
 * Result result = Snes.minimizing(start).sigma(0.5).seed(42).target(1e-10).build().run(x -> f(x));
 * }</pre>
 *
 * <p>Or keep the loop in your own hands:
 *
 * <pre>{@code
 * Snes snes = Snes.maximizing(start).sigma(0.5).build();
 * while (snes.stopReason().isEmpty()) {
 *   Population population = snes.ask();
 *   double[] fitness = new double[population.size()];
 *   for (int k = 0; k < fitness.length; k++) fitness[k] = f(population.candidate(k));
 *   snes.tell(fitness);
 * }
 * }</pre>
 *
 * <p>The default is Algorithm 1 of Schaul, Glasmachers and Schmidhuber, "High Dimensions and Heavy
 * Tails for Natural Evolution Strategies" (GECCO 2011), with the settings of Wierstra et al.,
 * "Natural Evolution Strategies" (JMLR 15, 2014). Tied candidates share their utility, and NaN
 * ranks last. One seed gives one trajectory, bit for bit, on any backend, thread count and JDK, and
 * across a save and resume.
 *
 * <p>A search is not thread-safe, except for {@link #cancel()}. It copies every array that it is
 * given or hands out, and a call that it refuses changes nothing.
 */
public final class Snes {
  private final Engine engine;
  private boolean running;

  private Snes(Engine engine) {
    this.engine = engine;
  }

  /** Starts to set up a search for the lowest fitness, around {@code start}. */
  public static Builder minimizing(double[] start) {
    return new Builder(new Setup(false, copyOfStart(start)), new Limits(), null);
  }

  /** Starts to set up a search for the highest fitness, around {@code start}. */
  public static Builder maximizing(double[] start) {
    return new Builder(new Setup(true, copyOfStart(start)), new Limits(), null);
  }

  /**
   * Reads a checkpoint, to go on with its search. The builder starts with the saved limits and stop
   * rules, which may be changed. Threads, backend, listener and checkpointing are not saved.
   *
   * @throws IOException if the file is unreadable, truncated, altered, foreign or of a newer format
   */
  public static Builder resuming(Path checkpoint) throws IOException {
    Search saved = Checkpoint.load(checkpoint);
    return new Builder(saved.setup, saved.limits, saved);
  }

  private static double[] copyOfStart(double[] start) {
    Setup.checkStart(start);
    return Checks.allocate(
        "a search of " + start.length + " variables",
        (long) Memory.PLAIN_ARRAYS * Double.BYTES * start.length,
        start::clone);
  }

  /**
   * Searches until there is a reason to stop. The start is evaluated first, so the result is never
   * worse than the start.
   *
   * <p>What the objective throws is thrown from here as it is. An interrupt throws a {@link
   * java.util.concurrent.CancellationException} and stays set. Either way no thread is left behind,
   * the calls made are counted and the best is kept; another {@code run} repeats the broken-off
   * generation and goes on.
   *
   * @throws java.io.UncheckedIOException if a checkpoint cannot be saved; the search can go on
   */
  public Result run(Objective objective) {
    return runWith(Evaluators.of(objective, engine.execution));
  }

  /** As {@link #run}, with candidates rounded to floats. The result is the rounded point. */
  public Result runFloats(FloatObjective objective) {
    return runWith(Evaluators.ofFloats(objective, engine.execution));
  }

  /**
   * As {@link #run}, with one call per generation, on this thread. The batch takes 8 bytes per
   * coordinate of every candidate.
   *
   * @throws IllegalArgumentException if the batch does not fit in one array or in the heap
   */
  public Result runBatch(BatchObjective objective) {
    return runWith(Evaluators.ofBatches(Objects.requireNonNull(objective, "objective"), engine));
  }

  /**
   * As {@link #run}, for evaluation elsewhere: the function gets each population on this thread and
   * returns its fitness values. The start comes as a population of one. If the function throws,
   * none of that population's evaluations is counted.
   *
   * @see Population#toBytes()
   */
  public Result runPopulations(Function<Population, double[]> objective) {
    return runWith(Evaluators.ofPopulations(Objects.requireNonNull(objective, "objective")));
  }

  private Result runWith(Run.Evaluator evaluator) {
    checkNotRunning();
    running = true;
    try {
      return new Run(engine, evaluator).toEnd();
    } finally {
      running = false;
    }
  }

  /** Returns this generation's candidates; the same ones until their fitness is told. */
  public Population ask() {
    checkNotRunning();
    engine.proceed();
    return engine.ask(Team.SOLO);
  }

  /**
   * Takes the fitness of each candidate of the last {@link #ask()}, and moves on a generation.
   * After a restart the next population is larger.
   *
   * @throws IllegalStateException if no population is waiting for its fitness
   */
  public void tell(double[] fitness) {
    checkNotRunning();
    if (!engine.search.asked) {
      throw new IllegalStateException("tell needs an ask before it");
    }
    Checks.length("fitness", fitness.length, engine.populationSize());
    try (Team team = new Team(engine.execution.threads())) {
      engine.tell(fitness, team);
    }
  }

  private void checkNotRunning() {
    if (running) {
      throw new IllegalStateException("run is under way; it does its own asking and telling");
    }
  }

  /** Asks the search to stop after its current generation. Any thread may call this. */
  public void cancel() {
    engine.cancel();
  }

  /** Returns the centre of the distribution, which is within the bounds. */
  public double[] mean() {
    return engine.mean();
  }

  /** Returns the standard deviation of each coordinate, before any fold into the bounds. */
  public double[] sigma() {
    return engine.search.moments.sigma.clone();
  }

  /** Returns the number of generations finished, over all restarts and resumes. */
  public long generation() {
    return engine.search.generation;
  }

  /** Returns the number of points evaluated, over all restarts and resumes. */
  public long evaluations() {
    return engine.search.evaluations;
  }

  /** Returns the backend, with {@link Backend#AUTO} resolved to the kernel that it settles on. */
  public Backend backend() {
    return engine.execution.kernels().backend();
  }

  /** Returns a reason to stop, if there is one. It advises an ask/tell loop, which may go on. */
  public Optional<StopReason> stopReason() {
    return Optional.ofNullable(engine.stopReason());
  }

  /** Returns the best point so far. */
  public Result result() {
    return new Result(engine.search, stopReason().orElse(StopReason.NOT_STOPPED));
  }

  /**
   * Saves the search for {@link #resuming}, at any point of an ask/tell loop or from a listener.
   * The file is replaced whole or not at all.
   */
  public void save(Path file) throws IOException {
    engine.readClock();
    Checkpoint.save(engine.search, file);
  }

  /**
   * The settings of a search; all have defaults. A bad value gets an {@link
   * IllegalArgumentException} that names it, from its method or from {@link #build()}.
   *
   * <p>The settings from {@link #sigma(double)} to {@link #accelerated()} define the trajectory.
   * When resuming, they throw {@link IllegalStateException}.
   */
  public static final class Builder {
    private final Setup setup;
    private final Limits limits;
    private final boolean resuming;
    private @Nullable Search saved;
    private Backend backend = Backend.AUTO;
    private int threads = 1;
    private @Nullable Executor executor;
    private @Nullable Listener listener;
    private @Nullable Path checkpoint;
    private long checkpointNanos;

    // Tests set these, to plant noise and to force a memory mode.
    @Nullable Kernel kernel;
    @Nullable Long noiseBytes;

    private Builder(Setup setup, Limits limits, @Nullable Search saved) {
      this.setup = setup;
      this.limits = limits;
      this.saved = saved;
      this.resuming = saved != null;
    }

    private Setup define(String setting) {
      if (resuming) {
        throw new IllegalStateException(setting + " is fixed by the checkpoint and cannot change");
      }
      return setup;
    }

    /**
     * Sets the initial standard deviation of all coordinates: about the distance to the optimum
     * that you expect in each. The default is 1.
     */
    public Builder sigma(double sigma) {
      define("sigma").sigma = new double[] {Setup.checkSigma("sigma", sigma)};
      return this;
    }

    /** Sets the initial standard deviation of each coordinate. */
    public Builder sigma(double[] sigma) {
      define("sigma").sigma = Setup.checkSigma(sigma.clone(), setup.dimension());
      return this;
    }

    /** Sets the seed. The default is a random one, which {@link Result#seed()} reports. */
    public Builder seed(long seed) {
      define("seed").seed = seed;
      return this;
    }

    /** Sets the candidates per generation, at least 2. The default is 4 + floor(3 ln d). */
    public Builder populationSize(int size) {
      define("populationSize").populationSize = (int) Checks.atLeast(2, "populationSize", size);
      return this;
    }

    /** Sets the learning rate of the mean. The default is 1. */
    public Builder meanLearningRate(double rate) {
      define("meanLearningRate").meanRate = Setup.checkRate("meanLearningRate", rate);
      return this;
    }

    /** Sets the learning rate of sigma. Algorithm 1's default is (3 + ln d) / (5 sqrt d). */
    public Builder sigmaLearningRate(double rate) {
      define("sigmaLearningRate").sigmaRate = Setup.checkRate("sigmaLearningRate", rate);
      return this;
    }

    /** Picks a built-in utility curve. Algorithm 1's default is {@link Utilities#CENTRED}. */
    public Builder utilities(Utilities curve) {
      define("utilities").curve = Objects.requireNonNull(curve, "curve");
      setup.utilities = null;
      return this;
    }

    /**
     * Sets your own utilities, and with them the population size. When a restart doubles the
     * population, each utility is split between two ranks.
     *
     * @param byRank the best rank's first; they never increase, and are not all equal
     */
    public Builder utilities(double... byRank) {
      define("utilities").utilities = Setup.checkUtilities(byRank.clone());
      return this;
    }

    /**
     * Keeps every point within the bounds, ends included. An infinite bound leaves that side open,
     * and equal bounds fix a coordinate.
     */
    public Builder bounds(double[] lower, double[] upper) {
      define("bounds").checkBounds(lower, upper);
      setup.lower = lower.clone();
      setup.upper = upper.clone();
      return this;
    }

    /**
     * Adds a global step size to Algorithm 1, with utilities and rates to suit. It needs several
     * times fewer evaluations at large d, and one more array of d doubles.
     */
    public Builder accelerated() {
      define("accelerated").accelerated = true;
      return this;
    }

    /** Stops once a fitness is at least this good. */
    public Builder target(double fitness) {
      Checks.require(!Double.isNaN(fitness), "target", fitness, "a number");
      limits.target = fitness;
      return this;
    }

    /** Stops before a generation that would take the evaluations, from the start, past this. */
    public Builder maxEvaluations(long evaluations) {
      limits.maxEvaluations = Checks.atLeast(1, "maxEvaluations", evaluations);
      return this;
    }

    /** Stops after this many generations from the start of the search. */
    public Builder maxGenerations(long generations) {
      limits.maxGenerations = Checks.atLeast(0, "maxGenerations", generations);
      return this;
    }

    /**
     * Begins no generation after this much wall time. The clock starts at the first {@code run} or
     * {@code ask}, and stands still between a save and its resume.
     */
    public Builder maxTime(Duration time) {
      limits.maxNanos = nanos("maxTime", time);
      return this;
    }

    /**
     * Allows this many restarts, from the start and with twice the population each time, in place
     * of stopping as converged, stagnated, flat or without usable fitness. The default is none.
     */
    public Builder restarts(int restarts) {
      limits.restarts = (int) Checks.atLeast(0, "restarts", restarts);
      return this;
    }

    /** Keeps sigma within these limits. Zero and infinity leave a side open. */
    public Builder sigmaLimits(double min, double max) {
      Limits.checkSigmaLimits(min, max);
      limits.minSigma = Math.max(min, Kernel.MIN_SIGMA);
      limits.maxSigma = Math.min(max, Kernel.MAX_SIGMA);
      return this;
    }

    /**
     * Stops as converged once every sigma is below this fraction of its coordinate's magnitude. The
     * default, 2^-54, is where doubles run out of digits.
     */
    public Builder sigmaTolerance(double relative) {
      limits.sigmaTolerance = Limits.checkTolerance("sigmaTolerance", relative);
      return this;
    }

    /**
     * Stops as converged or flat once all fitness values of {@link #patience} generations differ by
     * no more than this fraction. The default, 2^-51, is a few rounding errors.
     */
    public Builder fitnessTolerance(double relative) {
      limits.fitnessTolerance = Limits.checkTolerance("fitnessTolerance", relative);
      return this;
    }

    /** Sets how many generations of flat or unusable fitness stop a search. The default is 50. */
    public Builder patience(int generations) {
      limits.patience = (int) Checks.atLeast(1, "patience", generations);
      return this;
    }

    /**
     * Stops as stagnated after three windows of this many generations without a better fitness or a
     * smaller sigma. The default is 100 + 10 d / populationSize.
     */
    public Builder stagnationWindow(long generations) {
      limits.stagnationWindow = Checks.atLeast(1, "stagnationWindow", generations);
      return this;
    }

    /**
     * Turns these rules off, and the others on. The search may then need a budget to end.
     *
     * @param heuristics any of {@code CONVERGED}, {@code STAGNATED}, {@code FLAT_FITNESS}, {@code
     *     NO_USABLE_FITNESS} and {@code DIVERGED}
     */
    public Builder ignore(StopReason... heuristics) {
      for (int i = 0; i < heuristics.length; i++) {
        if (!Limits.HEURISTICS.contains(heuristics[i])) {
          throw Checks.refusal("heuristics[" + i + "]", heuristics[i], "in " + Limits.HEURISTICS);
        }
      }
      limits.ignored = Set.copyOf(List.of(heuristics));
      return this;
    }

    /** Picks the kernel. The default is {@link Backend#AUTO}. */
    public Builder backend(Backend backend) {
      this.backend = Objects.requireNonNull(backend, "backend");
      return this;
    }

    /**
     * Evaluates candidates and does the kernel's work on this many threads, the caller's included.
     * The default is 1, since an objective need not be thread-safe.
     */
    public Builder threads(int threads) {
      this.threads = (int) Checks.atLeast(1, "threads", threads);
      return this;
    }

    /**
     * Has {@code run} and {@code runFloats} call the objective on your executor, which is never
     * shut down. It runs as many calls at once as it can, or at most {@link #threads} if that is
     * above 1.
     */
    public Builder executor(Executor executor) {
      this.executor = Objects.requireNonNull(executor, "executor");
      return this;
    }

    /** Sets the listener, which hears of each generation. */
    public Builder listener(Listener listener) {
      this.listener = Objects.requireNonNull(listener, "listener");
      return this;
    }

    /**
     * Has {@code run} save when it begins, at these intervals, and when it returns or throws. A new
     * search refuses a file that already has contents, as they may be a week's work.
     */
    public Builder checkpoint(Path file, Duration interval) {
      Objects.requireNonNull(file, "file");
      checkpointNanos = nanos("interval", interval);
      checkpoint = file;
      return this;
    }

    private static long nanos(String name, Duration time) {
      Checks.require(!time.isNegative(), name, time, "zero or more");
      return TimeUnit.NANOSECONDS.convert(time); // saturates
    }

    /**
     * Builds the search. A new search's builder can build any number of them; a resumed one's, one.
     *
     * @throws IllegalArgumentException if settings conflict, or the search does not fit in the heap
     * @throws IllegalStateException if {@link Backend#VECTOR} was asked for and cannot run here
     */
    public Snes build() {
      if (resuming && saved == null) {
        throw new IllegalStateException("this checkpoint was built already; call resuming again");
      }
      if (!resuming) {
        checkNewSearch();
      }
      int size = saved != null ? saved.populationSize() : setup.populationSize(0);
      long needed = Memory.needed(setup, size, threads);
      Execution execution =
          new Execution(
              kernel != null ? Kernels.only(kernel) : Kernels.of(backend),
              noiseBytes != null ? noiseBytes : Memory.forNoise(needed),
              threads,
              executor,
              listener,
              checkpoint,
              checkpointNanos);
      String what = "a search of " + setup.dimension() + " variables and " + size + " candidates";
      Snes snes = new Snes(Checks.allocate(what, needed, () -> newEngine(execution)));
      saved = null;
      return snes;
    }

    private void checkNewSearch() {
      setup.check();
      Checks.each(
          "sigma",
          setup.sigma,
          sigma -> sigma >= limits.minSigma && sigma <= limits.maxSigma,
          "within sigmaLimits");
      if (checkpoint != null && hasContents(checkpoint)) {
        throw Checks.refusal(
            "checkpoint", checkpoint, "a new file; resume from this one, or delete it");
      }
    }

    private static boolean hasContents(Path file) {
      try {
        return Files.size(file) > 0;
      } catch (IOException absent) {
        return false;
      }
    }

    private Engine newEngine(Execution execution) {
      Box box = setup.newBox();
      Search search = saved;
      if (search == null) {
        Best none = new Best(setup.start.clone(), Double.NaN, false);
        search = new Search(setup.copy(), limits, Moments.allocate(setup), none);
        search.moments.reset(setup, box);
      }
      search.limits = limits.copy();
      return new Engine(search, execution, box);
    }
  }
}
