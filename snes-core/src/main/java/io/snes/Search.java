package io.snes;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.distribution.Parallel;
import io.snes.distribution.Probes;
import io.snes.evaluation.Scores;
import io.snes.ranking.Best;
import io.snes.ranking.Spread;
import io.snes.stopping.Advice;
import io.snes.stopping.Cancellation;
import io.snes.stopping.Clock;
import io.snes.stopping.Finding;
import io.snes.stopping.Limits;
import io.snes.stopping.Referee;
import io.snes.stopping.Standing;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a search: ask, tell, restart, stop. It is all that a checkpoint holds. A {@link
 * Descent} does the generations, a {@link Referee} says when one is over, and the {@link Standing}
 * is what there is to report.
 */
@SuppressWarnings("NullAway.Init") // open sets the fields.
final class Search {
  /** What the population that was asked for is, in the order of the numbers in a checkpoint. */
  private enum Asked {
    NOTHING,
    /** A sample of the noise stream of format 1, which can no longer be formed. */
    LOST_SAMPLE,
    SAMPLE,
    /** Points that test an ending. */
    PROBES,
    /** The mean over and over with one seed, to measure the noise. */
    REPEATS,
    /** The point to report over and over with new seeds, to estimate its value. */
    ESTIMATE
  }

  private final Setup setup;
  private final Distribution distribution;
  private final Descent descent;
  private final Standing standing;
  private Referee referee;
  private Limits limits;
  private Clock clock = new Clock(0);
  private long generation;
  private long evaluations;
  private boolean startEvaluated;
  private Asked asked = Asked.NOTHING;
  private Scores scores = new Scores(0);

  /** Whether one more call has confirmed the result. It counts until the search goes on. */
  private boolean confirmed;

  // Not saved.
  private final Cancellation cancellation = new Cancellation();
  private Execution execution;
  private @Nullable Population population;
  private double[] costs = {};
  private boolean justResumed;

  /** Whether the finished calls of a broken-off population can be left out. */
  private boolean callsSingly;

  Search(Setup setup) {
    this(
        setup,
        new Limits(),
        new Distribution(setup.domain(), setup.mode()),
        new Best(setup.domain().start()));
  }

  private Search(Setup setup, Limits limits, Distribution distribution, Best best) {
    this.setup = setup;
    this.limits = limits;
    this.distribution = distribution;
    this.descent = new Descent(setup, distribution);
    this.standing = new Standing(distribution, best, setup.isNoisy());
    this.referee = new Referee(distribution, standing);
  }

  /** Makes a new or a resumed search ready for this process. */
  Search open(Limits newLimits, Execution newExecution) {
    if (!newLimits.rules().equals(limits.rules())) {
      referee.reopen();
    }
    limits = newLimits;
    execution = newExecution;
    descent.open(limits, execution);
    if (asked == Asked.NOTHING) {
      review();
    }
    return this;
  }

  // One generation.

  Population ask(Parallel threads) {
    if (population == null) {
      if (asked == Asked.NOTHING || asked == Asked.LOST_SAMPLE) {
        asked = whatNext();
      }
      Candidates candidates =
          switch (asked) {
            case PROBES -> referee.probes(descent.size());
            case REPEATS -> repeats(distribution.centre(), descent.size());
            case ESTIMATE -> repeats(standing.point(), estimateSize());
            default -> descent.sample(generation, threads);
          };
      scores = scores.size() == candidates.size() ? scores : new Scores(candidates.size());
      population = new Population(candidates, scores, setup.seed(), trialGeneration());
    }
    return population;
  }

  private Asked whatNext() {
    if (isEstimateDue(plainReason())) {
      return Asked.ESTIMATE;
    }
    if (isRestartDue()) {
      restart();
    }
    return referee.wantsProbes()
        ? Asked.PROBES
        : descent.wantsRepeats() ? Asked.REPEATS : Asked.SAMPLE;
  }

  private Candidates repeats(double[] point, int times) {
    return Probes.repeats(distribution.space(), point, times);
  }

  private long trialGeneration() {
    return asked == Asked.ESTIMATE
        ? -1 - evaluations
        : asked == Asked.REPEATS ? generation - 1 : generation;
  }

  void checkAsked() {
    if (asked == Asked.NOTHING) {
      throw new IllegalStateException("tell needs an ask before it");
    }
    if (asked == Asked.LOST_SAMPLE) {
      throw new IllegalStateException(
          "this search was saved by snes 0.1.0 between ask and tell. This release draws other"
              + " candidates, to which those values do not belong; ask again, and evaluate anew");
    }
  }

