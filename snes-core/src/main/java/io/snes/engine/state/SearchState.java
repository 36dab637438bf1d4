package io.snes.engine.state;

import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.descent.Schedule;
import io.snes.distribution.Distribution;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.ranking.Best;
import io.snes.ranking.Evaluation;
import io.snes.ranking.Spread;
import io.snes.stopping.Finding;
import io.snes.stopping.StopSettings;
import io.snes.stopping.TerminationCheck;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All of a search that outlasts its phases, which read it and change it. It holds the parts, and
 * has the few operations that concern several of them at once, such as a restart.
 *
 * <p>The user's values are called fitness. Within the search they are <em>costs</em>: negated if
 * the search maximises, so that lower is always better.
 */
public final class SearchState {
  private static final Section START = new Section("start", 1);

  /** How far the choices move towards a start, for each generation that it beats. */
  private static final double GOOD_START_SHARE = 0.3;

  private final Setup setup;
  private final Budget budget;
  private final Distribution distribution;
  private final Strategy strategy;
  private final Incumbent incumbent;
  private final Restarts restarts;

  /** Null unless the search has both choices and other variables. */
  private final @Nullable Challengers challengers;

  private TerminationCheck check;
  private Schedule schedule = new Schedule();
  private boolean startEvaluated;

  /** False from a resume until a call has shown whether the objective is still the same. */
  private boolean objectiveChecked;

  /** Begins a search. */
  public SearchState(Setup setup) {
    this.setup = setup;
    this.budget = new Budget(Limits.DEFAULT);
    this.distribution = new Distribution(setup.domain(), setup.mode());
    this.strategy = new Strategy(setup, distribution);
    this.incumbent = new Incumbent(distribution, new Best(setup.domain().start()), setup.noisy());
    this.check = new TerminationCheck(distribution, incumbent.best());
    this.restarts = new Restarts();
    this.challengers = Challengers.of(setup, distribution, incumbent);
    this.objectiveChecked = true;
  }

  /** Reads a search. */
  public SearchState(Sections sections) throws IOException {
    this.setup = Setup.read(sections);
    this.budget = Budget.read(sections);
    this.distribution = Distribution.read(sections, setup.domain());
    this.strategy = Strategy.read(sections, setup, distribution);
    this.incumbent = Incumbent.read(sections, distribution, setup.noisy());
    this.check = TerminationCheck.read(sections, distribution, incumbent.best(), budget.spent());
    this.schedule = Schedule.read(sections);
    this.restarts = Restarts.read(sections, strategy.restarts());
    this.startEvaluated = sections.read(START, in -> in.flag("startEvaluated"));
    this.challengers = Challengers.of(setup, distribution, incumbent);
    if (challengers != null) {
      challengers.read(sections);
    }
  }

  public void write(SectionWriter sections) throws IOException {
    setup.write(sections);
    budget.write(sections);
    distribution.write(sections);
    strategy.write(sections);
    incumbent.write(sections);
    restarts.write(sections);
    check.write(sections);
    if (challengers != null) {
      challengers.write(sections);
    }
    schedule.write(sections);
    sections.write(START, out -> out.flag(startEvaluated));
  }

  /** Takes the settings that may differ from one process to the next. */
  public void open(Limits limits, Execution execution) {
    budget.setLimits(limits);
    strategy.open(limits, execution);
  }

  /** Works out the costs of a population's finished calls, and returns how many calls are new. */
  public int collect(Scores scores) {
    return scores.collect(setup.maximizing(), incumbent.best().constraints());
  }

  /** Offers collected points to the incumbent, and says whether one is the new best. */
  public boolean offer(Batch batch) {
    if (batch.scores().constraints() > 0) {
      strategy.expectConstraints();
    }
    if (challengers != null) {
      challengers.observe(batch, strategy.scales());
    }
    return incumbent.offer(batch, strategy.scales());
  }

