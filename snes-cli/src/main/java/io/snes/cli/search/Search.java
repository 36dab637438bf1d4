package io.snes.cli.search;

import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Best;
import io.snes.cli.store.Bookmark;
import io.snes.cli.store.Call;
import io.snes.cli.store.Fingerprints;
import io.snes.cli.store.History;
import io.snes.cli.store.Request;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says which call to make next: first those of the {@link Opening}, then those that the library
 * asks for. It never hands out a request twice, and never waits for one.
 */
public final class Search {
  /** After this many settings in a row that are not new, a source is given up for the moment. */
  private static final int MOST_REPEATS = 100;

  private final Task task;
  private final Limits limits;
  private final Encoding encoding;
  private final Opening opening;
  private final Untried untried;

  /** The calls that have been told. On resume it lags behind the journal until it has caught up. */
  private final History told;

  /** The requests that were handed out, or wait to be, and have no outcome yet. */
  private final Set<Request> open = new LinkedHashSet<>();

  /** Those of the open requests that an earlier process did not see to their end. */
  private final Deque<Request> waiting = new ArrayDeque<>();

  /** Those of the open requests that are known points to the library, even if it asks for them. */
  private final Set<Request> ofOpening = new HashSet<>();

  /** The failed calls of a program that never worked. The opening looks elsewhere first. */
  private final Set<Request> withdrawn = new HashSet<>();

  private @Nullable Optimiser optimiser;

  /** The result that a noisy search had measured, until there is a new call. */
  private Optional<Best> savedEstimate = Optional.empty();

  /** Begins a search that knows these calls, and has nothing else from them. */
  Search(Task task, Limits limits, List<Call> earlier) {
    this.task = task;
    this.limits = limits;
    this.encoding = new Encoding(task);
    this.untried = new Untried(encoding);
    this.told = new History(task, earlier);
    this.opening = new Opening(task, encoding, told);
  }

  /** Returns the search of a folder, which has been told all of its calls. */
  public static Search goingOn(Task task, Limits limits, History history, TuneFolder folder)
      throws IOException {
    List<Call> calls = history.all();
    Optional<Bookmark> bookmark =
        folder
            .bookmark()
            .filter(found -> found.search().equals(fingerprint(task, limits)))
            .filter(found -> found.calls() <= calls.size());
    int inCheckpoint = bookmark.map(Bookmark::calls).orElse(0);
    Search search = new Search(task, limits, calls.subList(0, inCheckpoint));
    if (bookmark.isPresent()) {
      search.optimiser =
          Optimiser.resume(task, search.encoding, bookmark.get().beginning(), folder.checkpoint());
      search.open.addAll(search.optimiser.openRequests());
    }
    boolean replayed = search.replay(calls.subList(inCheckpoint, calls.size()));
    if (!replayed && bookmark.isEmpty()) {
      search = new Search(task, limits, calls);
    }
    search.takeOver(history, task.noisy() ? folder.savedBest(task) : Optional.empty());
    return search;
  }

  private static String fingerprint(Task task, Limits limits) {
    return Fingerprints.ofValues(
        task.variables(),
        task.constraints(),
        task.maximize(),
        task.noisy(),
        task.seed(),
        limits.workers());
  }

  /**
   * Asks and tells as the process that made these calls did, so that the search comes to where that
   * one was. Returns false if it asks for other calls, as it does under other variables; the rest
   * are then told as known points.
   */
  private boolean replay(List<Call> calls) {
    boolean inStep = true;
    for (Call call : calls) {
      boolean isCheck = told.outcomeOf(call.request()).isPresent();
      inStep &= call.origin() != Call.Origin.WITHDRAWN;
      if (inStep && call.origin() == Call.Origin.RUN && !isCheck) {
        boolean hasMore = true;
        while (hasMore && open.size() < limits.workers()) {
          hasMore = ask().isPresent();
        }
        inStep = open.contains(call.request());
      }
      tell(call);
    }
    return inStep;
  }

  private void takeOver(History history, Optional<Best> estimate) throws IOException {
    history.all().stream()
        .filter(call -> call.origin() == Call.Origin.WITHDRAWN)
        .forEach(call -> withdrawn.add(call.request()));
    open.addAll(history.lostToOutage());
    waiting.addAll(open);
    savedEstimate = estimate;
    renewLimits();
  }

  /** Tells a noisy search how many calls are left, after some that it did not ask for. */
  public void renewLimits() throws IOException {
    if (task.noisy() && optimiser != null) {
      optimiser.renewLimits(limits, callsLeft());
    }
  }

  private long callsLeft() {
    return limits.budget() - told.spent() - open.size();
  }

  /** Returns the next call to make, or nothing if there is none until a running one has ended. */
  public Optional<Request> next() {
    return waiting.isEmpty() ? ask() : Optional.of(waiting.remove());
  }

