package io.snes.engine;

import io.snes.checkpoint.Input;
import io.snes.checkpoint.Output;
import io.snes.checkpoint.Section;
import io.snes.checkpoint.SectionWriter;
import io.snes.checkpoint.Sections;
import io.snes.distribution.Parallel;
import io.snes.distribution.Row;
import io.snes.engine.OpenTrial.Kind;
import io.snes.engine.phase.Phase;
import io.snes.engine.phase.Sampling;
import io.snes.engine.state.SearchState;
import io.snes.engine.state.Variables;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.input.Checks;
import io.snes.ranking.Best;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets a search work one trial at a time, and take results in any order.
 *
 * <p>While the search samples, each trial is a draw from the distribution as it is then, and each
 * population's worth of results makes an update, whenever they were drawn. Any other phase's
 * population is {@linkplain SharedPopulation shared out}. Every result counts for the best point.
 */
public final class Trials {
  private static final Section OPEN = new Section("trials", 1);
  private static final Section SCHEDULE = new Section("schedule", 2);

  /**
   * A phase that waits for a call takes it to be lost, once this many other results have come for
   * each open trial.
   */
  private static final int PATIENCE = 3;

  private final Search search;
  private final SearchState state;

  /** By id, oldest first. */
  private final Map<Long, OpenTrial> open = new LinkedHashMap<>();

  private final LateResults results = new LateResults();

  /** Null unless a phase's population is being handed out. */
  private @Nullable SharedPopulation shared;

  private long nextId;

  /** The main phase when this class last looked. A new one may have moved the distribution. */
  private Phase lastPhase;

  /** Draws before this id are from an earlier phase, and teach the distribution nothing. */
  private long firstUsableId;

  /** Whether a better point has turned up since the phase began, so that it must be left. */
  private boolean overtaken;

  /** Numbers the draws from one update to the next. */
  private int drawsSinceUpdate;

  Trials(Search search) {
    this.search = search;
    this.state = search.state();
    this.lastPhase = search.phase().main();
  }

  // Asking.

  /** Returns the next trial. It never waits. */
  public OpenTrial ask() {
    if (!state.isStartEvaluated()) {
      state.setStartEvaluated(true);
      return open(Kind.START, Row.ofPoint(state.setup().domain().start()), 0, TrialId.first(0));
    }
    updateIfDue();
    Phase phase = search.phaseForTrials();
    dropWhatIsOver();
    TrialId trial = new TrialId(state.budget().generations(), drawsSinceUpdate);
    if (phase.admitsChallengers() && state.isChallengeDue(nextId)) {
      return open(Kind.CHALLENGE, Row.ofPoint(state.nextChallenges(1)[0]), 0, trial);
    }
    // Once no point of the phase needs another worker, the rest get samples.
    if (!(phase instanceof Sampling)) {
      Batch population = phase.ask(Parallel.NONE);
      shared = shared != null ? shared : new SharedPopulation(nextId, population.scores());
      int k = shared.next(population.scores());
      if (k >= 0) {
        double[] point = new double[state.setup().dimension()];
        population.copyExactTo(k, point);
        Kind kind = phase.isGeneration() ? Kind.PROBE : Kind.REPEAT;
        return open(kind, Row.ofPoint(point), k, population.trial(k));
      }
    }
    return open(Kind.SAMPLE, state.strategy().draw(nextId, drawsSinceUpdate++ == 0), 0, trial);
  }

  /** Returns a trial of the user's own point, or refuses a point that the search could not have. */
  public OpenTrial at(double[] point) {
    Variables variables = state.setup().variables();
    variables.all().checkPoint(point);
    Row row = Row.ofPoint(variables.fixed().removeFrom(point));
    return open(Kind.KNOWN, row, 0, TrialId.first(state.budget().generations()));
  }

  private OpenTrial open(Kind kind, Row row, int index, TrialId trial) {
    OpenTrial opened = new OpenTrial(nextId++, kind, row, index, trial, state);
    add(opened);
    return opened;
  }

  private void add(OpenTrial trial) {
    open.put(trial.id(), trial);
    state.budget().countOpen(trial.kind == Kind.KNOWN ? 0 : 1);
  }

  public boolean hasOpenTrials() {
    return !open.isEmpty();
  }

  /** Returns the trials that wait for their values, oldest first. */
  public List<OpenTrial> openTrials() {
    return List.copyOf(open.values());
  }

  // Telling.

  /** Refuses a trial that is not open in this search. */
  public void checkOpen(OpenTrial trial) {
    if (!trial.equals(open.get(trial.id()))) {
      if (trial.batch().isExpired()) {
        throw new IllegalStateException("trial " + trial.id() + " was already told or abandoned");
      }
      throw Checks.refusal(
          "trial", trial.id(), "this search's own; after a resume, take it from openTrials()");
    }
  }

  /** Takes the value of a trial that is open. */
  public void tell(OpenTrial trial, double fitness) {
    close(trial);
    Scores scores = trial.batch().scores();
    scores.finishCall(0, fitness);
    state.collect(scores);
    boolean gained = trial.kind != Kind.REPEAT && offer(trial);
    if (trial.kind == Kind.KNOWN) {
      state.strategy().addKnown(trial.row.point(), scores.evaluations()[0]);
    } else {
      state.budget().countCalls(1);
      if (trial.kind == Kind.CHALLENGE && gained && search.phase().admitsChallengers()) {
        followChallenger();
      }
      route(trial, gained);
    }
    dropWhatIsOver();
  }

