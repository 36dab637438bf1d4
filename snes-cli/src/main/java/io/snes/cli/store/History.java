package io.snes.cli.store;

import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Call.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The finished calls of a search, over all its resumes. A call <em>applies</em> if its setting is
 * one that the variables allow now. The others are kept, as a range may be widened again.
 */
public final class History {
  private final Task task;
  private final Comparator<Call> bestFirst;
  private final List<Call> all = new ArrayList<>();
  private final List<Call> applying = new ArrayList<>();
  private final Map<Request, Outcome> outcomes = new HashMap<>();
  private @Nullable Call best;
  private @Nullable Call lastFailure;
  private long spent;
  private long failures;
  private long lastNumber;
  private double elapsed;

  /** Takes the calls in the order in which they ended. */
  public History(Task task, List<Call> calls) {
    this.task = task;
    // Ties go to the earlier call, so that the best does not depend on which ended first.
    this.bestFirst =
        Comparator.comparingDouble((Call call) -> task.violation(call.outcome().measures()))
            .thenComparingDouble(call -> task.cost(call.outcome().value()))
            .thenComparingLong(Call::number);
    calls.forEach(this::add);
  }

  /** Adds a call that has just ended. */
  public void add(Call call) {
    all.add(call);
    lastNumber = Math.max(lastNumber, call.number());
    elapsed = Math.max(elapsed, call.elapsed());
    spent += call.origin() == Origin.RUN ? 1 : 0;
    if (call.failedHere()) {
      failures++;
      lastFailure = call;
    }
    ifItApplies(call).ifPresent(this::learn);
  }

  private void learn(Call call) {
    applying.add(call);
    // A setting is called a second time only to see whether the program still works.
    boolean isNew = outcomes.putIfAbsent(call.request(), call.outcome()) == null;
    if (isNew && call.outcome().isOk() && (best == null || bestFirst.compare(call, best) < 0)) {
      best = call;
    }
  }

  /** Returns a call with its setting written as the variables write it now, if it applies. */
  public Optional<Call> ifItApplies(Call call) {
    boolean lacksMeasures =
        call.outcome().isOk() && !call.outcome().measures().keySet().containsAll(task.measures());
    if (call.origin() == Origin.WITHDRAWN || lacksMeasures) {
      return Optional.empty();
    }
    return adopt(call.request())
        .map(
            request ->
                request.equals(call.request())
                    ? call
                    : new Call(
                        call.number(), request, call.outcome(), call.elapsed(), call.origin()));
  }

  private Optional<Request> adopt(Request earlier) {
    return task.adopt(earlier.setting())
        .map(setting -> new Request(setting, earlier.seed(), earlier.draw()));
  }

  /** Returns how this request ended, if it has been run or imported. */
  public Optional<Outcome> outcomeOf(Request request) {
    return Optional.ofNullable(outcomes.get(request));
  }

  /** Returns a view of every line of the journal. */
  public List<Call> all() {
    return Collections.unmodifiableList(all);
  }

  /** Returns a view of the calls that apply. */
  public List<Call> applying() {
    return Collections.unmodifiableList(applying);
  }

  /** Returns the order in which a feasible call comes first, and then the better value. */
  public Comparator<Call> bestFirst() {
    return bestFirst;
  }

  /** Returns the call with the best feasible value; failing that, the least violating one. */
  public Optional<Call> bestCall() {
    return Optional.ofNullable(best);
  }

  /** Returns {@link #bestCall()} as a result. */
  public Optional<Best> best() {
    return bestCall()
        .map(
            call -> {
              Outcome outcome = call.outcome();
              boolean feasible = task.violation(outcome.measures()) == 0;
              return new Best(
                  call.request().setting(),
                  outcome.value(),
                  Double.NaN,
                  outcome.measures(),
                  feasible);
            });
  }

  /**
   * Returns what was lost while the program was broken, and has not been run since. Calls from
   * before it ever worked are left out, because their settings may well be at fault.
   */
  public List<Request> lostToOutage() {
    return all.stream()
        .dropWhile(call -> !call.outcome().isOk())
        .filter(call -> call.origin() == Origin.WITHDRAWN)
        .flatMap(call -> adopt(call.request()).stream())
        .filter(request -> !outcomes.containsKey(request))
        .distinct()
        .toList();
  }

  /** Returns the latest call of this search that gave no value. */
  public Optional<Call> lastFailure() {
    return Optional.ofNullable(lastFailure);
  }

  /** Returns how many calls count against the budget. */
  public long spent() {
    return spent;
  }

  /** Returns how many of the spent calls gave no value. */
  public long failures() {
    return failures;
  }

  /** Returns how many settings no call has had, or {@code Long.MAX_VALUE} if there is no end. */
  public long untried() {
    return task.mostCalls() == Long.MAX_VALUE ? Long.MAX_VALUE : task.mostCalls() - outcomes.size();
  }

  /** Returns the highest number of any call, or 0. */
  public long lastNumber() {
    return lastNumber;
  }

  /** Returns the seconds that the search had run when the latest call ended. */
  public double elapsed() {
    return elapsed;
  }
}