  private Optional<Request> ask() {
    if (told.untried() <= open.size()) {
      return Optional.empty();
    }
    Optional<Request> request = fromOpening().or(this::fromOptimiser).or(this::fromUntried);
    request.ifPresent(open::add);
    return request;
  }

  private Optional<Request> fromOpening() {
    // After a resume the survey begins again, and has to pass the settings that it had offered.
    int tries = MOST_REPEATS + told.all().size();
    while (optimiser == null
        && !encoding.axes().isEmpty()
        && !opening.isOver(open)
        && tries-- > 0) {
      Request request = Request.exact(task, opening.next(open));
      if (isNew(request) && !withdrawn.contains(request)) {
        ofOpening.add(request);
        return Optional.of(request);
      }
    }
    return Optional.empty();
  }

  /** A setting that is known already is answered at once, and the library is asked again. */
  private Optional<Request> fromOptimiser() {
    if (optimiser == null && !opening.onlyFails() && !encoding.axes().isEmpty()) {
      optimiser = beginOptimiser();
    }
    Optimiser library = optimiser;
    for (int repeats = 0; library != null && library.ending().isEmpty(); repeats++) {
      if (repeats >= MOST_REPEATS && (task.isFinite() || !open.isEmpty())) {
        break;
      }
      Request request = library.ask();
      if (isNew(request)) {
        return Optional.of(request);
      }
      told.outcomeOf(request).ifPresent(outcome -> library.tell(request, outcome));
    }
    return Optional.empty();
  }

  private Optimiser beginOptimiser() {
    var beginning = new Bookmark.Beginning(told.all().size(), told.elapsed());
    Setting centre = savedEstimate.map(Best::setting).orElseGet(opening::centre);
    Optimiser begun = Optimiser.begin(task, limits, encoding, centre, beginning, callsLeft());
    told.applying().forEach(call -> begun.tellKnown(call.request().setting(), call.outcome()));
    return begun;
  }

  /** In a finite space the library may ask for nothing new, while some settings are still left. */
  private Optional<Request> fromUntried() {
    if (!task.isFinite() && !encoding.axes().isEmpty()) {
      return Optional.empty();
    }
    Setting best = told.best().map(Best::setting).orElseGet(opening::centre);
    return untried
        .nearestTo(best, setting -> isNew(Request.exact(task, setting)))
        .map(setting -> Request.exact(task, setting));
  }

  private boolean isNew(Request request) {
    return told.outcomeOf(request).isEmpty() && !open.contains(request);
  }

  /** Takes each call as it is added to the journal. */
  public void tell(Call call) {
    Optional<Call> news =
        told.ifItApplies(call).filter(applying -> told.outcomeOf(applying.request()).isEmpty());
    told.add(call);
    savedEstimate = Optional.empty();
    news.ifPresent(applying -> learn(applying.request(), applying.outcome()));
  }

  private void learn(Request request, Outcome outcome) {
    open.remove(request);
    boolean wasOfOpening = ofOpening.remove(request);
    if (opening.onlyFails()) {
      // The library has nothing to go by, so the opening looks over the whole ranges first.
      optimiser = null;
    }
    if (optimiser != null) {
      if (wasOfOpening || !optimiser.openRequests().contains(request)) {
        optimiser.tellKnown(request.setting(), outcome);
      }
      optimiser.tell(request, outcome);
    }
  }

  /** Returns why {@link #next()} has nothing more, when no call is running. */
  public Ending ending() {
    return Optional.ofNullable(optimiser).flatMap(Optimiser::ending).orElse(Ending.SETTLED);
  }

  /** Returns whether the search sees to the time limit itself, as a noisy one must. */
  public boolean keepsTime() {
    return task.noisy() && optimiser != null;
  }

  /** Under noise one call proves nothing, and the best is the centre of the search. */
  public Optional<Best> best() {
    if (!task.noisy() || told.best().isEmpty()) {
      return told.best();
    }
    if (savedEstimate.isPresent()) {
      return savedEstimate;
    }
    return optimiser != null
        ? Optional.of(optimiser.estimate())
        : told.best()
            .map(b -> new Best(b.setting(), Double.NaN, Double.NaN, Map.of(), b.feasible()));
  }

  /** Returns the best feasible value; under noise, a typical one of late; or else NaN. */
  public double valueSoFar() {
    if (task.noisy()) {
      return optimiser == null ? Double.NaN : optimiser.typicalValue();
    }
    return told.best().filter(Best::feasible).map(Best::value).orElse(Double.NaN);
  }

  /** Saves the library's state, if it has begun. The opening is replayed from the journal. */
  public void save(TuneFolder folder) throws IOException {
    if (optimiser != null && told.bestCall().isPresent()) {
      optimiser.save(folder.checkpoint());
      String checkpoint = Fingerprints.ofFile(folder.checkpoint());
      folder.save(
          new Bookmark(
              fingerprint(task, limits), optimiser.beginning(), told.all().size(), checkpoint));
    }
  }
}
