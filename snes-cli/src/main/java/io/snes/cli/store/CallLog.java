package io.snes.cli.store;

import io.snes.cli.spec.Task;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Keeps the {@link History} on disk as each call ends: in the journal, and in the CSV file. */
public final class CallLog implements Closeable {
  private final Task task;
  private final Path journalFile;
  private final EvaluationsCsv csv;
  private final Consumer<String> warnings;
  private Journal journal;
  private History history;
  private boolean csvIsBehind;

  CallLog(Task task, List<Call> calls, Path journalFile, Path csvFile, Consumer<String> warnings)
      throws IOException {
    this.task = task;
    this.journalFile = journalFile;
    this.warnings = warnings;
    this.history = new History(task, calls);
    this.csv = new EvaluationsCsv(csvFile, task);
    rewriteCsv();
    this.journal = new Journal(journalFile);
  }

  /** Returns the calls so far. Only this log may add to them. */
  public History history() {
    return history;
  }

  /** Records a call. A CSV file that is locked or gone must not end the search. */
  public void add(Call call) throws IOException {
    journal.append(call);
    history.add(call);
    if (!csvIsBehind) {
      try {
        csv.append(call);
      } catch (IOException e) {
        csvIsBehind = true;
        warnings.accept("cannot add to " + e.getMessage() + "; it will be written again");
      }
    }
  }

  /**
   * Makes these calls count no more, and gives the log a new history. The CSV file shows them until
   * the next resume, so that the user can read why they failed.
   */
  public void withdraw(Predicate<Call> lost) throws IOException {
    List<Call> calls =
        history.all().stream().map(call -> lost.test(call) ? call.withdrawn() : call).toList();
    journal.close();
    Journal.replace(journalFile, calls);
    journal = new Journal(journalFile);
    history = new History(task, calls);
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
    csv.rewrite(
        history.all(), kept -> warnings.accept("the earlier evaluations.csv is kept as " + kept));
    csvIsBehind = false;
  }

  @Override
  public void close() throws IOException {
    journal.close();
  }
}
