package io.snes;

import io.snes.Round.Kind;
import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Distribution;
import io.snes.distribution.Parallel;
import io.snes.distribution.Probes;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.ranking.Best;
import io.snes.ranking.Spread;
import io.snes.stopping.Budget;
import io.snes.stopping.Cancellation;
import io.snes.stopping.Finding;
import io.snes.stopping.Limits;
import io.snes.stopping.Referee;
import io.snes.stopping.Standing;
import io.snes.stopping.StopSettings;
import io.snes.strategy.Descent;
import io.snes.strategy.Setup;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a search: ask, tell, restart, stop. It is all that a checkpoint holds. A {@link
 * Descent} does the generations, a {@link Referee} says when one is over, and the {@link Standing}
 * is what there is to report.
 */
final class Search {
  private final Setup setup;
  private final Budget budget;
  private final Distribution distribution;
  private final Descent descent;
  private final Standing standing;
  private final Round round = new Round();
  private Referee referee;
  private boolean startEvaluated;

  // Not saved.
  private final Cancellation cancellation = new Cancellation();
  private List<Listener> listeners = List.of();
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
    this.budget = new Budget(limits);
    this.distribution = distribution;
    this.descent = new Descent(setup, distribution);
    this.standing = new Standing(distribution, best, setup.isNoisy());
    this.referee = new Referee(distribution, standing);
  }

  /** Makes a new or a resumed search ready for this process. */
  Search open(Limits limits, Execution execution) {
    if (justResumed && !limits.rules().equals(rules())) {
      referee.reopen();
    }
    budget.setLimits(limits);
    listeners = execution.listeners();
    descent.open(limits, execution.kernels(), execution.threads());
    if (round.kind() == Kind.NONE) {
      referee.review(rules(), hasRestartsLeft(), descent.size());
    }
    return this;
  }

  // One generation.

  Population ask(Parallel threads) {
    Population handedOut = round.population();
    if (handedOut != null) {
      return handedOut;
    }
    if (!round.isOpen()) {
      round.open(whatNext());
    }
    long generation = budget.generations();
    long seed = setup.seed();
    return switch (round.kind()) {
      case PROBES -> round.handOut(referee.probes(descent.size()), seed, generation);
      case REPEATS ->
          round.handOut(repeats(distribution.centre(), descent.size()), seed, generation - 1);
      case ESTIMATE -> round.handOut(repeats(standing.point(), estimateSize()), seed, -1 - spent());
      default -> round.handOut(descent.sample(generation, threads), seed, generation);
    };
  }

  private Kind whatNext() {
    if (standing.needsEstimate() && isEstimateDue(plainReason())) {
      return Kind.ESTIMATE;
    }
    if (isRestartDue()) {
      restart();
    }
    return referee.wantsProbes()
        ? Kind.PROBES
        : descent.wantsRepeats() ? Kind.REPEATS : Kind.SAMPLE;
  }

  private Candidates repeats(double[] point, int times) {
    return Probes.repeats(distribution.space(), point, times);
  }

  /** Finishes the population that was asked for, whose scores are all in. */
  void tell(Parallel threads) {
    Kind kind = round.kind();
    Scores scores = round.scores();
    boolean gained = round.noteGain(count(ask(threads), kind.isGeneration()));
    switch (kind) {
      case REPEATS -> descent.observeRepeats(costs);
      case ESTIMATE -> standing.addToEstimate(costs, scores, spent() - costs.length);
      case PROBES -> {
        standing.moveOn(descent.summarise(costs));
        referee.observeProbes(scores.maskInfeasible(costs), rules(), hasRestartsLeft());
      }
      default -> {
        Spread spread = descent.update(costs, scores, threads);
        standing.moveOn(spread);
        referee.observe(spread, scores.maskInfeasible(costs), gained, rules());
      }
    }
    round.close();
    referee.review(rules(), hasRestartsLeft(), descent.size());
    if (kind.isGeneration()) {
      budget.countGeneration();
      if (isRestartDue() && stopReason() == null) {
        restart();
      }
      inform();
    }
    cancellation.deliver();
  }

  /** Counts the calls made, works out the costs, and says whether one is the new best. */
  private boolean count(Population evaluated, boolean mayBeBest) {
    Scores scores = evaluated.scores();

    costs = costs.length == scores.size() ? costs : new double[scores.size()];
    budget.countCalls(scores.collect(costs, setup::cost));
    return mayBeBest
        && standing.record(
            costs,
            scores,
            descent.constraintsAfter(scores),
            evaluated::copyEvaluatedTo,
            evaluated.first());
  }

  private void inform() {
    if (!listeners.isEmpty()) {
      Progress progress = new Progress(setup, budget, descent.restarts(), standing, distribution);
      for (Listener listener : listeners) {
        if (!listener.onGeneration(progress)) {
          cancellation.request();
        }
      }
    }
  }

  // Restarting and stopping.

  private boolean hasRestartsLeft() {
    return descent.restarts() < budget.limits().restarts();
  }

  /** A restart is made only when a generation follows, so that a spent budget leaves the mean. */
  private boolean isRestartDue() {
    Finding finding = referee.finding(rules());
    return finding != null
        && finding != Finding.DIVERGED
        && hasRestartsLeft()
        && !standing.meets(target());
  }

  private void restart() {
    descent.restart(referee.finding(rules()) == Finding.NOISE);
    referee = new Referee(distribution, standing);
    standing.moveOn(standing.last());
  }

  @Nullable StopReason stopReason() {
    if (standing.meets(target())) {
      return StopReason.TARGET_REACHED;
    }
    StopReason reason = plainReason();
    return isEstimateDue(reason) ? null : reason;
  }

  /** Returns a reason to stop searching, though a noisy result may still need its estimate. */
  private @Nullable StopReason plainReason() {
    Finding finding = referee.finding(rules());
    if (finding != null && !isRestartDue()) {
      return StopReason.of(finding.heuristic());
    }
    long next = finding != null ? descent.sizeAfterRestart() : missingCalls();
    if (!budget.hasRoomFor(next + standing.reserve(descent.size(), spent() + next))) {
      return StopReason.MAX_EVALUATIONS;
    }
    return budget.isOutOfGenerations() ? StopReason.MAX_GENERATIONS : urgentReason();
  }

  private int missingCalls() {
    Scores scores = round.scores();
    return round.isOpen()
        ? scores.size() - (callsSingly ? scores.countFinished() : 0)
        : descent.size();
  }

  /** Returns a reason that does not wait for a generation that cannot be evaluated. */
  @Nullable StopReason urgentReason() {
    return budget.isOutOfTime()
        ? StopReason.MAX_TIME
        : cancellation.isRequested() ? StopReason.CANCELLED : null;
  }

  private boolean isEstimateDue(@Nullable StopReason reason) {
    return standing.needsEstimate()
        && !cancellation.isRequested()
        && (reason != null || standing.callsForEstimate(target(), spent()))
        && budget.hasRoomFor(estimateSize());
  }

  private int estimateSize() {
    if (round.kind() == Kind.ESTIMATE && round.scores().countFinished() > 0) {
      return round.scores().size();
    }
    int size = standing.estimateSize(descent.size(), spent());
    // Noise that was found late has to make do with the rest of the budget.
    return callsSingly ? (int) Math.max(1, Math.min(size, budget.callsLeft())) : size;
  }

  private StopSettings rules() {
    return budget.limits().rules();
  }

  private double target() {
    return setup.cost(budget.limits().target());
  }

  private long spent() {
    return budget.lastingEvaluations();
  }

  void cancel() {
    cancellation.request();
  }

  /** Marks that the caller goes on, whatever reason to stop there was. */
  void proceed() {
    callsSingly = false;
    cancellation.proceed();
    budget.startClock();
  }

  // What only run does.

  void beginRun(long bytesPerCandidate, boolean singly) {
    proceed();
    descent.reserve(bytesPerCandidate);
    callsSingly = singly;
    round.withdraw();
    if (round.kind() != Kind.ESTIMATE && plainReason() != null && isEstimateDue(plainReason())) {
      round.close(); // What is left of the budget is the estimate's.
    }
  }

  void endRun() {
    callsSingly = false;
    cancellation.deliver();
  }

  /** Keeps what there is of a population whose evaluation failed. */
  void breakOff(Population broken) {
    round.withdraw();
    round.noteGain(count(broken, round.kind().isGeneration()));
  }

  /** Returns a population of one point, with the trial of a place. */
  Population single(double[] point, TrialId place) {
    return new Population(repeats(point, 1), new Scores(1), setup.seed(), place);
  }

  boolean needsStart() {
    return !startEvaluated && budget.hasRoomFor(1);
  }

  /** Takes the start's evaluation, whether or not it finished. */
  void tellStart(Population start) {
    start.scores().dropUnfinished();
    count(start, true);
    startEvaluated = start.scores().isFinished(0);
  }

  boolean isJustResumed() {
    return justResumed;
  }

  void trustObjective() {
    justResumed = false;
  }

  /** Forgets all values but this new one of the point to report, and goes on from there. */
  void startWarm(Population fresh) {
    round.close();
    standing.forget();
    fresh
        .scores()
        .collect(new double[1], setup::cost); // A check of the objective is outside the budget.
    count(fresh, true);
    referee.beginWarmStart(descent.size());
  }

  // What can be seen of it.

  Result result(StopReason reason) {
    return new Result(setup, budget, standing, distribution, reason, referee.finding(rules()));
  }

  Setup setup() {
    return setup;
  }

  Budget budget() {
    return budget;
  }

  Standing standing() {
    return standing;
  }

  Distribution distribution() {
    return distribution;
  }

  Round round() {
    return round;
  }

  int populationSize() {
    return descent.size();
  }

  void write(Output out) throws IOException {
    setup.write(out);
    budget.limits().write(out);
    distribution.write(out);
    standing.best().write(out);
    budget.writeCounts(out);
    descent.write(out);
    budget.writeTime(out);
    out.flag(startEvaluated);
    round.write(out);
    referee.write(out);
    standing.write(out);
  }

  static Search read(Input in) throws IOException {
    Setup setup = Setup.read(in);
    Search search =
        new Search(
            setup,
            Limits.read(in),
            Distribution.read(in, setup.domain(), setup.mode()),
            Best.read(in, setup.dimension()));
    search.budget.readCounts(in);
    search.descent.read(in);
    search.budget.readTime(in);
    search.startEvaluated = in.flag("startEvaluated");
    search.round.read(in);
    search.referee.read(in, search.spent());
    if (!in.isFormat1()) {
      search.standing.read(in);
    }
    search.justResumed = true;
    return search;
  }
}
