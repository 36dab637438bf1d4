package io.snes;

import io.snes.checkpoint.Envelope;
import io.snes.checkpoint.Stamp;
import io.snes.distribution.Mode;
import io.snes.distribution.Parallel;
import io.snes.engine.Caller;
import io.snes.engine.OpenTrial;
import io.snes.engine.Run;
import io.snes.engine.Saver;
import io.snes.engine.Search;
import io.snes.engine.state.Execution;
import io.snes.engine.state.Limits;
import io.snes.engine.state.Memory;
import io.snes.engine.state.SearchState;
import io.snes.engine.state.Setup;
import io.snes.engine.state.Strategy;
import io.snes.evaluation.Batch;
import io.snes.evaluation.Evaluator;
import io.snes.evaluation.OwnThreads;
import io.snes.input.Checks;
import io.snes.space.Domain;
import io.snes.space.FixedVariables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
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
 * <p>Any thread may call any method, except that only {@link #cancel()} is safe from another thread
 * while {@code run} is under way. It copies every array that it is given or hands out, and a call
 * that it refuses changes nothing.
 */
public final class Snes {
  private final Search search;
  private final Execution execution;
  private final Saver saver;

  /** Guards the search, except during a run. */
  private final Object lock = new Object();

  /** Set while {@code run} is under way. */
  private volatile boolean running;

  private @Nullable Population asked;

  private Snes(Search search, Execution execution, Saver saver) {
    this.search = search;
    this.execution = execution;
    this.saver = saver;
  }

  /** Starts to set up a search for the lowest fitness, around {@code start}. */
  public static Builder minimizing(double[] start) {
    return new Builder(false, around(start));
  }

  /** Starts to set up a search for the highest fitness, around {@code start}. */
  public static Builder maximizing(double[] start) {
    return new Builder(true, around(start));
  }

  /**
   * Reads a checkpoint, to go on with its search. The builder starts with the saved limits and stop
   * rules, which may be changed. Threads, backend, listeners and checkpointing are not saved.
   *
   * @throws IOException if the file is unreadable, truncated, altered, foreign or of a newer format
   */
  public static Builder resuming(Path checkpoint) throws IOException {
    return new Builder(Envelope.read(checkpoint, Search::new));
  }

  private static Domain around(double[] start) {
    String what = "a search of " + start.length + " variables";
    return Domain.around(Checks.allocate(what, Memory.least(start.length), start::clone));
  }

  /**
   * Searches until there is a reason to stop. The start is evaluated first, so the result is never
   * worse than the start.
   *
   * <p>What the objective throws is thrown from here as it is. An interrupt throws a {@link
   * java.util.concurrent.CancellationException} and stays set. Either way no thread is left behind,
   * the calls made are counted and their values kept; another {@code run} makes the missing calls
   * and goes on.
   *
   * @throws java.io.UncheckedIOException if the first or the last checkpoint cannot be saved;
   *     {@link #result()} is whole, and the search can go on
   */
  public Result run(Objective objective) {
    return runWith(Evaluators.of(objective));
  }

  /** As {@link #run(Objective)}, with a {@link Trial} for constraints and a shared seed. */
  public Result run(Objective.WithTrial objective) {
    return runWith(Evaluators.of(objective));
  }

  /**
   * As {@link #run(Objective)}, with candidates as floats. The result is the floats that were
   * evaluated.
   */
  public Result runFloats(FloatObjective objective) {
    return runWith(Evaluators.ofFloats(objective));
  }

  /**
   * As {@link #runFloats(FloatObjective)}, with a {@link Trial} for constraints and a shared seed.
   */
  public Result runFloats(FloatObjective.WithTrial objective) {
    return runWith(Evaluators.ofFloats(objective));
  }

  /**
   * As {@link #run(Objective)}, with one call per generation, on this thread. The batch takes 8
   * bytes per coordinate of every candidate. A generation that would take more than half of the
   * spare heap, or more than one array holds, comes in several calls.
   */
  public Result runBatch(BatchObjective objective) {
    Objects.requireNonNull(objective, "objective");
    return runBatch((candidates, fitness, trials) -> objective.evaluate(candidates, fitness));
  }

  /** As {@link #runBatch(BatchObjective)}, with a {@link Trial} for each candidate. */
  public Result runBatch(BatchObjective.WithTrials objective) {
    Strategy strategy = search.state().strategy();
    return runWith(Evaluators.ofBatches(objective, () -> Memory.forBatch(strategy.neededBytes())));
  }

  /**
   * As {@link #run(Objective)}, for evaluation elsewhere: the function gets each population on this
   * thread and returns its fitness values. The start comes as a population of one. If the function
   * throws, none of that population's evaluations is counted.
   *
   * @see Population#toBytes()
   */
  public Result runPopulations(Function<Population, double[]> objective) {
    return runWith(Evaluators.ofPopulations(objective));
  }

  private Result runWith(Evaluator evaluator) {
    synchronized (lock) {
      checkNotRunning();
      running = true;
    }
    try {
      // Once the run is over, its buffers make room for the result.
      return new Result(search, new Run(search, execution, saver, evaluator).toEnd());
    } finally {
      running = false;
    }
  }

  /**
   * Returns this generation's candidates; the same ones until their fitness is told.
   *
   * @throws java.io.UncheckedIOException if the first checkpoint cannot be saved
   * @throws IllegalStateException if the heap cannot hold a population that has grown; the search
   *     is whole, and its checkpoint is up to date
   */
  public Population ask() {
    synchronized (lock) {
      checkNotRunning();
      search.proceed(Caller.ASK_AND_TELL);
      saver.saveFirst();
      Batch batch = orSave(from -> from.ask(Parallel.NONE));
      if (asked == null || !asked.batch().equals(batch)) {
        asked = new Population(batch);
      }
      return asked;
    }
  }

  /** Asks the search, and brings its checkpoint up to date if the heap cannot hold the answer. */
  private <T> T orSave(Function<Search, T> ask) {
    try {
      return ask.apply(search);
    } catch (IllegalStateException heapIsFull) {
      saver.saveIfBehind();
      throw heapIsFull;
    }
  }

  /**
   * Takes the fitness of each candidate of the last {@link #ask()}, and moves on a generation. The
   * next population may have another size: after a restart, under noise, or in an asynchronous
   * search.
   *
   * @throws IllegalStateException if no population is waiting for its fitness
   * @throws java.io.UncheckedIOException if the search has a reason to stop and its checkpoint
   *     cannot be saved; the values are taken all the same
   */
  public void tell(double[] fitness) {
    synchronized (lock) {
      checkNotRunning();
      search.checkOpen();
      // Single trials may have opened a later population, to which these values do not belong.
      if (search.state().setup().isAsynchronous() && asked != null && asked.batch().isExpired()) {
        throw new IllegalStateException("tell needs an ask before it, with no askOne in between");
      }
      Batch batch = search.ask(Parallel.NONE);
      Checks.length("fitness", fitness.length, batch.size());
      saver.saveFirst(); // A resumed loop may begin here.
      batch.scores().setAll(fitness);
      try (OwnThreads threads = new OwnThreads(execution.threads())) {
        search.tell(threads);
      }
      saver.saveAfterTell(false);
    }
  }

  /**
   * Returns the next trial of an {@linkplain Builder#asynchronous asynchronous} search. It never
   * waits, and any number of trials may be open. The first is at the start. Ask only while {@link
   * #stopReason()} is empty, which counts the open trials against the budget.
   *
   * @throws IllegalStateException if the search is not asynchronous
   * @throws java.io.UncheckedIOException if the first checkpoint cannot be saved
   */
  public Trial askOne() {
    synchronized (lock) {
      checkNotRunning();
      if (!search.state().setup().isAsynchronous()) {
        throw new IllegalStateException(
            "askOne needs a search that was built with asynchronous(n)");
      }
      search.proceed(Caller.TRIALS);
      saver.saveFirst();
      return Trial.of(orSave(from -> from.trials().ask()));
    }
  }

  /**
   * Returns a trial of your own point, in any search and at any time. Told a value, the point can
   * be the result, and steers the search if it is good. It does not count as an evaluation.
   *
   * @throws IllegalArgumentException if a coordinate is out of bounds, or not whole where it must
   *     be
   */
  public Trial trialAt(double[] point) {
    synchronized (lock) {
      checkNotRunning();
      return Trial.of(search.trials().at(point));
    }
  }

  /**
   * Takes the fitness of a trial from {@link #askOne()} or {@link #trialAt}, in any order.
   *
   * @throws IllegalStateException if the trial was already told or abandoned
   * @throws IllegalArgumentException if it is another search's
   * @throws java.io.UncheckedIOException as {@link #tell(double[])} does
   */
  public void tell(Trial trial, double fitness) {
    close(trial, open -> search.trials().tell(open, fitness));
  }

  /**
   * Closes a trial whose value will never come. Unlike NaN, that says nothing against its point,
   * and does not count as an evaluation. It is refused as {@link #tell(Trial, double)} is.
   */
  public void abandon(Trial trial) {
    close(trial, search.trials()::abandon);
  }

  private void close(Trial trial, Consumer<OpenTrial> closing) {
    synchronized (lock) {
      checkNotRunning();
      search.trials().checkOpen(trial.open());
      saver.saveFirst(); // A resumed loop may begin here.
      closing.accept(trial.open());
      saver.saveAfterTell(!search.trials().hasOpenTrials());
    }
  }

  /**
   * Returns the trials that are neither told nor abandoned, oldest first. They outlast a resume.
   */
  public List<Trial> openTrials() {
    return look(() -> search.trials().openTrials().stream().map(Trial::of).toList());
  }

  private <T> T look(Supplier<T> view) {
    synchronized (lock) {
      return view.get();
    }
  }

  private void checkNotRunning() {
    if (running) {
      throw new IllegalStateException("run is under way; it does its own asking and telling");
    }
  }

  /**
   * Asks the search to stop after its current generation. Any thread may call this. An ask/tell
   * loop may end without another tell, so its checkpoint is brought up to date here.
   */
  public void cancel() {
    search.cancel();
    // Within a listener, the tell that called it will save.
    if (execution.checkpoint() != null && !Thread.holdsLock(lock)) {
      synchronized (lock) {
        if (!running) {
          saver.saveIfBehind();
        }
      }
    }
  }

  /** Returns the centre of the distribution, which is within the bounds. */
  public double[] mean() {
    return look(() -> fixed().complete(search.state().distribution().centre()));
  }

  /**
   * Returns the standard deviation of each coordinate, before any fold into the bounds. It is zero
   * for a fixed one.
   */
  public double[] sigma() {
    return look(() -> fixed().completeWithZeros(search.state().distribution().sigmas()));
  }

  private FixedVariables fixed() {
    return search.state().setup().variables().fixed();
  }

  /** Returns the number of generations finished, over all restarts and resumes. */
  public long generation() {
    return look(search.state().budget()::generations);
  }

  /** Returns the number of points evaluated, over all restarts and resumes. */
  public long evaluations() {
    return look(search.state().budget()::evaluations);
  }

  /**
   * Returns the kernel in use now: never {@link Backend#AUTO}, under which it can change from
   * scalar to vector in mid-search.
   */
  public Backend backend() {
    return execution.kernels().isVector() ? Backend.VECTOR : Backend.SCALAR;
  }

  /** Returns a reason to stop, if there is one. It advises an ask/tell loop, which may go on. */
  public Optional<StopReason> stopReason() {
    synchronized (lock) {
      StopReason reason = search.stopReason();
      // A loop must end on a tell that saves. If time ran out just after one that did not, the loop
      // gets one more generation.
      boolean unsaved =
          reason == StopReason.MAX_TIME
              && !running
              && saver.awaitsLastSave()
              && !search.trials().hasOpenTrials();
      return unsaved ? Optional.empty() : Optional.ofNullable(reason);
    }
  }

  /** Returns the best point so far. */
  public Result result() {
    return look(() -> new Result(search, stopReason().orElse(StopReason.NOT_STOPPED)));
  }

  /**
   * Saves the search for {@link #resuming}, at any point of an ask/tell loop or from a listener.
   * The file is replaced whole or not at all.
   */
  public void save(Path file) throws IOException {
    synchronized (lock) {
      saver.saveTo(file);
    }
  }

  /**
   * The settings of a search; all have defaults. A bad value gets an {@link
   * IllegalArgumentException} that names it, from its method or from {@link #build()}.
   *
   * <p>The variables, seed, mode, population, rates and utilities define the trajectory. When
   * resuming, their methods throw {@link IllegalStateException}.
   */
  public static final class Builder extends Settings {
    /** Null for a new search. */
    private final @Nullable Stamp origin;

    private @Nullable Search saved;

    private Builder(boolean maximizing, Domain domain) {
      super(maximizing, domain, Limits.DEFAULT, false);
      this.origin = null;
    }

    private Builder(Envelope.Contents<Search> checkpoint) {
      this(checkpoint.value(), checkpoint.value().state(), checkpoint.stamp());
    }

    private Builder(Search saved, SearchState state, Stamp origin) {
      super(state.setup().maximizing(), state.setup().domain(), state.budget().limits(), true);
      this.origin = origin;
      this.saved = saved;
    }

    @Override
    Builder self() {
      return this;
    }

    /**
     * Builds the search. A new search's builder can build any number of them; a resumed one's, one.
     *
     * @throws IllegalArgumentException if settings conflict, or the search does not fit in the heap
     * @throws IllegalStateException if {@link Backend#VECTOR} was asked for and cannot run here
     */
    public Snes build() {
      Search resumed = saved;
      if (origin != null && resumed == null) {
        throw new IllegalStateException("this checkpoint was built already; call resuming again");
      }
      Setup setup = resumed != null ? resumed.state().setup() : newSetup();
      Execution execution = newExecution();
      Saver.checkFile(execution, origin);
      int size = resumed != null ? resumed.state().strategy().size() : setup.populationSize();
      Mode mode = resumed != null ? resumed.state().distribution().mode() : setup.mode();
      Search search =
          Checks.allocate(
              "a search of " + setup.dimension() + " variables and " + size + " candidates",
              Memory.needed(setup, mode, size, 0, execution.threads()),
              () -> open(resumed != null ? resumed : new Search(setup), execution));
      saved = null;
      return new Snes(search, execution, new Saver(search, execution, origin));
    }

    private Search open(Search search, Execution execution) {
      List<Listener> listeners = newListeners();
      return search.open(
          newLimits(), execution, () -> listeners.isEmpty() || inform(listeners, search));
    }

    /** Tells all listeners of a generation, and says whether all want the search to go on. */
    private static boolean inform(List<Listener> listeners, Search search) {
      Progress progress = new Progress(search.state(), search.toldSample());
      boolean goOn = true;
      for (Listener listener : listeners) {
        goOn &= listener.onGeneration(progress);
      }
      return goOn;
    }
  }
}
