package io.snes.cli.store;

import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Task;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The finished calls of a search, over all its resumes: in memory, and on disk as each ends. */
public final class CallLog implements Closeable {
  private final Task task;
  private final Journal journal;
  private final EvaluationsCsv csv;
  private final Consumer<String> warnings;
  private final Comparator<Call> bestFirst;
  private final List<Call> calls = new ArrayList<>();
  private final Map<Request, Outcome> outcomes = new HashMap<>();
  private @Nullable Call best;
  private @Nullable Call lastFailure;
  private long failures;
  private long lastNumber;
  private boolean csvIsBehind;

  CallLog(Task task, Path journalFile, Path csvFile, Consumer<String> warnings) throws IOException {
    this.task = task;
    this.warnings = warnings;
    // Ties go to the earlier call, so that the best does not depend on which ended first.
    this.bestFirst =
        Comparator.comparingDouble((Call call) -> task.violation(call.outcome().measures()))
            .thenComparingDouble(call -> task.cost(call.outcome().value()))
            .thenComparingLong(Call::number);
    this.journal = new Journal(journalFile);
    this.csv = new EvaluationsCsv(csvFile, task);
    Journal.read(journalFile).forEach(this::remember);
    rewriteCsv();
  }

  /** Records a call. A CSV file that is locked or gone must not end the search. */
  public void add(Call call) throws IOException {
    journal.append(call);
    remember(call);
    if (!csvIsBehind) {
      try {
        csv.append(call);
      } catch (IOException e) {
        csvIsBehind = true;
        warnings.accept("cannot add to " + e.getMessage() + "; it will be written again");
      }
    }
  }

  private void remember(Call call) {
    calls.add(call);
    outcomes.put(call.request(), call.outcome());
    lastNumber = Math.max(lastNumber, call.number());
    if (!call.outcome().isOk()) {
      failures++;
      lastFailure = call;
    } else if (best == null || bestFirst.compare(call, best) < 0) {
      best = call;
    }
  }

  /** Makes the calls so far survive a power cut. */
  public void secure() throws IOException {
    journal.force();
    if (csvIsBehind) {
      try {
        rewriteCsv();
      } catch (IOException stillLocked) {
        // The user has been warned, and the journal has every call.
      }
    }
  }

  private void rewriteCsv() throws IOException {
    csv.rewrite(calls, kept -> warnings.accept("the earlier evaluations.csv is kept as " + kept));
    csvIsBehind = false;
  }

  /** Returns how this request ended, if it has been run. */
  public Optional<Outcome> outcomeOf(Request request) {
    return Optional.ofNullable(outcomes.get(request));
  }

  /** Returns a view of the calls, in the order in which they ended. */
  public List<Call> calls() {
    return Collections.unmodifiableList(calls);
  }

  /** Returns the call with the best feasible value; failing that, the least violating one. */
  public Optional<Best> best() {
    return Optional.ofNullable(best)
        .map(
            call -> {
              Outcome outcome = call.outcome();
              boolean feasible = task.violation(outcome.measures()) == 0;
              return new Best(
                  call.request().setting(), outcome.value(), outcome.measures(), feasible);
            });
  }

  /** Returns the latest call that gave no value. */
  public Optional<Call> lastFailure() {
    return Optional.ofNullable(lastFailure);
  }

  /** Returns how many calls have ended. */
  public int count() {
    return calls.size();
  }

  /** Returns how many calls gave no value. */
  public long failures() {
    return failures;
  }

  /** Returns the highest number of any call, or 0. */
  public long lastNumber() {
    return lastNumber;
  }

  /** Returns the seconds that the search had run when the latest call ended. */
  public double elapsed() {
    return calls.isEmpty() ? 0 : calls.get(calls.size() - 1).elapsed();
  }

  @Override
  public void close() throws IOException {
    journal.close();
  }
}