  /** Finishes the population that was asked for, whose scores are all in. */
  void tell(Parallel threads) {
    Population told = ask(threads);
    Asked kind = asked;
    long before = evaluations;
    boolean isGeneration = kind == Asked.SAMPLE || kind == Asked.PROBES;
    boolean newBest = count(told, isGeneration);
    switch (kind) {
      case REPEATS -> descent.observeRepeats(costs);
      case ESTIMATE -> standing.addToEstimate(costs, scores, before);
      case PROBES -> {
        standing.moveOn(descent.summarise(costs));
        referee.observeProbes(feasibleCosts(), limits.rules(), hasRestartsLeft());
      }
      default -> {
        Spread spread = descent.update(costs, scores, threads);
        standing.moveOn(spread);
        double lowest =
            descent.isConstrained() ? descent.summarise(feasibleCosts()).lowest() : spread.lowest();
        referee.observe(spread, lowest, newBest, costs.length, limits.rules());
      }
    }
    dropPopulation();
    review();
    if (isGeneration) {
      generation++;
      if (isRestartDue() && stopReason() == null) {
        restart();
      }
      inform();
    }
    cancellation.deliver();
  }

  /** Counts the calls made, works out the costs, and says whether one is the new best. */
  private boolean count(Population evaluated, boolean mayBeBest) {
    Scores itsScores = evaluated.scores();
    evaluations += itsScores.countCalls();
    confirmed = false;
    costs = costs.length == itsScores.size() ? costs : new double[itsScores.size()];
    for (int k = 0; k < costs.length; k++) {
      costs[k] = setup.cost(itsScores.fitness(k));
    }
    return mayBeBest && record(evaluated);
  }

  private boolean record(Population evaluated) {
    return standing.record(
        costs,
        evaluated.scores(),
        descent.constraintsAfter(evaluated.scores()),
        evaluated::copyEvaluatedTo,
        evaluated.generation());
  }

  private double[] feasibleCosts() {
    for (int k = 0; k < costs.length; k++) {
      costs[k] = scores.isFeasible(k) ? costs[k] : Double.NaN;
    }
    return costs;
  }

  /** Keeps what there is of a population whose evaluation failed. */
  void breakOff(Population broken) {
    broken.scores().dropUnfinished();
    count(broken, asked == Asked.SAMPLE || asked == Asked.PROBES);
    expirePopulation();
  }

  /** Makes the next ask hand out the same candidates afresh, for any kind of objective to read. */
  private void expirePopulation() {
    if (population != null) {
      population.expire();
      population = null;
    }
  }

  private void dropPopulation() {
    expirePopulation();
    scores.clear();
    asked = Asked.NOTHING;
  }

  private void inform() {
    if (!execution.listeners().isEmpty()) {
      Progress progress = progress();
      for (Listener listener : execution.listeners()) {
        if (!listener.onGeneration(progress)) {
          cancel();
        }
      }
    }
  }

  // Restarting and stopping.

  private void review() {
    referee.review(limits.rules(), hasRestartsLeft(), descent.size());
  }

  private boolean hasRestartsLeft() {
    return descent.restarts() < limits.restarts();
  }

  /** A restart is made only when a generation follows, so that a spent budget leaves the mean. */
  private boolean isRestartDue() {
    Finding finding = finding();
    return finding != null && finding != Finding.DIVERGED && hasRestartsLeft() && !isOnTarget();
  }

  private void restart() {
    descent.restart(referee.finding() == Finding.NOISE);
    referee = new Referee(distribution, standing);
    standing.moveOn(standing.last());
  }

  private @Nullable Finding finding() {
    Finding finding = referee.finding();
    return finding != null && referee.isHeeded(limits.rules()) ? finding : null;
  }

  private boolean isOnTarget() {
    return standing.meets(setup.cost(limits.target()));
  }

  @Nullable StopReason stopReason() {
    if (isOnTarget()) {
      return StopReason.TARGET_REACHED;
    }
    StopReason reason = plainReason();
    return isEstimateDue(reason) ? null : reason;
  }

  private @Nullable StopReason plainReason() {
    Finding finding = finding();
    boolean restarting = isRestartDue();
    if (finding != null && !restarting) {
      return StopReason.of(finding.heuristic());
    }
    long next =
        restarting
            ? descent.sizeAfterRestart()
            : asked == Asked.NOTHING ? descent.size() : missingCalls();
    if (next + standing.reserve(descent.size(), evaluations + next)
        > limits.maxEvaluations() - evaluations) {
      return StopReason.MAX_EVALUATIONS;
    }
    return generation >= limits.maxGenerations() ? StopReason.MAX_GENERATIONS : urgentReason();
  }

  private int missingCalls() {
    return asked == Asked.LOST_SAMPLE || scores.size() == 0
        ? descent.size()
        : scores.size() - (callsSingly ? scores.countFinished() : 0);
  }

  /** Returns a reason that does not wait for a generation that cannot be evaluated. */
  @Nullable StopReason urgentReason() {
    if (limits.maxNanos() != Long.MAX_VALUE && clock.nanos() >= limits.maxNanos()) {
      return StopReason.MAX_TIME;
    }
    return cancellation.isRequested() ? StopReason.CANCELLED : null;
  }

  void cancel() {
    cancellation.request();
  }

  /** Marks that the caller goes on, whatever reason to stop there was. */
  void proceed() {
    cancellation.proceed();
    clock.start();
  }

