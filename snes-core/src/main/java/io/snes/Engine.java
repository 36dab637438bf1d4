package io.snes;

import io.snes.kernel.Box;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Takes a search from generation to generation: ask, tell, restart, and decide when to stop. */
final class Engine {
  /** A request to cancel lasts until it has been reported and the caller goes on. */
  private enum Cancellation {
    NONE,
    REQUESTED,
    REPORTED
  }

  final Search search;
  final Execution execution;

  private final @Nullable Box box;
  private final AtomicReference<Cancellation> cancellation =
      new AtomicReference<>(Cancellation.NONE);
  private Distribution distribution;
  private double[] costs;
  private @Nullable Population population;
  private @Nullable StopReason verdict;
  private boolean clockRuns;
  private long clockedAt;

  Engine(Search search, Execution execution, @Nullable Box box) {
    this.search = search;
    this.execution = execution;
    this.box = box;
    this.distribution = newDistribution(search.populationSize());
    this.costs = new double[search.populationSize()];
    judge();
  }

  private Distribution newDistribution(int size) {
    return new Distribution(search, execution, size, box);
  }

  int populationSize() {
    return costs.length;
  }

  boolean isLarge() {
    return distribution.isLarge();
  }

  double[] mean() {
    double[] mean = search.moments.mean.clone();
    for (int i = 0; box != null && i < mean.length; i++) {
      mean[i] = box.fold(i, mean[i]);
    }
    return mean;
  }

  /** Marks that the caller goes on, whatever reason to stop there was. */
  void proceed() {
    if (cancellation.get() == Cancellation.REPORTED) {
      cancellation.compareAndSet(Cancellation.REPORTED, Cancellation.NONE);
    }
    if (!clockRuns) {
      clockRuns = true;
      clockedAt = System.nanoTime();
    }
  }

  /** Returns the start, as a population of one. */
  Population start() {
    Setup setup = search.setup;
    return new Population(new Sampler(setup.seed, 1, setup.start, null, box, 0), 0);
  }

  Population ask(Team team) {
    if (population == null) {
      population = distribution.population(search.generation, team);
      search.asked = true;
    }
    return population;
  }

  /** Finishes the generation that was asked for. */
  void tell(double[] fitness, Team team) {
    Population told = ask(team);
    toCosts(fitness, costs);
    distribution.ranking.rank(costs);
    int winner = search.best.findBetter(costs);
    double[] winnerPoint = winner < 0 ? null : search.best.replace(costs[winner]);
    if (!distribution.ranking.isFlat()) {
      distribution.sweep(search.generation, winner, winnerPoint, team);
    } else if (winnerPoint != null) {
      told.sampler.sample(search.generation, winner, winnerPoint);
    }
    if (winnerPoint != null && told.wasReadAsFloatsOnly()) {
      told.sampler.roundToFloats(winnerPoint);
    }
    told.expire();
    population = null;
    search.asked = false;
    search.generation++;
    search.evaluations += costs.length;
    search.rules.observe(distribution.ranking, search.moments, search.limits);
    judge();

    Listener listener = execution.listener();
    if (listener != null && !listener.onGeneration(progress())) {
      cancel();
    }
  }

  /**
   * Counts evaluations that lead to no update: the start's, or those of a broken-off generation.
   */
  void record(Population evaluated, double[] fitness, int calls) {
    search.evaluations += calls;
    double[] itsCosts = new double[fitness.length];
    toCosts(fitness, itsCosts);
    int winner = search.best.findBetter(itsCosts);
    if (winner >= 0) {
      double[] point = search.best.replace(itsCosts[winner]);
      evaluated.sampler.sample(evaluated.generation, winner, point);
      if (evaluated.wasReadAsFloatsOnly()) {
        evaluated.sampler.roundToFloats(point);
      }
    }
  }

  /** Makes the next ask hand out the same candidates afresh, for any kind of objective to read. */
  void forgetPopulation() {
    if (population != null) {
      population.expire();
      population = null;
    }
  }

  private void toCosts(double[] fitness, double[] into) {
    for (int k = 0; k < into.length; k++) {
      into[k] = search.setup.cost(fitness[k]);
    }
  }

  /** Applies the heuristics, and restarts in place of stopping while restarts are left. */
  private void judge() {
    verdict = search.rules.verdict(search.moments, search.limits);
    boolean worthRestarting = verdict != null && verdict != StopReason.DIVERGED && !isOnTarget();
    if (worthRestarting && search.restarts < search.limits.restarts && !search.asked) {
      int size = search.setup.populationSize(search.restarts + 1);
      costs = new double[size];
      distribution = newDistribution(size);
      search.moments.reset(search.setup, box);
      search.rules = new StopRules();
      search.restarts++;
      verdict = null;
    }
  }

  void cancel() {
    cancellation.set(Cancellation.REQUESTED);
  }

  @Nullable StopReason stopReason() {
    Limits limits = search.limits;
    if (isOnTarget()) {
      return StopReason.TARGET_REACHED;
    }
    if (verdict != null) {
      return verdict;
    }
    if (populationSize() > limits.maxEvaluations - search.evaluations) {
      return StopReason.MAX_EVALUATIONS;
    }
    if (search.generation >= limits.maxGenerations) {
      return StopReason.MAX_GENERATIONS;
    }
    if (limits.maxNanos != Long.MAX_VALUE && readClock() >= limits.maxNanos) {
      return StopReason.MAX_TIME;
    }
    if (cancellation.get() != Cancellation.NONE) {
      cancellation.set(Cancellation.REPORTED);
      return StopReason.CANCELLED;
    }
    return null;
  }

  private boolean isOnTarget() {
    return search.best.cost() <= search.setup.cost(search.limits.target);
  }

  /** Brings the search's wall time up to date, and returns it. */
  long readClock() {
    if (clockRuns) {
      long now = System.nanoTime();
      search.nanos += now - clockedAt;
      clockedAt = now;
    }
    return search.nanos;
  }

  private Progress progress() {
    return new Progress(
        search.generation,
        search.evaluations,
        search.restarts,
        search.setup.fitness(search.best.cost()),
        search.moments.minSigma(),
        search.moments.maxSigma(),
        Duration.ofNanos(readClock()));
  }
}
