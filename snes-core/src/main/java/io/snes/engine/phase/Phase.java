package io.snes.engine.phase;

import io.snes.checkpoint.Output;
import io.snes.distribution.Candidates;
import io.snes.distribution.Parallel;
import io.snes.distribution.Probes;
import io.snes.distribution.Row;
import io.snes.engine.state.SearchState;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Scores;
import io.snes.evaluation.TrialId;
import io.snes.stopping.Finding;
import io.snes.stopping.Verdict;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search is doing. A phase hands out a population, takes its values, and returns the next
 * phase, which is often itself.
 *
 * <p>A search is {@link Sampling} until a stop rule fires, with pauses for {@link Descending} in
 * the correlated mode. The ending is then checked by {@link Repeating}, {@link Probing}, {@link
 * TryingNeighbours} and {@link Returning}, each of which may send the search back to sampling, and
 * at last the search is {@link Done}. An {@link Interruption} can come between any two populations.
 *
 * <p>With choices, {@link Challenging} and {@link Retesting} give the losing options their tries.
 * {@link WarmStarting} follows a change of the objective.
 */
public abstract sealed class Phase
    permits Sampling,
        Challenging,
        Retesting,
        Descending,
        Repeating,
        Probing,
        WarmStarting,
        Interruption {
  final SearchState state;
  final Round round = new Round();

  Phase(SearchState state) {
    this.state = state;
  }

  // What a kind of phase defines.

  /** Returns the next points. They are the same until their values are taken. */
  abstract Candidates candidates(Parallel threads);

  /**
   * Takes the values of the points, and returns the next phase.
   *
   * @param gained whether one of them has become the best
   */
  abstract Phase take(Scores scores, boolean gained, Parallel threads);

  /** Writes the phase's {@link PhaseSections.Kind}, and then its own state. */
  abstract void write(Output out) throws IOException;

  /** Asks the stop rules, between two populations, and returns the phase that they call for. */
  public Phase review() {
    return this;
  }

  /** Returns how the search has ended, if it has, in a way that the user does not ignore. */
  public @Nullable Finding ending() {
    return null;
  }

  /** Returns the phase that is not an interruption: this one, or the one that it will return to. */
  public Phase main() {
    return this;
  }

  /** Leaves the phase and its population for good, and returns to sampling. */
  public final Phase leave() {
    dropPopulation().cleanUp();
    return new Sampling(state);
  }

  /** Returns this phase with any ending dropped, so that the stop rules are asked again. */
  public Phase reopen() {
    return this;
  }

  /** Says whether options that are losing may be tried meanwhile, as they may outside a check. */
  public boolean admitsChallengers() {
    return false;
  }

  /** Says whether its populations count as generations, whose points may become the best. */
  public boolean isGeneration() {
    return true;
  }

  /** Returns the size of the population that it will hand out next. */
  public int nextSize() {
    return state.strategy().size();
  }

  /** Returns the id of the population's first trial, from which the objective's seeds follow. */
  TrialId firstTrial() {
    return TrialId.first(state.budget().generations());
  }

  /** Counts the calls made so far, and says whether one of them gave the new best point. */
  boolean record(Batch batch) {
    countCalls(batch);
    return isGeneration() && state.offer(batch);
  }

  /** Undoes what the phase did to the distribution for its own ends, when it is left for good. */
  void cleanUp() {}

  // What the search does with any phase.

  /** Returns the phase's population; the same one until it is told or withdrawn. */
  public final Batch ask(Parallel threads) {
    Batch handedOut = round.batch();
    if (handedOut != null) {
      return handedOut;
    }
    state.strategy().prepare();
    return round.handOut(candidates(threads), state.setup(), firstTrial());
  }

  /** Finishes the population, whose scores are all in, and returns the next phase. */
  public final Phase tell(Parallel threads) {
    Batch batch = ask(threads);
    Phase next = take(batch.scores(), round.noteGain(record(batch)), threads);
    round.close();
    return next;
  }

  /** Takes a generation of single draws in the place of a sample, and returns the next phase. */
  public final Phase tellGiven(List<Row> rows, Scores scores, boolean gained) {
    state.collect(scores);
    state.strategy().give(rows);
    return take(scores, gained, Parallel.NONE);
  }

  /** Keeps what there is of a population whose evaluation failed. */
  public Phase breakOff(Batch batch) {
    round.withdraw();
    round.noteGain(record(batch));
    return this;
  }

  /** Makes the next ask hand out the open population afresh. */
  public final void withdraw() {
    round.withdraw();
  }

  /** Gives up the open population, and returns the phase to go on with. */
  public Phase dropPopulation() {
    round.close();
    return this;
  }

  /** Says whether a population waits for its values. */
  public final boolean isOpen() {
    return round.isOpen();
  }

  /** Returns the scores of the open population. */
  public final Scores scores() {
    return round.scores();
  }

  // For the kinds of phase to share.

  /** Acts on a verdict. This is the only place where one changes the search. */
  final Phase follow(Verdict verdict) {
    if (verdict instanceof Verdict.Undecided) {
      return this;
    }
    state.strategy().holdChoices(false);
    if (verdict instanceof Verdict.Stop stop) {
      state.strategy().holdIntegers(false);
      cleanUp();
      return new Done(state, stop.finding(), state.incumbent().best().cost());
    }
    if (verdict instanceof Verdict.Check) {
      return new Repeating(state);
    }
    if (verdict instanceof Verdict.Probe probe) {
      return new Probing(state, probe.probes());
    }
    if (verdict instanceof Verdict.TryNeighbour neighbour) {
      goOn(neighbour.from());
      state.strategy().holdChoices(true);
      return new TryingNeighbours(state, neighbour.search());
    }
    if (verdict instanceof Verdict.Widen widen) {
      goOn(widen.from());
      return new Returning(state, widen.test());
    }
    if (verdict instanceof Verdict.GoOn from) {
      goOn(from);
    }
    return new Sampling(state);
  }

  private void goOn(Verdict.GoOn from) {
    state.strategy().use(from.mode());
    state.strategy().holdIntegers(from.holdIntegers());
    state.strategy().goOnFrom(from.point(), from.sigma());
  }

  /** Centres the distribution on the best point, with these sigmas. */
  final void goOnFromBest(double[] sigma) {
    state.strategy().goOnFrom(state.incumbent().best().sharePoint(), sigma);
  }

  /** Works out the costs of a population's new calls, and charges them to the budget. */
  final void countCalls(Batch batch) {
    state.budget().countCalls(state.collect(batch.scores()));
  }

  /** Returns one point, so many times. */
  final Candidates repeats(double[] point, int times) {
    return Probes.repeats(state.distribution().space(), point, times);
  }

  /** Keeps the costs of a generation of chosen points, such as probes, for the listeners. */
  final void report(Scores scores) {
    state.incumbent().observe(scores, state.strategy().summarise(scores));
  }
}