  private int estimateSize() {
    boolean begun = asked == Asked.ESTIMATE && scores.countFinished() > 0;
    return begun ? scores.size() : standing.estimateSize(descent.size(), evaluations);
  }

  private boolean isEstimateDue(@Nullable StopReason reason) {
    return standing.isNoisy()
        && !standing.estimate().isComplete()
        && !cancellation.isRequested()
        && (reason != null || standing.callsForEstimate(setup.cost(limits.target()), evaluations))
        && estimateSize() <= limits.maxEvaluations() - evaluations;
  }

  // What only run does.

  void beginRun(long bytesPerCandidate, boolean singly) {
    proceed();
    descent.reserve(bytesPerCandidate);
    callsSingly = singly;
    expirePopulation();
    scores.dropUnfinished();
    if (asked != Asked.ESTIMATE && plainReason() != null && isEstimateDue(plainReason())) {
      dropPopulation(); // What is left of the budget is the estimate's.
    }
  }

  void endRun() {
    callsSingly = false;
    cancellation.deliver();
  }

  /** Returns a population of one point, with the trial of a generation. */
  Population single(double[] point, long trialGeneration) {
    return new Population(repeats(point, 1), new Scores(1), setup.seed(), trialGeneration);
  }

  boolean isJustResumed() {
    return justResumed;
  }

  void trustObjective() {
    justResumed = false;
  }

  boolean hasCallLeft() {
    return evaluations < limits.maxEvaluations();
  }

  boolean needsStart() {
    return !startEvaluated && hasCallLeft();
  }

  /** Takes the start's evaluation, whether or not it finished. */
  void tellStart(Population start) {
    start.scores().dropUnfinished();
    count(start, true);
    startEvaluated = start.scores().isFinished(0);
  }

  boolean isConfirmed() {
    return confirmed;
  }

  /** Takes one more evaluation of the best point, whether or not it finished. */
  void tellRepeat(Population repeat) {
    count(repeat, false);
    if (repeat.scores().isFinished(0)) {
      confirmed = standing.isConfirmedBy(costs[0], repeat.scores());
      if (confirmed) {
        evaluations--;
      } else {
        standing.foundNoise();
      }
    }
  }

  /** Forgets all values but this new one of the point to report, and goes on from there. */
  void startWarm(Population fresh) {
    dropPopulation();
    standing.forget();
    fresh.scores().countCalls(); // A check of the objective is outside the budget.
    count(fresh, true);
    referee.beginWarmStart(descent.size());
  }

  // What can be seen of it.

  private Progress progress() {
    long now = generation;
    return new Progress(
        generation,
        evaluations(),
        descent.restarts(),
        Duration.ofNanos(clock.nanos()),
        setup,
        standing,
        distribution,
        () -> generation == now);
  }

  Result result(StopReason reason) {
    boolean solved = reason == StopReason.TARGET_REACHED || reason == StopReason.CONVERGED;
    String advice =
        (reason == StopReason.STAGNATED
                ? Advice.onStagnation(finding(), setup.mode(), setup.isNoisy())
                : reason.advice())
            + Advice.remarks(standing, distribution, solved);
    return new Result(
        standing.point(),
        mean(),
        setup.fitness(standing.cost()),
        standing.isFeasible(),
        evaluations(),
        generation,
        setup.seed(),
        reason,
        advice);
  }

  Standing standing() {
    return standing;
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
    return descent.size();
  }

  long generation() {
    return generation;
  }

  long evaluations() {
    return evaluations + (confirmed ? 1 : 0);
  }

  double[] mean() {
    return distribution.centre();
  }

  double[] sigma() {
    return distribution.sigmas();
  }

  // Checkpoints. docs/checkpoints.md lists the parts.

  void write(Output out) throws IOException {
    setup.write(out);
    limits.write(out);
    distribution.write(out);
    standing.best().write(out);
    out.integer(generation);
    out.integer(evaluations);
    descent.write(out);
    out.integer(clock.nanos());
    out.flag(startEvaluated);
    out.choice(asked);
    referee.write(out);
    standing.write(out);
    out.flag(confirmed);
    (asked == Asked.NOTHING ? new Scores(0) : scores).write(out);
  }

  static Search read(Input in) throws IOException {
    Setup setup = Setup.read(in);
    Search search =
        new Search(
            setup,
            Limits.read(in),
            Distribution.read(in, setup.domain(), setup.mode()),
            Best.read(in, setup.dimension()));
    search.generation = in.count("generation");
    search.evaluations = in.count("evaluations");
    search.descent.read(in);
    search.clock = new Clock(in.count("elapsed time"));
    search.startEvaluated = in.flag("startEvaluated");
    search.asked = in.choice(Asked.values(), "asked"); // Format 1 has a flag here.
    search.referee.read(in, search.evaluations);
    if (!in.isFormat1()) {
      search.standing.read(in);
      search.confirmed = in.flag("confirmed");
      search.scores = Scores.read(in);
    }

    search.justResumed = true;
    return search;
  }
}
