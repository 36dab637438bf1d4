package io.snes.cli.tune;

import io.snes.cli.search.Search;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Best;
import io.snes.cli.store.Call;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Brings the folder up to date, seldom enough to cost little beside even the quickest calls. A
 * checkpoint that lags loses nothing, since a resumed search is told the journal's later calls.
 */
final class Saver implements AutoCloseable {
  private static final long SAVE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long DRAW_NANOS = TimeUnit.SECONDS.toNanos(60);

  private final Task task;
  private final TuneFolder folder;
  private final CallLog log;
  private final Search search;
  private long savedAt = System.nanoTime() - SAVE_NANOS;
  private long drawnAt = System.nanoTime();
  private int savedCalls;
  private int drawnCalls;
  private Optional<Best> savedBest = Optional.empty();
  private CompletableFuture<Void> drawing = CompletableFuture.allOf();

  Saver(Task task, TuneFolder folder, CallLog log, Search search) {
    this.task = task;
    this.folder = folder;
    this.log = log;
    this.search = search;
  }

  void saveIfDue() throws IOException {
    long now = System.nanoTime();
    if (log.history().all().size() > savedCalls && now - savedAt >= SAVE_NANOS) {
      save();
    }
    if (log.history().all().size() > drawnCalls && now - drawnAt >= DRAW_NANOS) {
      draw();
    }
  }

  private void save() throws IOException {
    folder.checkStillThere();
    log.secure();
    Optional<Best> best = search.best();
    // The templates that are written along with it may be large.
    if (best.isPresent() && !best.equals(savedBest)) {
      folder.saveBest(task, best.get());
      savedBest = best;
    }
    search.save(folder);
    savedAt = System.nanoTime();
    savedCalls = log.history().all().size();
  }

  /** Draws on another thread, so that no worker waits for it. */
  private void draw() {
    List<Call> calls = List.copyOf(log.history().applying());
    drawing = drawing.thenRunAsync(() -> folder.saveChart(task, calls));
    drawnAt = System.nanoTime();
    drawnCalls = log.history().all().size();
  }

  @Override
  public void close() throws IOException {
    save();
    draw();
    drawing.join();
  }
}
