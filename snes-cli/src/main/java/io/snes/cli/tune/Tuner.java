package io.snes.cli.tune;

import io.snes.cli.output.Display;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Call;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.Plan;
import io.snes.cli.store.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The loop of a search: asks for a generation, runs what the log lacks, and tells the values. */
final class Tuner {
  /** It takes this many failures in a row to give up on a program that has worked before. */
  private static final int FEWEST_TO_JUDGE = 8;

  private final Task task;
  private final Limits limits;
  private final Search search;
  private final CallLog log;
  private final Workers workers;
  private final Saver saver;
  private final Display display;
  private final Untried untried;

  // The state at which this process took over.
  private final long nanosAtStart = System.nanoTime();
  private final double secondsAtStart;
  private final long callsAtStart;
  private final long failuresAtStart;

  Tuner(Plan plan, Search search, CallLog log, Workers workers, Saver saver, Display display) {
    this.task = plan.task();
    this.limits = plan.limits();
    this.search = search;
    this.log = log;
    this.workers = workers;
    this.saver = saver;
    this.display = display;
    this.untried = new Untried(task, log);
    this.secondsAtStart = log.elapsed();
    this.callsAtStart = log.count();
    this.failuresAtStart = log.failures();
  }

  Ending run() throws IOException, InterruptedException {
    show();
    while (true) {
      Optional<Ending> ending =
          task.isFinite() ? limitReached() : search.ending().or(this::limitReached);
      if (ending.isPresent()) {
        return ending.get();
      }
      // When the search has no more to ask of a finite space, what it left out is tried in turn.
      List<Request> generation = search.ending().isEmpty() ? search.ask() : List.of();
      call(batchFor(generation));
      if (onlyFails(generation.size())) {
        return Ending.ALL_FAILED;
      }
      if (!generation.isEmpty() && generation.stream().allMatch(this::isKnown)) {
        search.tell(generation.stream().map(r -> log.outcomeOf(r).orElseThrow()).toList());
      }
    }
  }

  private List<Request> batchFor(List<Request> generation) {
    Set<Request> batch = new LinkedHashSet<>();
    search.usersStart().ifPresent(batch::add);
    batch.addAll(generation);
    batch.removeIf(this::isKnown);
    if (task.isFinite()) {
      // Known settings would leave workers idle.
      int idle =
          generation.isEmpty() ? limits.workers() : Math.floorMod(-batch.size(), limits.workers());
      untried.addTo(batch, batch.size() + idle);
    }
    return new ArrayList<>(batch);
  }

  private boolean isKnown(Request request) {
    return log.outcomeOf(request).isPresent();
  }

  /** Runs as many of the requests as the limits allow, and waits for them. */
  private void call(List<Request> batch) throws IOException, InterruptedException {
    Iterator<Request> waiting = batch.iterator();
    while (true) {
      while (waiting.hasNext() && workers.hasRoom() && limitReached().isEmpty()) {
        workers.start(waiting.next());
      }
      if (workers.running() == 0) {
        return;
      }
      saver.saveIfDue();
      Optional<Workers.Finished> next = workers.next();
      if (next.isPresent()) {
        Workers.Finished call = next.get();
        log.add(new Call(call.number(), call.request(), call.outcome(), elapsed()));
      }
      show();
    }
  }

  /**
   * Counts the running calls as spent, so that the budget is met exactly. A noisy search sees to
   * its own target and time.
   */
  private Optional<Ending> limitReached() {
    long calls = (long) log.count() + workers.running();
    if (workers.isStopped()) {
      return Optional.of(Ending.CANCELLED);
    }
    if (!task.noisy()
        && limits.target() != null
        && task.cost(search.valueSoFar(log)) <= task.cost(limits.target())) {
      return Optional.of(Ending.TARGET_REACHED);
    }
    if (calls >= task.mostCalls()) {
      return Optional.of(Ending.EXHAUSTED);
    }
    if (limits.maxEvaluations() != null && calls >= limits.maxEvaluations()) {
      return Optional.of(Ending.MAX_EVALUATIONS);
    }
    if (!task.noisy() && limits.maxSeconds() != null && elapsed() >= limits.maxSeconds()) {
      return Optional.of(Ending.MAX_TIME);
    }
    return Optional.empty();
  }

  /** A resumed search is held to this too, as its program may have broken in the meantime. */
  private boolean onlyFails(int generationSize) {
    long calls = log.count() - callsAtStart;
    boolean enough = log.best().isEmpty() || calls >= Math.max(generationSize, FEWEST_TO_JUDGE);
    return !workers.isStopped() && calls > 0 && enough && log.failures() - failuresAtStart == calls;
  }

  private double elapsed() {
    return secondsAtStart + (System.nanoTime() - nanosAtStart) / 1e9;
  }

  private void show() {
    double best = search.valueSoFar(log);
    display.show(new TuneStatus(task, limits, log.count(), log.failures(), best, elapsed()));
  }
}
