package io.snes.engine;

import io.snes.StopReason;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Parallel;
import io.snes.distribution.Row;
import io.snes.engine.phase.Challenging;
import io.snes.engine.phase.Estimating;
import io.snes.engine.phase.Interruption;
import io.snes.engine.phase.MeasuringNoise;
import io.snes.engine.phase.Phase;
import io.snes.engine.phase.PhaseSections;
import io.snes.engine.phase.Sampling;
import io.snes.engine.phase.SingleCall;
import io.snes.engine.state.Budget;
import io.snes.engine.state.Execution;
import io.snes.engine.state.Limits;
import io.snes.engine.state.SearchState;
import io.snes.engine.state.Setup;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.stopping.Finding;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A search: one {@link Phase} at a time, and the limits that say when to stop. It is all that a
 * checkpoint holds.
 */
public final class Search {
  /** Names the older format whose pending population can no longer be formed. */
  private static final Section OUTDATED = new Section("outdated", 1);

  /** Who evaluates the populations. */
  public enum Caller {
    /** The user's loop, which may have sized its arrays once. */
    ASK_AND_TELL,
    /** A run whose objective takes whole populations. */
    RUN_OF_POPULATIONS,
    /** A run that can leave out the calls that finished before a failure. */
    RUN_OF_CALLS,
    /** A loop or a run that takes one trial at a time. */
    TRIALS
  }

  private final SearchState state;
  private Phase phase;
  private final Trials trials;

  /** The format of a file that was saved between an ask and its tell, or 0 if there is none. */
  private int outdatedFormat;

  // Not saved.
  private final Cancellation cancellation = new Cancellation();
  private BooleanSupplier listener = () -> true;
  private Caller caller = Caller.ASK_AND_TELL;
  private boolean toldSample = true;

  public Search(Setup setup) {
    this.state = new SearchState(setup);
    this.phase = new Sampling(state);
    this.trials = new Trials(this);
  }

  /** Reads a search. */
  public Search(Sections sections) throws IOException {
    this.state = new SearchState(sections);
    this.phase = PhaseSections.read(sections, state);
    this.outdatedFormat = sections.readIfKnown(OUTDATED, in -> in.smallCount("format")).orElse(0);
    this.trials = new Trials(this);
    trials.read(sections);
  }

  void write(SectionWriter sections) throws IOException {
    state.write(sections);
    PhaseSections.write(sections, phase);
    trials.write(sections);
    if (outdatedFormat != 0) {
      sections.write(OUTDATED, out -> out.integer(outdatedFormat));
    }
  }

  /**
   * Makes a new or a resumed search ready for this process.
   *
   * @param afterGeneration says whether to go on
   */
  public Search open(Limits limits, Execution execution, BooleanSupplier afterGeneration) {
    if (!limits.stopSettings().equals(state.stopSettings()) && !phase.isOpen()) {
      phase = phase.reopen();
    }
    state.open(limits, execution);
    listener = afterGeneration;
    caller = idleCaller();
    review();
    return this;
  }

  // One population.

  /** Returns the next population; the same one until it is told. */
  public Batch ask(Parallel threads) {
    outdatedFormat = 0;
    Phase singleCall = singleCallDue();
    if (singleCall != null) {
      phase = singleCall;
    } else if (!phase.isOpen()) {
      phase = nextPhase();
    }
    return phase.ask(threads);
  }

  /** Takes the population that was asked for, whose scores are all in. */
  public void tell(Parallel threads) {
    boolean isGeneration = phase.isGeneration();
    toldSample = phase instanceof Sampling;

    moveOn(phase.tell(threads), isGeneration);
  }

  private void moveOn(Phase next, boolean isGeneration) {
    phase = next;
    review();
    trials.afterPopulation();
    if (isGeneration) {
      state.budget().countGeneration();
      if (isRestartDue() && stopReason() == null) {
        restart();
        trials.afterPopulation();
      }
      if (!listener.getAsBoolean()) {
        cancellation.request();
      }
    }
    cancellation.deliver();
  }

  /** Lets the stop rules change the phase, until they have no more to say. */
  @SuppressWarnings("ReferenceEquality") // A phase that goes on returns itself.
  private void review() {
    for (Phase before = null; phase != before && !phase.isOpen(); ) {
      before = phase;
      phase = phase.review();
    }
  }

