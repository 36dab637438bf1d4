package io.snes.cli.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.snes.cli.process.Outcome.Kind;
import io.snes.cli.spec.Numbers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs calls as child processes, with no shell and no input. Thread-safe. */
public final class Launcher {
  private static final int POLL_MILLIS = 20;
  private static final int LAST_OUTPUT_MILLIS = 1000;
  private static final int PATIENCE_MILLIS = 2000;

  private final List<String> measures;
  private final @Nullable Double timeout;
  private final ProcessTrees trees;
  private final Canary canary = new Canary();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final ExecutorService readers =
      Executors.newCachedThreadPool(BasicThreadFactory.builder().daemon(true).build());

  /**
   * Prepares for the calls of one search.
   *
   * @param measures the names of what a call must print beside its value
   * @param timeout in seconds, or null
   */
  public Launcher(Path folder, Instant searchBegan, List<String> measures, @Nullable Double timeout)
      throws IOException {
    this.measures = measures;
    this.timeout = timeout;
    this.trees = new ProcessTrees(folder, searchBegan);
  }

  /**
   * Runs one call to its end. Returns nothing if {@link #stop()} or a signal broke it off.
   *
   * @param number one that no other call of the search has
   * @throws IOException if the program cannot be started
   */
  public Optional<Outcome> call(long number, List<String> command, Path directory)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    trees.mark(builder, number);
    long began = System.nanoTime();
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      if (wasSignalled()) {
        return Optional.empty();
      }
      String cause =
          Files.isDirectory(directory)
              ? ExceptionUtils.getRootCause(e).getMessage()
              : "the directory is gone";
      throw new IOException(
          "cannot start " + command.get(0) + " in " + directory + ": " + cause, e);
    }
    process.getOutputStream().close();
    Answer answer = new Answer(measures);
    CountDownLatch unread = read(process, answer);

    boolean exited = awaitExit(process, began);
    double seconds = secondsSince(began);
    boolean brokenOff = (!exited && isStopped()) || wasSignalled();
    // Output that stays open after the exit is held by something that the call left running.
    if (!exited || !unread.await(LAST_OUTPUT_MILLIS, MILLISECONDS)) {
      trees.end(process, number);
      var unused = unread.await(PATIENCE_MILLIS, MILLISECONDS);
    }
    if (brokenOff) {
      return Optional.empty();
    }
    if (!exited && timeout != null) {
      String reason = "passed the timeout of " + Numbers.plain(timeout) + " s";
      return Optional.of(answer.failure(Kind.TIMEOUT, reason, seconds));
    }
    int code = process.exitValue();
    return Optional.of(
        code == 0
            ? answer.outcome(seconds)
            : answer.failure(Kind.FAILED, "exit code " + code, seconds));
  }

  private CountDownLatch read(Process process, Answer answer) {
    CountDownLatch unread = new CountDownLatch(2);
    readers.execute(() -> readToEnd(process.getInputStream(), answer::takeOutput, unread));
    readers.execute(() -> readToEnd(process.getErrorStream(), answer::takeError, unread));
    return unread;
  }

  /**
   * The JDK closes a pipe as soon as its process exits, which would lose what a child such as
   * {@code tee} has yet to pass on. It waits while we hold the stream's monitor.
   */
  private static void readToEnd(InputStream pipe, Consumer<String> reader, CountDownLatch unread) {
    synchronized (pipe) {
      Lines.read(pipe, reader);
    }
    unread.countDown();
  }

  private boolean awaitExit(Process process, long began) throws InterruptedException {
    while (!process.waitFor(POLL_MILLIS, MILLISECONDS)) {
      if (isStopped() || (timeout != null && secondsSince(began) >= timeout)) {
        return false;
      }
    }
    return true;
  }

  private boolean wasSignalled() throws InterruptedException {
    if (canary.sings()) {
      return false;
    }
    if (stopped.await(PATIENCE_MILLIS, MILLISECONDS)) {
      return true;
    }
    canary.revive();
    return false;
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  /** Breaks off the calls that are running, and any later ones. */
  public void stop() {
    stopped.countDown();
  }

  /** Returns whether {@link #stop()} was called. */
  public boolean isStopped() {
    return stopped.getCount() == 0;
  }

  /** Ends whatever earlier calls have left running. */
  public void endLeftovers() throws InterruptedException {
    trees.endAll();
  }

  /** Ends the helpers of this launcher, once no call is running. */
  public void shutDown() {
    canary.close();
    readers.shutdown();
  }
}
