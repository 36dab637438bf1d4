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
import io.snes.engine.phase.Retesting;
import io.snes.engine.phase.Sampling;
import io.snes.engine.phase.SingleCall;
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
 * A search. One {@link Phase} at a time hands out points and takes their values, until the {@link
 * StopPolicy} has a reason to stop. It is all that a checkpoint holds.
 */
public final class Search {
  /** Names the older format whose pending population can no longer be formed. */
  private static final Section OUTDATED = new Section("outdated", 1);

  private final SearchState state;
  private Phase phase;
  private final Trials trials;

  /** The format of a file that was saved between an ask and its tell, or 0 if there is none. */
  private int outdatedFormat;

  // Not saved.
  private final Cancellation cancellation = new Cancellation();
  private BooleanSupplier listener = () -> true;
  private final StopPolicy policy;
  private boolean toldSample = true;

  /** Begins a search. It must be {@linkplain #open opened} before it is used. */
  public Search(Setup setup) {
    this.state = new SearchState(setup);
    this.phase = new Sampling(state);
    this.policy = new StopPolicy(state, cancellation);
    this.trials = new Trials(this);
  }

  /** Reads a search from a checkpoint. It must be {@linkplain #open opened} before it is used. */
  public Search(Sections sections) throws IOException {
    this.state = new SearchState(sections);
    this.phase = PhaseSections.read(sections, state);
    this.outdatedFormat = sections.readIfKnown(OUTDATED, in -> in.smallCount("format")).orElse(0);
    this.policy = new StopPolicy(state, cancellation);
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
    // An ending that was found under other stop rules may not hold under these.
    if (!limits.stopSettings().equals(state.stopSettings()) && !phase.isOpen()) {
      phase = phase.reopen();
    }
    state.open(limits, execution);
    listener = afterGeneration;
    review();
    return this;
  }

  // The loop: ask, tell, and ask the stop rules.

  /** Returns the next population; the same one until it is told. */
  public Batch ask(Parallel threads) {
    return advance().ask(threads);
  }

  /**
   * Begins what is due between two populations, and returns the phase that the next point is for.
   */
  private Phase advance() {
    outdatedFormat = 0;
    if (phase.isOpen() || phase instanceof Interruption) {
      return phase;
    }
    int toEstimate = policy.estimateSize(phase);
    if (toEstimate > 0) {
      phase = new Estimating(phase, toEstimate);
      return phase;
    }
    if (policy.isRestartDue(phase)) {
      restart();
    }
    // With single trials, Trials gives the challengers their tries one at a time.
    if (policy.caller() != Caller.TRIALS
        && phase.admitsChallengers()
        && state.isChallengeDue(state.budget().generations())) {
      phase = new Challenging(phase);
    } else if (phase instanceof Sampling && MeasuringNoise.isDue(state)) {
      phase = new MeasuringNoise(phase);
    }
    return phase;
  }

  /** Takes the population that was asked for, whose scores are all in. */
  public void tell(Parallel threads) {
    moveOn(phase.tell(threads));
  }

  /** Enters the phase that follows a population, and tells the listener of a generation. */
  private void moveOn(Phase next) {
    boolean wasGeneration = phase.isGeneration();
    toldSample = phase instanceof Sampling;
    phase = next;
    review();
    trials.afterPopulation();
    if (wasGeneration) {
      state.budget().countGeneration();
      // A restart moves the mean back to the start. If the budget is spent, it stays where it is.
      if (policy.isRestartDue(phase) && stopReason() == null) {
        restart();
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

  private void restart() {
    state.restart(Objects.requireNonNull(phase.ending()));
    phase = new Sampling(state);
    trials.afterPopulation();
  }

  /** Returns the reason to stop, if there is one. Asking changes nothing. */
  public @Nullable StopReason stopReason() {
    return policy.stopReason(phase);
  }

  public void cancel() {
    cancellation.request();
  }

  /** Marks that the caller goes on, whatever reason to stop there was. */
  public void proceed(Caller caller) {
    policy.setCaller(caller);
    // With single trials, another thread may be asking because it has not seen the request yet.
    if (caller != Caller.TRIALS) {
      cancellation.proceed();
    }
    state.budget().startClock();
  }

  /** Refuses a tell that no population waits for. */
  public void checkOpen() {
    if (outdatedFormat != 0) {
      String release = "0." + outdatedFormat + ".0"; // 0.1.0 wrote format 1, and 0.2.0 format 2.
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
    if (phase instanceof Sampling && phase.isOpen()) {
      phase = phase.dropPopulation(); // Its candidates would change with the next update.
    }
    return advance();
  }

  /** Says whether the distribution can be updated now from the results of single trials. */
  boolean canUpdateFromTrials() {
    return phase instanceof Sampling && !phase.isOpen() && !MeasuringNoise.isDue(state);
  }

  /** Makes a generation of the results of single trials. */
  void tellGiven(List<Row> rows, Scores scores, boolean gained) {
    moveOn(phase.tellGiven(rows, scores, gained));
  }

  /** Gives up any check or ending, since a better point has turned up. The stop rules fire anew. */
  void returnToSampling() {
    if (phase.main().getClass() != Sampling.class) {
      phase = phase.leave();
      review();
    }
  }

  /** Tests the best point, which a challenger has found under noise, against the mean. */
  void retest() {
    phase.leave();
    phase = new Retesting(state);
  }

  Phase phase() {
    return phase;
  }

  // What only a run does.

  /** Gets ready for a run, which takes over any population that an ask has left open. */
  void beginRun(Caller runner) {
    cancellation.proceed();
    proceed(runner);
    if (!state.incumbent().claimsValue()) {
      state.trustObjective(); // There is nothing to compare a call with.
    }
    phase.withdraw();
    if (policy.isInTheWayOfEstimate(phase)) {
      phase = phase.dropPopulation();
    }
  }

  /** Begins any {@link SingleCall} that must come next, and says whether there is one. */
  boolean beginSingleCall(@Nullable StopReason reason) {
    phase = SingleCall.ifDue(phase, reason, policy.caller() != Caller.TRIALS);
    return phase instanceof SingleCall;
  }

  /** Keeps what there is of a population whose evaluation failed. */
  void breakOff(Batch batch) {
    phase = phase.breakOff(batch);
  }

  @Nullable StopReason urgentReason() {
    return policy.urgentReason();
  }

  void endRun() {
    policy.setCaller(policy.callerOutsideRun());
    cancellation.deliver();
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