  /** Makes the start's options likelier, if the start has beaten every candidate so far. */
  public void favourGoodStart(Spread generation) {
    Best best = incumbent.best();
    if (setup.domain().hasChoices()
        && best.isFeasible()
        && best.cost() < generation.lowest()
        && incumbent.isAtStart()
        && !incumbent.isNoisy()) {
      distribution.favourOptionsOf(setup.domain().start(), GOOD_START_SHARE);
    }
  }

  /**
   * Says whether the generation or asynchronous trial of this number goes to the {@link
   * Challengers}.
   */
  public boolean isChallengeDue(long turn) {
    return challengers != null && challengers.areDue(turn, budget);
  }

  /** Returns the points of so many tries, once a challenge is due. */
  public double[][] nextChallenges(int count) {
    return challengers().next(count, strategy.scales());
  }

  /**
   * Takes on the options of a point with which a challenger has won, and says whether the Gaussian
   * had to move there too. It stays if its samples could reach the point anyway. Where a choice
   * hardly matters, challengers often win with such points, and each move would undo what the
   * Gaussian has learned.
   */
  public boolean followChallenger(double[] point) {
    if (challengers().isWithinReach(point)) {
      distribution.favourOptionsOf(point, 1);
      return false;
    }
    strategy.goOnFrom(point, challengers().sigmaAfterWin());
    return true;
  }

  private Challengers challengers() {
    return Objects.requireNonNull(challengers, "the search has no challengers");
  }

  /** Forgets every value but this new one of a point, as the objective has changed. */
  public void changeObjective(double[] point, Evaluation evaluation, TrialId trial) {
    if (evaluation.count() > 0) {
      strategy.expectConstraints();
    }
    incumbent.replace(point, evaluation, trial);
    budget.dropConfirmation();
    check.forgetValues();
    if (challengers != null) {
      challengers.forget();
    }
    schedule = new Schedule();
  }

  public boolean hasRestartsLeft() {
    return strategy.restarts() < budget.limits().restarts();
  }

  /** Returns the population that a restart after an ending would have. */
  public int sizeAfterRestart(Finding ending) {
    int doublings = isNextRestartSmall(ending) ? 0 : strategy.restarts() - restarts.small() + 1;
    return Math.max(strategy.sizeDoubled(doublings), ending == Finding.NOISE ? strategy.size() : 0);
  }

  private boolean isNextRestartSmall(Finding ending) {
    return ending != Finding.NOISE && restarts.isNextSmall(outcome(), budget.limits().restarts());
  }

  private Restarts.Outcome outcome() {
    Best best = incumbent.best();
    return new Restarts.Outcome(budget.spent(), best.isFeasible() ? best.cost() : Double.NaN);
  }

  /** Begins again after an ending. One that noise caused goes on in place, with more candidates. */
  public void restart(Finding ending) {
    boolean small = isNextRestartSmall(ending);
    strategy.restart(sizeAfterRestart(ending), ending == Finding.NOISE);
    restarts.count(outcome(), small);
    if (small) {
      restarts.vary(distribution, setup.seed());
    }
    check = new TerminationCheck(distribution, incumbent.best());
    schedule = new Schedule();
    schedule.markExplored(incumbent.best().cost());
    incumbent.moveOn(incumbent.last());
  }

  /** Returns the target as a cost, or NaN if there is none. */
  public double target() {
    return setup.cost(budget.limits().target());
  }

  public boolean isTargetReached() {
    return incumbent.meets(target(), budget);
  }

  public StopSettings stopSettings() {
    return budget.limits().stopSettings();
  }

  public boolean isStartEvaluated() {
    return startEvaluated;
  }

  public void setStartEvaluated(boolean evaluated) {
    startEvaluated = evaluated;
  }

  public boolean isObjectiveChecked() {
    return objectiveChecked;
  }

  public void trustObjective() {
    objectiveChecked = true;
  }

  public Setup setup() {
    return setup;
  }

  public Budget budget() {
    return budget;
  }

  public Distribution distribution() {
    return distribution;
  }

  public Strategy strategy() {
    return strategy;
  }

  public Incumbent incumbent() {
    return incumbent;
  }

  /** Returns when the next descent is due. */
  public Schedule schedule() {
    return schedule;
  }

  public TerminationCheck check() {
    return check;
  }
}