  private Phase nextPhase() {
    if (phase instanceof Interruption) {
      return phase;
    }
    int toEstimate = state.incumbent().isNoisy() ? estimateSize(reasonToStopSearching()) : 0;
    if (toEstimate > 0) {
      return new Estimating(phase, toEstimate);
    }
    if (isRestartDue()) {
      restart();
    }
    if (caller != Caller.TRIALS
        && phase.admitsChallengers()
        && state.isChallengeDue(state.budget().generations())) {
      return new Challenging(phase);
    }
    return phase instanceof Sampling && MeasuringNoise.isDue(state)
        ? new MeasuringNoise(phase)
        : phase;
  }

  private @Nullable Phase singleCallDue() {
    if (caller == Caller.ASK_AND_TELL || caller == Caller.TRIALS || phase instanceof SingleCall) {
      return null;
    }
    Phase due = SingleCall.dueBeforePopulation(phase);
    StopReason reason = due == null ? stopReason() : null;
    return reason == null ? due : SingleCall.dueBeforeStop(phase, reason);
  }

  /** Refuses a tell that no population waits for. */
  public void checkOpen() {
    if (outdatedFormat != 0) {
      String release = "0." + outdatedFormat + ".0";
      throw new IllegalStateException(
          "this search was saved by snes "
              + release
              + " between ask and tell. This release forms other candidates, to which those"
              + " values do not belong; ask again, and evaluate anew");
    }
    if (!phase.isOpen()) {
      throw new IllegalStateException("tell needs an ask before it");
    }
  }

  // One trial at a time.

  public Trials trials() {
    return trials;
  }

  /** Returns the phase that the next single trial is for. */
  Phase phaseForTrials() {
    outdatedFormat = 0;
    if (phase instanceof Sampling && phase.isOpen()) {
      phase = phase.dropPopulation(); // Its candidates would change with the next update.
    }
    if (!phase.isOpen()) {
      phase = nextPhase();
    }
    return phase;
  }

  /** Says whether single draws can make a generation now. */
  boolean takesGiven() {
    return phase instanceof Sampling && !phase.isOpen() && !MeasuringNoise.isDue(state);
  }

  void tellGiven(List<Row> rows, Scores scores, boolean gained) {
    toldSample = true;
    moveOn(phase.tellGiven(rows, scores, gained), true);
  }

  /** Gives up any check or ending, since a better point has turned up. The stop rules fire anew. */
  void reopen() {
    if (phase.main().getClass() != Sampling.class) {
      phase = phase.leave();
      review();
    }
  }

  Phase phase() {
    return phase;
  }

  // Restarting and stopping.

  private boolean isRestartDue() {
    Finding ending = phase.ending();
    return ending != null
        && ending != Finding.DIVERGED
        && state.hasRestartsLeft()
        && !state.isTargetReached();
  }

  /** A restart is made only when a generation follows, so that a spent budget leaves the mean. */
  private void restart() {
    state.restart(Objects.requireNonNull(phase.ending()));
    phase = new Sampling(state);
  }

  /** Returns the reason to stop, if there is one. Asking changes nothing. */
  public @Nullable StopReason stopReason() {
    if (state.isTargetReached()) {
      return StopReason.TARGET_REACHED;
    }
    StopReason reason = reasonToStopSearching();
    return isEstimateDue(reason) ? null : reason;
  }

  /** Returns a reason to stop searching, though a noisy result may still need its estimate. */
  private @Nullable StopReason reasonToStopSearching() {
    Finding ending = phase.ending();
    if (ending != null && !isRestartDue()) {
      return ending.reason();
    }
    Budget budget = state.budget();
    long next =
        ending != null && caller != Caller.TRIALS ? state.sizeAfterRestart(ending) : missingCalls();
    long reserve = state.incumbent().reserve(state.strategy().size(), budget.spent() + next);
    if (!budget.hasRoomFor(next + reserve)) {
      return StopReason.MAX_EVALUATIONS;
    }
    return budget.isOutOfGenerations() ? StopReason.MAX_GENERATIONS : urgentReason();
  }

