package io.snes.cli.tune;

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
 * checkpoint that lags loses nothing: the search asks for the same calls, and finds them in the
 * log.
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
  private CompletableFuture<Void> drawing = CompletableFuture.allOf();

  Saver(Task task, TuneFolder folder, CallLog log, Search search) {
    this.task = task;
    this.folder = folder;
    this.log = log;
    this.search = search;
  }

  void saveIfDue() throws IOException {
    long now = System.nanoTime();
    if (log.count() > savedCalls && now - savedAt >= SAVE_NANOS) {
      save();
    }
    if (log.count() > drawnCalls && now - drawnAt >= DRAW_NANOS) {
      draw();
    }
  }

  private void save() throws IOException {
    log.secure();
    Optional<Best> best = search.best(log);
    if (best.isPresent()) {
      folder.saveBest(task, best.get());
      search.save(folder.checkpoint());
    }
    savedAt = System.nanoTime();
    savedCalls = log.count();
  }

  /** Draws on another thread, so that no worker waits for it. */
  private void draw() {
    List<Call> calls = List.copyOf(log.calls());
    drawing = drawing.thenRunAsync(() -> folder.saveChart(task, calls));
    drawnAt = System.nanoTime();
    drawnCalls = calls.size();
  }

  @Override
  public void close() throws IOException {
    save();
    draw();
    drawing.join();
  }
}
