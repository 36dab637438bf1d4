package io.snes;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Distribution;
import io.snes.distribution.Parallel;
import io.snes.distribution.Probes;
import io.snes.evaluation.Scores;
import io.snes.kernel.Kernel;
import io.snes.ranking.Best;
import io.snes.ranking.Ranking;
import io.snes.stopping.Cancellation;
import io.snes.stopping.Clock;
import io.snes.stopping.Heuristic;
import io.snes.stopping.StopRules;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes a search from generation to generation: ask, tell, restart, and decide when to stop. */
@SuppressWarnings("NullAway.Init") // open sets the fields.
final class Search {
  private final Setup setup;
  private final Distribution distribution;
  private final Best best;
  private final Cancellation cancellation = new Cancellation();
  private Limits limits;
  private Execution execution;
  private Ranking ranking;
  private Scores scores;
  private double[] costs;
  private StopRules rules = new StopRules();
  private Clock clock = new Clock(0);
  private int size;
  private long generation;
  private long evaluations;
  private int restarts;
  private boolean startEvaluated;
  private boolean asked;
  private @Nullable Population population;
  private @Nullable Heuristic verdict;

  Search(Setup setup) {
    this(setup, new Distribution(setup.domain(), setup.mode()), new Best(setup.domain().start()));
  }

  private Search(Setup setup, Distribution distribution, Best best) {
    this.setup = setup;
    this.distribution = distribution;
    this.best = best;
    this.size = setup.populationSize();
  }

  /** Makes a new or a resumed search ready for this process. */
  Search open(Limits limits, Execution execution) {
    this.limits = limits;
    this.execution = execution;
    tune();
    judge();
    return this;
  }

  private void tune() {
    long noiseBytes = Memory.forNoise(Memory.needed(setup, size, execution.threads()));
    ranking = new Ranking(distribution.tune(setup.tuning(size, 1, true, limits, noiseBytes)));
    scores = new Scores(size);
    costs = new double[size];
  }

  void proceed() {
    cancellation.proceed();
    clock.start();
  }

  void beginRun(long bytesPerCandidate) {
    proceed();
    forgetPopulation();
  }

  void endRun() {
    cancellation.deliver();
  }

  boolean needsStart() {
    return !startEvaluated && evaluations < limits.maxEvaluations();
  }

  Population start() {
    return new Population(
        Probes.repeats(distribution.space(), setup.domain().start(), 1), new Scores(1));
  }

  void tellStart(Population start) {
    record(start, new double[1]);
    startEvaluated = true;
  }

  Population ask(Parallel threads) {
    if (population == null) {
      Kernel kernel = execution.kernels().forSamples((long) size * dimension());
      population = new Population(distribution.sample(generation, kernel, threads), scores);
      asked = true;
    }
    return population;
  }

  void checkAsked() {
    if (!asked) {
      throw new IllegalStateException("tell needs an ask before it");
    }
  }

  void tell(Parallel threads) {
    record(ask(threads), costs);
    ranking.rank(costs);
    if (!ranking.isFlat()) {
      distribution.update(ranking, threads);
    }
    forgetPopulation();
    scores.clear();
    asked = false;
    generation++;
    rules.observe(ranking, distribution, limits.rules());
    judge();
    for (Listener listener : execution.listeners()) {
      if (!listener.onGeneration(progress())) {
        cancel();
      }
    }
    cancellation.deliver();
  }

  void breakOff(Population broken) {
    record(broken, new double[broken.size()]);
    forgetPopulation();
  }

  private void record(Population evaluated, double[] itsCosts) {
    evaluations += evaluated.scores().countCalls();
    Arrays.setAll(itsCosts, k -> setup.cost(evaluated.scores().fitness(k)));
    int winner = best.findBetter(itsCosts);
    if (winner >= 0) {
      evaluated.copyEvaluatedTo(winner, best.replace(itsCosts[winner]));
    }
  }

  private void forgetPopulation() {
    if (population != null) {
      population.expire();
      population = null;
    }
  }

  private void judge() {
    verdict = rules.verdict(distribution, limits.rules());
    boolean worthRestarting = verdict != null && verdict != Heuristic.DIVERGED && !isOnTarget();
    if (worthRestarting && restarts < limits.restarts() && !asked) {
      size *= Memory.allowsGrowth(setup, 2L * size, 0) ? 2 : 1;
      distribution.restart(setup.mode());
      tune();
      rules = new StopRules();
      restarts++;
      verdict = null;
    }
  }

  void cancel() {
    cancellation.request();
  }

  @Nullable StopReason stopReason() {
    if (isOnTarget()) {
      return StopReason.TARGET_REACHED;
    }
    if (verdict != null) {
      return StopReason.of(verdict);
    }
    if (size > limits.maxEvaluations() - evaluations) {
      return StopReason.MAX_EVALUATIONS;
    }
    return generation >= limits.maxGenerations() ? StopReason.MAX_GENERATIONS : urgentReason();
  }

  @Nullable StopReason urgentReason() {
    if (limits.maxNanos() != Long.MAX_VALUE && clock.nanos() >= limits.maxNanos()) {
      return StopReason.MAX_TIME;
    }
    return cancellation.isRequested() ? StopReason.CANCELLED : null;
  }

  private boolean isOnTarget() {
    return best.cost() <= setup.cost(limits.target());
  }

  private Progress progress() {
    return new Progress(
        generation,
        evaluations,
        restarts,
        setup.fitness(best.cost()),
        distribution.minSigma(),
        distribution.maxSigma(),
        Duration.ofNanos(clock.nanos()));
  }

  Result result(StopReason reason) {
    return new Result(
        best.sharePoint(),
        setup.fitness(best.cost()),
        evaluations,
        generation,
        setup.seed(),
        reason);
  }

  Setup setup() {
    return setup;
  }

  Limits copyOfLimits() {
    return limits.copy();
  }

  int dimension() {
    return setup.dimension();
  }

  int populationSize() {
    return size;
  }

  long generation() {
    return generation;
  }

  long evaluations() {
    return evaluations;
  }

  double[] mean() {
    return distribution.centre();
  }

  double[] sigma() {
    return distribution.sigmas();
  }

  void write(Output out) throws IOException {
    setup.write(out);
    limits.write(out);
    distribution.write(out);
    best.write(out);
    out.integer(generation);
    out.integer(evaluations);
    out.integer(restarts);
    out.integer(clock.nanos());
    out.flag(startEvaluated);
    out.flag(asked);
    rules.write(out);
  }

  static Search read(Input in) throws IOException {
    Setup setup = Setup.read(in);
    Limits limits = Limits.read(in);
    Search search =
        new Search(
            setup,
            Distribution.read(in, setup.domain(), setup.mode()),
            Best.read(in, setup.dimension()));
    search.limits = limits;
    search.generation = in.count("generation");
    search.evaluations = in.count("evaluations");
    search.restarts = in.smallCount("restarts made");
    search.clock = new Clock(in.count("elapsed time"));
    search.startEvaluated = in.flag("startEvaluated");
    search.asked = in.flag("asked");
    search.rules = StopRules.read(in);
    for (int r = 0; r < search.restarts && search.size <= 1 << 19; r++) {
      search.size *= 2;
    }
    return search;
  }
}