  /** Returns the calls that the open population, or else the next one, has yet to make. */
  private int missingCalls() {
    if (caller == Caller.TRIALS) {
      return 1;
    }
    if (!phase.isOpen()) {
      return phase.nextSize();
    }
    Scores scores = phase.scores();
    return scores.size() - (caller == Caller.RUN_OF_CALLS ? scores.countFinished() : 0);
  }

  /** Returns a reason that does not wait for a generation that cannot be evaluated. */
  @Nullable StopReason urgentReason() {
    return state.budget().isOutOfTime()
        ? StopReason.MAX_TIME
        : cancellation.isRequested() ? StopReason.CANCELLED : null;
  }

  private boolean isEstimateDue(@Nullable StopReason reason) {
    return estimateSize(reason) > 0
        && (!(phase instanceof Estimating) || state.budget().hasRoomFor(missingCalls()));
  }

  /** Returns the size of an estimate's next population, or 0 if none is due. */
  private int estimateSize(@Nullable StopReason reason) {
    if (!state.incumbent().isNoisy() || cancellation.isRequested()) {
      return 0;
    }
    int calls = Estimating.callsDue(state, reason != null);
    int usual = state.strategy().size();
    if (calls > 0 && caller == Caller.ASK_AND_TELL && state.incumbent().keepsSize()) {
      return state.budget().hasRoomFor(usual) ? usual : 0;
    }
    // Between two populations, single trials would spend the rest of the budget on copies.
    int size = caller == Caller.TRIALS && reason != null ? calls : Math.min(calls, usual);
    return (int) Math.max(0, Math.min(size, state.budget().callsLeft()));
  }

  public void cancel() {
    cancellation.request();
  }

  /** Marks that the caller goes on, whatever reason to stop there was. */
  public void proceed(Caller next) {
    caller = next;
    // With single trials, another thread may be asking because it has not seen the request yet.
    if (next != Caller.TRIALS) {
      cancellation.proceed();
    }
    state.budget().startClock();
  }

  // What only a run does.

  void beginRun(Caller runner) {
    proceed(runner);
    if (!state.incumbent().claimsValue()) {
      state.trustObjective(); // There is nothing to compare a call with.
    }
    phase.withdraw();
    StopReason reason = reasonToStopSearching();
    boolean restIsForEstimate =
        !(phase instanceof Estimating) && reason != null && isEstimateDue(reason);
    boolean estimateIsTooLarge =
        phase instanceof Estimating && !state.budget().hasRoomFor(missingCalls());
    if (restIsForEstimate || estimateIsTooLarge) {
      phase = phase.dropPopulation();
    }
  }

  /** Returns the reason to stop, once no single call has to come first. */
  @Nullable StopReason reasonToEndRun() {
    StopReason reason = stopReason();
    return reason == null || phase instanceof SingleCall || singleCallDue() != null ? null : reason;
  }

  /** Keeps what there is of a population whose evaluation failed. */
  void breakOff(Batch batch) {
    phase = phase.breakOff(batch);
  }

  /** Changes between single calls and single trials, within an asynchronous run. */
  void setCaller(Caller next) {
    caller = next;
  }

  /**
   * Begins the single call that must come before an asynchronous run stops, and says whether one
   * must.
   */
  boolean confirmBefore(StopReason reason) {
    Phase due = SingleCall.dueBeforeStop(phase, reason);
    phase = due != null ? due : phase;
    return due != null;
  }

  /** Says whether a run should still evaluate the trials that the budget has made room for. */
  boolean hasUseForOpenTrials() {
    StopReason reason = stopReason();
    return reason == null
        || (reason == StopReason.MAX_EVALUATIONS
            && state.budget().hasRoomFor(0)
            && urgentReason() == null);
  }

  void endRun() {
    caller = idleCaller();
    cancellation.deliver();
  }

  private Caller idleCaller() {
    return state.setup().isAsynchronous() ? Caller.TRIALS : Caller.ASK_AND_TELL;
  }

  // What can be seen of it.

  public SearchState state() {
    return state;
  }

  /** Says whether the population that was told last was drawn from the distribution. */
  public boolean toldSample() {
    return toldSample;
  }

  /** Returns how the search has ended, if it has. */
  public @Nullable Finding ending() {
    return phase.ending();
  }
}
