package io.snes.cli.tune;

import io.snes.cli.output.Display;
import io.snes.cli.process.AwakeClock;
import io.snes.cli.search.Ending;
import io.snes.cli.search.Search;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Call;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.History;
import io.snes.cli.store.Request;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The loop of a search: gives each free worker a call, and takes each outcome as it comes. */
final class Tuner {
  private final Task task;
  private final Limits limits;
  private final Search search;
  private final CallLog log;
  private final History history;
  private final Workers workers;
  private final Outage outage;
  private final Saver saver;
  private final Display display;

  /** The reading of the clock at which the search would have begun, had it run in one piece. */
  private final double clockAtZero;

  /** The call that is checking whether the program still works, while there is one. */
  private @Nullable Request check;

  private boolean checkFailed;

  Tuner(
      Task task,
      Limits limits,
      Search search,
      CallLog log,
      Workers workers,
      Outage outage,
      Saver saver,
      Display display) {
    this.task = task;
    this.limits = limits;
    this.search = search;
    this.log = log;
    this.history = log.history();
    this.workers = workers;
    this.outage = outage;
    this.saver = saver;
    this.display = display;
    this.clockAtZero = AwakeClock.seconds() - history.elapsed();
  }

  Ending run() throws IOException, InterruptedException {
    while (true) {
      startCalls();
      show();
      if (workers.running() == 0) {
        return ending();
      }
      saver.saveIfDue();
      Optional<Workers.Finished> finished = workers.next();
      if (finished.isPresent()) {
        take(finished.get());
      }
    }
  }

  /** During a check nothing else is started, since a broken program would burn the budget. */
  private void startCalls() {
    while (workers.hasRoom() && check == null && limitReached().isEmpty()) {
      check = outage.check(callsLeft() == 1).orElse(null);
      Optional<Request> next = check != null ? Optional.of(check) : search.next();
      if (next.isEmpty()) {
        return;
      }
      workers.start(next.get());
    }
  }

  private void take(Workers.Finished finished) throws IOException {
    Call call =
        new Call(
            finished.number(), finished.request(), finished.outcome(), elapsed(), Call.Origin.RUN);
    log.add(call);
    outage.note(call);
    search.tell(call);
    if (!call.request().equals(check)) {
      return;
    }
    if (call.outcome().isOk()) {
      check = null;
      outage.checkPassed();
      search.renewLimits();
    } else {
      checkFailed = true;
    }
  }

  private Ending ending() {
    if (outage.nothingWorks() && !workers.isStopped()) {
      return Ending.ALL_FAILED;
    }
    return checkFailed ? Ending.OUTAGE : limitReached().orElseGet(search::ending);
  }

  /** A noisy search sees to its own target and time, since it must measure its result first. */
  private Optional<Ending> limitReached() {
    if (workers.isStopped()) {
      return Optional.of(Ending.CANCELLED);
    }
    if (outage.isHopeless()) {
      return Optional.of(Ending.ALL_FAILED);
    }
    if (!task.noisy()
        && limits.target() != null
        && task.cost(search.valueSoFar()) <= task.cost(limits.target())) {
      return Optional.of(Ending.TARGET_REACHED);
    }
    if (history.untried() <= workers.running()) {
      return Optional.of(Ending.EXHAUSTED);
    }
    if (callsLeft() <= 0) {
      return Optional.of(Ending.MAX_EVALUATIONS);
    }
    if (!search.keepsTime() && limits.maxSeconds() != null && elapsed() >= limits.maxSeconds()) {
      return Optional.of(Ending.MAX_TIME);
    }
    return Optional.empty();
  }

  /** Counts the running calls as spent, so that the budget is met exactly. */
  private long callsLeft() {
    return limits.budget() - history.spent() - workers.running();
  }

  private double elapsed() {
    return AwakeClock.seconds() - clockAtZero;
  }

  private void show() {
    display.show(TuneStatus.of(task, limits, history, search.valueSoFar(), elapsed()));
  }
}