  /**
   * Offers a trial to the incumbent, and says whether it has become the best. A check or an ending
   * is given up if a clearly better point comes that it did not ask for: a known point, for
   * example, or a late result from before the check.
   */
  private boolean offer(OpenTrial trial) {
    Best best = state.incumbent().best();
    double before =
        best.isFeasible() && !Double.isNaN(best.cost()) ? best.cost() : Double.MAX_VALUE;
    boolean gained = state.offer(trial.batch());
    boolean lateForCheck =
        trial.kind != Kind.PROBE && trial.id() < firstUsableId && !lastPhase.admitsChallengers();
    boolean fromElsewhere = trial.kind == Kind.KNOWN || search.ending() != null || lateForCheck;
    if (gained
        && fromElsewhere
        && best.isFeasible()
        && !state.incumbent().isNoisy()
        && state.check().hasImprovedOn(before, state.stopSettings())) {
      overtaken = true;
      leaveOvertakenPhase();
    }
    return gained;
  }

  /** An open population is left as it is until its tell, since the user may be evaluating it. */
  private void leaveOvertakenPhase() {
    if (overtaken && !search.phase().isOpen()) {
      overtaken = false;
      search.returnToSampling();
    }
  }

  /** Gives a result to the phase that waits for it, or keeps it for the next update. */
  private void route(OpenTrial trial, boolean gained) {
    dropWhatIsOver();
    Scores waiting = search.phase().scores();
    if (shared != null && shared.awaits(trial, waiting)) {
      shared.take(trial, search.phase().ask(Parallel.NONE));
    } else if (shared != null) {
      shared.countOvertaking((long) PATIENCE * Math.max(open.size(), waiting.size()), waiting);
    }
    if (trial.kind == Kind.SAMPLE && trial.id() >= firstUsableId && lastPhase instanceof Sampling) {
      long age = state.budget().generations() - trial.batch().trial(0).generation();
      if (results.admit(age, state.strategy().size())) {
        results.add(trial.row, trial.batch().scores().evaluations()[0], gained);
      }
    }
    tellSharedIfComplete();
    // An update would discard the estimate of a noisy result, so it waits until the user goes on.
    if (!state.incumbent().noisy().hasBegunEstimate()) {
      updateIfDue();
    }
  }

  /** Closes a trial that is open, and will have no value. */
  public void abandon(OpenTrial trial) {
    close(trial);
    dropWhatIsOver();
    if (shared != null && shared.awaits(trial, search.phase().scores())) {
      shared.abandon(trial, search.phase().scores());
      tellSharedIfComplete();
    }
  }

  private void close(OpenTrial trial) {
    open.remove(trial.id());
    state.budget().countOpen(trial.kind == Kind.KNOWN ? 0 : -1);
    trial.batch().expire();
  }

  private void tellSharedIfComplete() {
    if (shared != null && shared.isComplete()) {
      search.tell(Parallel.NONE);
    }
  }

  /** Updates the distribution, as long as there are enough results. */
  private void updateIfDue() {
    while (search.canUpdateFromTrials() && results.size() >= state.strategy().size()) {
      drawsSinceUpdate = 0;
      results.tellTo(search);
    }
  }

  /** Drops what belongs to a phase or a population that is over. */
  @SuppressWarnings("ReferenceEquality") // A phase that goes on stays the same object.
  private void dropWhatIsOver() {
    if (search.phase().main() != lastPhase) {
      lastPhase = search.phase().main();
      dropEarlierDraws();
    }
    if (!search.phase().isOpen()) {
      shared = null;
    }
  }

  /** Acts on a challenger's point that has become the best. */
  private void followChallenger() {
    if (state.incumbent().isNoisy()) {
      search.retest();
      return;
    }
    boolean moved = state.followChallenger(state.incumbent().best().sharePoint());
    search.returnToSampling();
    if (moved) {
      dropEarlierDraws();
    }
  }

  private void dropEarlierDraws() {
    firstUsableId = nextId;
    results.clear();
  }

  /**
   * Takes note that a population has been told. This comes before any listener can save the search.
   */
  void afterPopulation() {
    shared = null;
    leaveOvertakenPhase();
    dropWhatIsOver();
  }

  // In a checkpoint.

  void write(SectionWriter sections) throws IOException {
    if (nextId == 0) {
      return;
    }
    sections.write(
        OPEN,
        out -> {
          out.integer(nextId);
          out.integer(open.size());
          for (OpenTrial trial : open.values()) {
            trial.write(out);
          }
        });
    sections.write(SCHEDULE, this::writeSchedule);
  }

  private void writeSchedule(Output out) throws IOException {
    out.integer(firstUsableId);
    out.integer(drawsSinceUpdate);
    out.flag(overtaken);
    results.write(out);
    boolean sharing = shared != null && search.phase().isOpen();
    out.flag(sharing);
    if (shared != null && sharing) {
      shared.write(out);
    }
  }

  void read(Sections sections) throws IOException {
    sections.fillIfKnown(
        OPEN,
        in -> {
          nextId = in.count("the next id");
          firstUsableId = nextId;
          for (int left = in.length("open trials"); left > 0; left--) {
            add(OpenTrial.read(in, state));
          }
        });
    sections.fillIfKnown(SCHEDULE, this::readSchedule);
  }

  private void readSchedule(Input in) throws IOException {
    firstUsableId = in.count("the first usable id");
    drawsSinceUpdate = in.smallCount("draws");
    overtaken = in.flag("overtaken");
    results.read(in, state.setup().dimension());
    shared = in.flag("sharing") ? SharedPopulation.read(in, search.phase().scores()) : null;
  }
}
