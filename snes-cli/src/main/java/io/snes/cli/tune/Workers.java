package io.snes.cli.tune;

import io.snes.cli.process.Caller;
import io.snes.cli.process.Launcher;
import io.snes.cli.process.Outcome;
import io.snes.cli.spec.Limits;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Request;
import io.snes.cli.store.TuneFolder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The calls that are running. Only {@link #stop()} may be called from another thread. */
final class Workers implements AutoCloseable {
  /** A call that ran to its end. */
  record Finished(long number, Request request, Outcome outcome) {}

  private final Task task;
  private final int size;
  private final TuneFolder folder;
  private final Launcher launcher;
  private final Caller caller;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CompletionService<Optional<Finished>> ended =
      new ExecutorCompletionService<>(threads);
  private long lastNumber;
  private int running;

  Workers(Task task, Limits limits, TuneFolder folder, long lastNumber) throws IOException {
    this.task = task;
    this.size = limits.workers();
    this.folder = folder;
    this.lastNumber = lastNumber;
    this.launcher = new Launcher(task, folder.path(), limits.timeout());
    this.caller = Caller.of(task, launcher);
  }

  int running() {
    return running;
  }

  boolean hasRoom() {
    return running < size;
  }

  void start(Request request) {
    long number = ++lastNumber;
    var unused = ended.submit(() -> call(number, request));
    running++;
  }

  /** A call that gives no outcome although the search goes on, as after Ctrl-Z, is run again. */
  private Optional<Finished> call(long number, Request request)
      throws IOException, InterruptedException {
    Optional<Outcome> outcome = Optional.empty();
    while (outcome.isEmpty() && !isStopped()) {
      folder.checkStillThere();
      Path directory =
          task.usesCallFolders()
              ? folder.emptyCallFolder(number)
              : Path.of(task.program().directory());
      outcome = caller.call(number, request.setting(), request.seed(), directory);
    }
    return outcome.map(known -> new Finished(number, request, known));
  }

  /** Returns the next call to end; nothing if it was broken off, or none ends within a second. */
  Optional<Finished> next() throws IOException, InterruptedException {
    Future<Optional<Finished>> call = ended.poll(1, TimeUnit.SECONDS);
    folder.checkStillThere();
    if (call == null) {
      return Optional.empty();
    }
    running--;
    try {
      return call.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw new IllegalStateException(e.getCause());
    }
  }

  /** Breaks off the running calls. */
  void stop() {
    launcher.stop();
  }

  boolean isStopped() {
    return launcher.isStopped();
  }

  void endLeftovers() throws InterruptedException {
    launcher.endLeftovers();
  }

  /** Leaves no process behind. */
  @Override
  public void close() throws IOException {
    stop();
    threads.shutdown();
    try {
      var unused = threads.awaitTermination(1, TimeUnit.MINUTES);
      try {
        caller.finish();
      } finally {
        endLeftovers();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while ending the calls");
    } finally {
      launcher.shutDown();
    }
  }
}
